// The scripts for MPI and for GPUs.
#include <algorithm>

#include "guide/pages/cookbook.h"
#include "guide/pages/pages.h"
#include "guide/samples.h"
#include "model/transports.h"
#include "text/text.h"

namespace cw::guide {
namespace {

Places with_two_nodes(const Places& places) {
  return only(places, [](const Place& place) { return place.count > 1; });
}

bool uses_mpirun(const Facts& facts) { return facts.text.mpi_launcher == MpiLauncher::mpirun; }

/// From 22.05 to 23.02, srun does not inherit --cpus-per-task from the job.
std::string srun(const Facts& facts, bool several_cpus_each) {
  const auto plugin = text::lower(value_of(facts.settings, "MpiDefault").value_or("none"));
  return fmt::format("srun{}{} {}", plugin.ends_with("none") ? " --mpi=pmix" : "",
                     several_cpus_each ? " --cpus-per-task=\"$SLURM_CPUS_PER_TASK\"" : "", program);
}

std::string start_ranks(const Facts& facts, bool several_cpus_each) {
  if (!uses_mpirun(facts)) return srun(facts, several_cpus_each);
  const auto* mapping = R"( --map-by "ppr:$SLURM_NTASKS_PER_NODE:node:PE=$SLURM_CPUS_PER_TASK")";
  return fmt::format("mpirun{} {}", several_cpus_each ? mapping : "", program);
}

std::vector<std::string> after_modules(const Facts& facts, const Place& place,
                                       std::vector<std::string> commands) {
  if (const auto line = mpi_load_line(facts, *place.nodes); !line.empty())
    commands.insert(commands.begin(), line + "  # Those that built the program");
  return commands;
}

Markdown launcher_advice(const Facts& facts) {
  if (uses_mpirun(facts)) {
    return markup(
        "`mpirun` learns the nodes and the number of ranks from Slurm. Never put `srun` "
        "in front of it.");
  }
  return markup(
      "`srun` starts the ranks. If your MPI library was built for another interface, `srun "
      "--mpi=list` shows those on offer; or use the library's `mpirun` in place of `srun`, but "
      "never both.");
}

Draft mpi(const Facts& facts, const char* name, const Place& place, int nodes, int ranks) {
  return {
      .options = {counted("nodes", nodes), counted("ntasks-per-node", ranks, "A rank on each core"),
                  one_thread_per_core(place), memory_for(facts, place, ranks, all_there_is)},
      .commands = after_modules(facts, place, {start_ranks(facts, false)}),
      .script_name = name,
      .needs_its_class = true};
}

void mpi_on_one_node(const Cookbook& book) {
  const auto draft = [&](const Place& place, int ranks) {
    return mpi(book.facts, "mpi", place, 1, ranks);
  };
  book.present(
      "MPI on one node", fit_first(book.facts, book.ordinary, all_cores, 2, draft),
      Markdown("Ranks on one node talk through memory, so fill a node before you ask for a "
               "second.") += launcher_advice(book.facts));
}

void mpi_across_nodes(const Cookbook& book) {
  const auto nodes_for = [](const Place& place) {
    return static_cast<int>(std::max<std::int64_t>(2, place.queue->rules->min_nodes));
  };
  const auto draft = [&](const Place& place) {
    return mpi(book.facts, "mpi-nodes", place, nodes_for(place), all_cores(place));
  };
  book.present("MPI across nodes", fit_first(book.facts, with_two_nodes(book.ordinary), draft),
               [&](const Fitted& fitted) {
                 const auto path = mpi_connection(book.facts.cluster, *fitted.place.nodes);
                 const bool slow = path && !path->network->has_rdma();
                 return markup("Ask for whole nodes, and raise `--nodes` to grow the job.") +=
                        slow ? markup(
                                   "These nodes talk over Ethernet, so [check that more of them "
                                   "help](performance.md#jobs-on-several-nodes).")
                             : "";
               });
}

void hybrid(const Cookbook& book) {
  const auto draft = [&](const Place& place, int nodes) {
    const int threads = threads_per_rank(*place.nodes);
    const int ranks = all_cores(place) / threads;
    auto commands = openmp_settings(book.facts);
    commands.push_back(start_ranks(book.facts, true));
    return Draft{.options = {counted("nodes", nodes), counted("ntasks-per-node", ranks, "Ranks"),
                             counted("cpus-per-task", threads, "Threads in each rank"),
                             one_thread_per_core(place),
                             memory_for(book.facts, place, ranks * threads, all_there_is)},
                 .commands = after_modules(book.facts, place, commands),
                 .script_name = "hybrid",
                 .needs_its_class = true};
  };
  const auto divisible = only(book.ordinary, [](const Place& place) {
    const int threads = threads_per_rank(*place.nodes);
    return threads > 1 && all_cores(place) >= 2 * threads;
  });
  book.present("MPI with threads",
               fit_first(
                   book.facts, divisible,
                   [](const Place& place) { return std::min(2, place.count); }, 1, draft),
               markup("Fewer ranks, each with OpenMP threads, need less memory and send fewer "
                      "messages. [Performance](performance.md) explains how to divide a node."));
}

void one_gpu(const Cookbook& book, const GpuKind& kind, bool name_it) {
  const auto name = name_it && !kind.type.empty() ? "gpu-" + kind.type : "gpu";
  const auto draft = [&](const Place& place) {
    return Draft{gpu_options(book.facts, place, kind, 1, false), {program}, name};
  };
  book.present(
      name_it ? markup("One GPU: {}", gpu_name(kind.gpus)) : "One GPU",
      fit_first(book.facts, places_with(book.ordinary, kind), draft),
      markup("Slurm tells the program which GPU is its own through {}; leave that variable "
             "alone. `--mem` is the node's memory, not the GPU's.",
             code(kind.gpus.vendor == GpuVendor::amd ? "ROCR_VISIBLE_DEVICES"
                                                     : "CUDA_VISIBLE_DEVICES")));
}

Draft gpu_ranks(const Facts& facts, const char* name, const Place& place, const GpuKind& kind,
                int nodes, int gpus) {
  auto options = gpu_options(facts, place, kind, gpus, true);
  options.insert(options.begin(), counted("nodes", nodes));
  // Open MPI would hold each rank to one core, and starve the threads that feed its GPU.
  return {options,
          after_modules(facts, place,
                        {uses_mpirun(facts) ? fmt::format("mpirun --bind-to none {}", program)
                                            : srun(facts, true)}),
          name};
}

bool several_gpus(const Cookbook& book, const GpuKind& kind) {
  const auto draft = [&](const Place& place, int gpus) {
    return gpu_ranks(book.facts, "gpus", place, kind, 1, gpus);
  };
  const auto all = [&](const Place& place) { return gpus_per_node(place, kind); };
  const auto fitted = fit_first(book.facts, places_with(book.ordinary, kind), all, 2, draft);
  book.present(
      "Several GPUs", fitted,
      markup("Every rank sees all the job's GPUs on its node, and should pick one by its local "
             "rank. For a program that starts its own workers, such as `torchrun`, ask for one "
             "task with all the CPUs, and run it without a launcher."));
  return fitted.has_value();
}

bool gpus_across_nodes(const Cookbook& book, const GpuKind& kind) {
  const auto draft = [&](const Place& place) {
    return gpu_ranks(book.facts, "gpu-nodes", place, kind, 2, gpus_per_node(place, kind));
  };
  const auto fitted =
      fit_first(book.facts, with_two_nodes(places_with(book.ordinary, kind)), draft);
  book.present("GPUs across nodes", fitted,
               markup("Use every GPU of one node before you add a second: [the network "
                      "is the slower path](performance.md)."));
  return fitted.has_value();
}

}  // namespace

void mpi_scripts(const Cookbook& book) {
  mpi_on_one_node(book);
  mpi_across_nodes(book);
  hybrid(book);
}

void gpu_scripts(const Cookbook& book) {
  const auto kinds = featured_gpus(book.facts);
  for (const auto* kind : kinds) one_gpu(book, *kind, kinds.size() > 1);
  // One kind of GPU is enough to show each of these.
  for (const auto write : {several_gpus, gpus_across_nodes}) {
    for (const auto* kind : kinds) {
      if (write(book, *kind)) break;
    }
  }
}

}  // namespace cw::guide
