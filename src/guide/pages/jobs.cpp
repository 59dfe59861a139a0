// A script for each kind of work. A kind that no partition can run is left out.
#include <algorithm>

#include "guide/pages/pages.h"
#include "guide/samples.h"
#include "guide/wording.h"
#include "slurm/mechanism.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::guide {
namespace {

constexpr auto modest = Bytes::from_gib(2);
constexpr auto all_there_is = Bytes::from_gib(1 << 20);

using Lines = std::vector<std::string>;

Option counted(const char* name, int number, std::string comment = "") {
  return {fmt::format("--{}={}", name, number), std::move(comment)};
}

int all_cores(const Place& place) { return job_cores(*place.nodes); }

/// A round number of MiB above `floor`, and at most halfway to `ceiling`.
std::int64_t round_between(std::int64_t floor, std::int64_t ceiling) {
  const auto middle = (floor + ceiling) / 2;
  for (const std::int64_t step : {102'400, 10'240, 1024}) {
    if (const auto rounded = middle - (middle % step); rounded > floor) return rounded;
  }
  return ceiling;
}

class Cookbook {
 public:
  Cookbook(Chapter& page, const Facts& facts, Places places)
      : page_(page), facts_(facts), places_(std::move(places)) {}

  void write() {
    serial();
    threaded();
    array();
    mpi_on_one_node();
    mpi_across_nodes();
    hybrid();
    large_memory();
    const auto kinds = featured_gpus(facts_);
    for (const auto* kind : kinds) one_gpu(*kind, kinds.size() > 1);
    for (const auto* kind : kinds) {
      if (several_gpus(*kind)) break;
    }
    for (const auto* kind : kinds) {
      if (gpus_across_nodes(*kind)) break;
    }
    other_architecture();
    preemptible();
  }

 private:
  bool present(const Markdown& title, const std::optional<Fitted>& fitted,
               const std::function<Markdown(const Fitted&)>& introduce) {
    if (!fitted) return false;
    page_.section(title);
    page_.paragraph(introduce(*fitted));
    page_.show_with_grant(fitted->example);
    const auto& queue = *fitted->place.queue;
    if (!queue.access.groups.empty())
      page_.say("{} is [restricted](access.md#restricted-partitions).", code(queue.name));
    return true;
  }

  bool present(const Markdown& title, const std::optional<Fitted>& fitted, const Markdown& text) {
    return present(title, fitted, [&](const Fitted& /*fitted*/) { return text; });
  }

  [[nodiscard]] Places ordinary() const {
    const auto usual = facts_.main_architecture();
    return only(places_, [&](const Place& place) { return place.nodes->cpu.family() == usual; });
  }

  [[nodiscard]] static Places with_two_nodes(const Places& places) {
    return only(places, [](const Place& place) { return place.count > 1; });
  }

  [[nodiscard]] Draft one_core(const char* name, const Place& place, Options more,
                               Lines commands) const {
    Options options{counted("ntasks", 1), memory_for(facts_, place, 1, modest)};
    options.insert(options.end(), more.begin(), more.end());
    return {options, std::move(commands), name};
  }

  [[nodiscard]] Lines openmp_settings() const {
    Lines lines{"export OMP_NUM_THREADS=$SLURM_CPUS_PER_TASK"};
    if (facts_.confines_cores()) lines.emplace_back("export OMP_PLACES=cores OMP_PROC_BIND=close");
    return lines;
  }

  [[nodiscard]] bool uses_mpirun() const { return facts_.text.mpi_launcher == MpiLauncher::mpirun; }

  /// From 22.05 to 23.02, srun does not inherit --cpus-per-task from the job.
  [[nodiscard]] std::string srun(bool several_cpus_each) const {
    const auto plugin = text::lower(value_of(facts_.settings, "MpiDefault").value_or("none"));
    return fmt::format("srun{}{} {}", plugin.ends_with("none") ? " --mpi=pmix" : "",
                       several_cpus_each ? " --cpus-per-task=\"$SLURM_CPUS_PER_TASK\"" : "",
                       program);
  }

  [[nodiscard]] std::string start_ranks(bool several_cpus_each) const {
    if (!uses_mpirun()) return srun(several_cpus_each);
    const auto* mapping = R"( --map-by "ppr:$SLURM_NTASKS_PER_NODE:node:PE=$SLURM_CPUS_PER_TASK")";
    return fmt::format("mpirun{} {}", several_cpus_each ? mapping : "", program);
  }

  void serial() {
    const auto draft = [&](const Place& place) { return one_core("serial", place, {}, {program}); };
    present("One core", fit_first(facts_, ordinary(), draft),
            "For a program that is not parallel. More cores would not make it faster.");
  }

  void threaded() {
    const auto draft = [&](const Place& place, int cores) {
      auto commands = openmp_settings();
      commands.emplace_back(program);
      return Draft{{counted("ntasks", 1), counted("cpus-per-task", cores, "Threads"),
                    one_thread_per_core(place), memory_for(facts_, place, cores, modest)},
                   commands,
                   "threads"};
    };
    const auto most = [](const Place& place) { return std::min(8, all_cores(place)); };
    present("Threads", fit_first(facts_, ordinary(), most, 2, draft),
            "For OpenMP, and any other program that uses several cores of one node. Tell the "
            "program how many it has, or it may start a thread for every core that it sees.");
  }

  void array() {
    const auto draft = [&](const Place& place, int tasks) {
      return one_core("array", place, {{fmt::format("--array=1-{}", tasks), "The tasks' numbers"}},
                      {fmt::format("{} \"input-$SLURM_ARRAY_TASK_ID.dat\"", program)});
    };
    const auto highest = number_in(facts_.settings, "MaxArraySize").value_or(1001) - 1;
    present("Job array",
            fit_first(
                facts_, ordinary(), [](const Place& /*place*/) { return 4; }, 2, draft),
            markup("For one program over many inputs. Each task is a job of its own, and the "
                   "numbers can go up to {}. Adding `%10` to the range runs at most ten at a time.",
                   highest));
  }

  [[nodiscard]] Draft mpi(const char* name, const Place& place, int nodes, int ranks) const {
    return {.options = {counted("nodes", nodes),
                        counted("ntasks-per-node", ranks, "A rank on each core"),
                        one_thread_per_core(place), memory_for(facts_, place, ranks, all_there_is)},
            .commands = {start_ranks(false)},
            .script_name = name,
            .needs_its_class = true};
  }

  [[nodiscard]] Markdown launcher_advice() const {
    if (uses_mpirun()) {
      return markup(
          "`mpirun` learns the nodes and the number of ranks from Slurm. Never put `srun` "
          "in front of it.");
    }
    return markup(
        "`srun` starts the ranks. If your MPI library was built for another interface, `srun "
        "--mpi=list` shows those on offer; or use the library's `mpirun` in place of `srun`, but "
        "never both.");
  }

  void mpi_on_one_node() {
    const auto draft = [&](const Place& place, int ranks) { return mpi("mpi", place, 1, ranks); };
    present("MPI on one node", fit_first(facts_, ordinary(), all_cores, 2, draft),
            Markdown("Ranks on one node talk through memory, so fill a node before you ask for a "
                     "second.") += launcher_advice());
  }

  void mpi_across_nodes() {
    const auto nodes_for = [](const Place& place) {
      return static_cast<int>(std::max<std::int64_t>(2, place.queue->rules->min_nodes));
    };
    const auto draft = [&](const Place& place) {
      return mpi("mpi-nodes", place, nodes_for(place), all_cores(place));
    };
    present("MPI across nodes", fit_first(facts_, with_two_nodes(ordinary()), draft),
            [&](const Fitted& fitted) {
              const auto* network = facts_.fastest_network(*fitted.place.nodes);
              const bool slow = network != nullptr && network->type == NetworkType::ethernet;
              return markup("Ask for whole nodes, and raise `--nodes` to grow the job.") +=
                     slow ? markup(
                                "These nodes talk over Ethernet, so [check that more of them "
                                "help](performance.md#jobs-on-several-nodes).")
                          : "";
            });
  }

  void hybrid() {
    const auto draft = [&](const Place& place, int nodes) {
      const int threads = threads_per_rank(*place.nodes);
      const int ranks = all_cores(place) / threads;
      auto commands = openmp_settings();
      commands.push_back(start_ranks(true));
      return Draft{.options = {counted("nodes", nodes), counted("ntasks-per-node", ranks, "Ranks"),
                               counted("cpus-per-task", threads, "Threads in each rank"),
                               one_thread_per_core(place),
                               memory_for(facts_, place, ranks * threads, all_there_is)},
                   .commands = commands,
                   .script_name = "hybrid",
                   .needs_its_class = true};
    };
    const auto divisible = only(ordinary(), [](const Place& place) {
      const int threads = threads_per_rank(*place.nodes);
      return threads > 1 && all_cores(place) >= 2 * threads;
    });
    present("MPI with threads",
            fit_first(
                facts_, divisible, [](const Place& place) { return std::min(2, place.count); }, 1,
                draft),
            markup("Fewer ranks, each with OpenMP threads, need less memory and send fewer "
                   "messages. [Performance](performance.md) explains how to divide a node."));
  }

  void large_memory() {
    const auto room = [](const Place& place) {
      return slurm::largest_memory_request(*place.nodes, place.queue->memory).mib();
    };
    // Filling a GPU node's memory from a GPU partition would idle its GPUs.
    auto places = only(ordinary(), [](const Place& place) {
      return !place.has_gpus() && has_known_memory(*place.nodes);
    });
    if (places.empty() || !facts_.books_memory()) return;
    const auto usual = room(places.front());
    std::ranges::stable_sort(places, std::greater{}, room);
    const auto draft = [&](const Place& place) {
      const auto mib = round_between(room(place) > usual ? usual : 0, room(place));
      const auto cap = place.queue->memory.max_memory_per_cpu.value_or(all_there_is).mib();
      const auto cpus = static_cast<int>((mib + cap - 1) / cap);
      return Draft{{counted("ntasks", 1),
                    cpus > 1 ? counted("cpus-per-task", cpus,
                                       fmt::format("Each CPU may have {}", exact_size(cap)))
                             : Option{},
                    {"--mem=" + slurm::mib_value(mib)}},
                   {program},
                   "memory"};
    };
    present("Large memory", fit_first(facts_, places, draft), [&](const Fitted& fitted) {
      const auto& queue = *fitted.place.queue;
      return markup("A job in {} can have up to {} on one node.", code(queue.name),
                    exact_size(largest_memory_request(facts_, queue).value_or(usual))) +=
             queue.preempted ? markup("It can be [preempted](queue.md#preemption) there.") : "";
    });
  }

  void one_gpu(const GpuKind& kind, bool name_it) {
    const auto name = name_it && !kind.type.empty() ? "gpu-" + text::lower(kind.type) : "gpu";
    const auto draft = [&](const Place& place) {
      return Draft{gpu_options(facts_, place, kind, 1, false), {program}, name};
    };
    present(name_it ? markup("One GPU: {}", gpu_name(kind.gpus)) : "One GPU",
            fit_first(facts_, places_with(ordinary(), kind), draft),
            markup("Slurm tells the program which GPU is its own through {}; leave that variable "
                   "alone. `--mem` is the node's memory, not the GPU's.",
                   code(kind.gpus.vendor == GpuVendor::amd ? "ROCR_VISIBLE_DEVICES"
                                                           : "CUDA_VISIBLE_DEVICES")));
  }

  [[nodiscard]] Draft gpu_ranks(const char* name, const Place& place, const GpuKind& kind,
                                int nodes, int gpus) const {
    auto options = gpu_options(facts_, place, kind, gpus, true);
    options.insert(options.begin(), counted("nodes", nodes));
    // Open MPI would hold each rank to one core, and starve the threads that feed its GPU.
    return {options,
            {uses_mpirun() ? fmt::format("mpirun --bind-to none {}", program) : srun(true)},
            name};
  }

  bool several_gpus(const GpuKind& kind) {
    const auto draft = [&](const Place& place, int gpus) {
      return gpu_ranks("gpus", place, kind, 1, gpus);
    };
    const auto all = [&](const Place& place) { return gpus_per_node(place, kind); };
    return present(
        "Several GPUs", fit_first(facts_, places_with(ordinary(), kind), all, 2, draft),
        markup("Every rank sees all the job's GPUs on its node, and should pick one by its local "
               "rank. For a program that starts its own workers, such as `torchrun`, ask for one "
               "task with all the CPUs, and run it without a launcher."));
  }

  bool gpus_across_nodes(const GpuKind& kind) {
    const auto draft = [&](const Place& place) {
      return gpu_ranks("gpu-nodes", place, kind, 2, gpus_per_node(place, kind));
    };
    return present("GPUs across nodes",
                   fit_first(facts_, with_two_nodes(places_with(ordinary(), kind)), draft),
                   markup("Use every GPU of one node before you add a second: [the network "
                          "is the slower path](performance.md)."));
  }

  void other_architecture() {
    const auto usual = facts_.main_architecture();
    const auto places =
        only(places_, [&](const Place& place) { return place.nodes->cpu.family() != usual; });
    if (places.empty()) return;
    const auto family = places.front().nodes->cpu.family();
    const auto draft = [&](const Place& place) {
      auto one = one_core("", place, {}, {program});
      for (const auto& kind : facts_.gpus) {
        if (!places_with({place}, kind).empty())
          one.options = gpu_options(facts_, place, kind, 1, false);
      }
      one.script_name = name_of(family);
      one.needs_its_class = true;
      return one;
    };
    present(family == Architecture::aarch64 ? "Arm nodes" : markup("{} nodes", name_of(family)),
            fit_first(facts_, places, draft), [&](const Fitted& fitted) {
              return markup(
                  "The {} nodes are {}, and cannot run what was built for the cluster's {} nodes. "
                  "That goes for Conda environments and containers too. Build or install yours in "
                  "an [interactive session](interactive.md) there.",
                  code(fitted.place.nodes->name), name_of(family), name_of(usual));
            });
  }

  void preemptible() {
    const auto draft = [&](const Place& place, const std::string& qos) {
      auto job = one_core("preemptible", place,
                          {{"--requeue", "Run again if preempted"},
                           {"--open-mode=append", "Keep the earlier runs' output"}},
                          {"echo \"Restarts so far: ${SLURM_RESTART_COUNT:-0}\"",
                           fmt::format("{} --checkpoint \"state-$SLURM_JOB_ID\"", program)});
      job.qos = qos;
      return job;
    };
    const auto requeued = only(ordinary(), [](const Place& place) {
      return place.queue->preempted == PreemptMode::requeue;
    });
    auto fitted = fit_first(facts_, requeued, [&](const Place& place) { return draft(place, ""); });
    for (const auto& qos : facts_.cluster.qos) {
      if (fitted || facts_.preempted(qos) != PreemptMode::requeue) continue;
      fitted =
          fit_first(facts_, ordinary(), [&](const Place& place) { return draft(place, qos.name); });
    }
    present("Preemptible work", fitted,
            markup("This job runs on what others leave idle, and can be "
                   "[preempted](queue.md#preemption). It then starts again from the top under the "
                   "same ID, so the program should save its state often, and resume from it."));
  }

  Chapter& page_;
  const Facts& facts_;
  Places places_;
};

}  // namespace

void write_jobs(Chapter& page, const Facts& facts) {
  const auto places = places_of(facts);
  if (places.empty()) {
    page.say(
        "The configuration has no open partition with nodes in it, so no script can be sized for "
        "one.");
    page.prose(facts.text.pages.jobs);
    return;
  }
  page.say(
      "Save the script nearest to your work, put your own program in place of {}, and submit it "
      "with `sbatch SCRIPT`. The job starts in the directory that you submit from, and its output "
      "goes to `slurm-JOBID.out` there.",
      code(program));
  page.bullets(
      {markup("Keep every `#SBATCH` line above the first command. Slurm ignores those below it."),
       markup("`--time` is `hours:minutes:seconds` or `days-hours:minutes:seconds`. The job is "
              "stopped when it runs out."),
       places.front().queue->whole_nodes
           ? markup("In {}, a job gets whole nodes however little it asks for.",
                    code(places.front().queue->name))
           : "",
       facts.has_smt()
           ? markup("On nodes with SMT, a core counts as [more than one "
                    "CPU](performance.md#cores-and-hardware-threads), so a job may get more CPUs "
                    "than it asked for.")
           : ""});
  page.prose(facts.text.pages.jobs);
  Cookbook(page, facts, places).write();
}

}  // namespace cw::guide
