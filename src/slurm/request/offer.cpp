#include "slurm/request/offer.h"

#include <fmt/core.h>

#include "text/prose.h"

namespace cw::slurm {
namespace {

using Unit = Selection::Unit;

Objection too_few(std::string option, const std::string& has, const std::string& needs) {
  return {std::move(option), fmt::format("{}, and the job needs {}", has, needs)};
}

/// The option that made the job need so many CPUs on a node.
std::string cpu_option(const Job& job) {
  if (job.raised) return job.memory && job.memory->per_cpu ? "mem-per-cpu" : "mem";
  if (job.tasks_per_node > 1) return "ntasks-per-node";
  return job.max_nodes == 1 && job.tasks > 1 ? "ntasks" : "cpus-per-task";
}

Objection too_few_cpus(const Job& job, const NodeType& type, Count has, Count needs) {
  const bool halved = job.usable_threads(type) < type.cpus_per_core();
  auto objection = too_few(cpu_option(job),
                           fmt::format("a node gives {}{}", text::count(has, "CPU"),
                                       halved ? " at one thread for each core" : ""),
                           text::grouped(needs) + " on one");
  if (job.raised && job.queue->max_memory)
    objection.why += fmt::format(", because a CPU brings at most {}{}",
                                 say_mib(job.queue->max_memory->mib), job.why_all_memory());
  return objection;
}

/// The cores of each socket that the job may use. Reserved ones are the last of each in turn.
std::vector<Count> cores_by_socket(const Job& job, const NodeType& type) {
  std::vector<Count> cores(type.sockets, type.cores_per_socket);
  const auto withheld =
      (type.sockets * type.cores_per_socket) - std::max<Count>(type.job_cores(), 0);
  for (Count i = 0; i < withheld; ++i) --cores[type.sockets - 1 - (i % type.sockets)];
  const auto whole = job.queue->selection.unit == Unit::socket ? type.cores_per_socket : 1;
  std::erase_if(cores, [&](Count each) { return each < std::max(whole, job.cores_per_socket); });
  if (std::ssize(cores) < job.sockets_per_node) cores.clear();
  return cores;
}

Count tasks_on_every_node(const Job& job) {
  if (job.tasks_per_node > 0) return job.tasks_per_node;
  return job.max_nodes == 1 && !job.overcommit ? std::max<Count>(job.tasks, 1) : 1;
}

Allowed<Offer> offer_cpus(const Job& job, const NodeType& type) {
  const auto threads = job.usable_threads(type);
  Offer offer{.type = &type};
  Count free_cpus = 0;
  Count task_slots = 0;
  for (const auto cores : cores_by_socket(job, type)) {
    const auto tasks = job.tasks_per_socket > 0 ? job.tasks_per_socket : unlimited;
    free_cpus += cores * threads;
    task_slots += std::min(cores * threads, tasks);
    offer.cores += std::min(cores, divide_up(times(tasks, job.cpus_per_task), threads));
  }
  offer.cpus = offer.cores * threads;
  const bool own_cores = job.tasks_per_core == 1 && job.cpus_per_task > threads &&
                         !(job.queue->selection.one_task_per_core && job.gpu_cpus_per_node() > 0);
  const auto cores_per_task = divide_up(job.cpus_per_task, threads);
  if (own_cores) {
    // No two tasks share a core, so an odd thread at the end of each is lost.
    offer.cpus = (offer.cores / cores_per_task * job.cpus_per_task) +
                 (offer.cores % cores_per_task * threads);
  }
  if (job.since(23, 2) && job.gres.empty()) {
    // Since 23.02 a node offers whole tasks, and no more of them than the job wants there.
    auto tasks = std::min(task_slots,
                          own_cores ? offer.cores / cores_per_task : free_cpus / job.cpus_per_task);
    if (job.tasks_per_node > 0 && !job.whole_nodes && !own_cores)
      tasks = std::min(tasks, job.tasks_per_node);
    const auto for_tasks = std::max(tasks * job.cpus_per_task, job.raised ? job.cpus_per_node : 0);
    offer.cpus = std::min(offer.cpus, for_tasks);
    free_cpus = std::min(free_cpus, for_tasks);
  }
  const auto limit = job.queue->max_cpus_per_node;
  if (job.whole_nodes && limit < type.job_cpus()) {
    return tl::unexpected(too_few(
        "exclusive", fmt::format("the partition allows {} on a node", text::count(limit, "CPU")),
        "all"));
  }
  offer.cpus = std::min(offer.cpus, limit);

  const auto needed = times(tasks_on_every_node(job), job.cpus_per_task);
  if (free_cpus < job.cpus_per_node || offer.cpus < needed ||
      (task_slots < job.tasks_per_node && !job.overcommit))
    return tl::unexpected(too_few_cpus(job, type, offer.cpus, std::max(needed, job.cpus_per_node)));
  return offer;
}

Objection too_few_gres(const GresRequest& gres, const NodeType& type, Count needed) {
  const auto noun = gres.is_gpu() ? "GPU" : gres.name;
  if (const auto installed = type.gres_count(gres.name, gres.type); installed > 0)
    return too_few(gres.option, "a node has " + say_gres(installed, gres.name),
                   text::grouped(needed) + " on one");
  std::vector<std::string> types;
  for (const auto& each : type.gres) {
    if (each.name == gres.name)
      types.push_back(each.type.empty() ? "no type" : "type " + each.type);
  }
  if (types.empty()) return {gres.option, "no node has any " + noun};
  return {gres.option,
          fmt::format("a node's {} of {}, and not {}", gres.is_gpu() ? "GPUs are" : noun + " is",
                      text::series(types), text::quote(gres.type))};
}

Allowed<Offer::Gres> offer_gres(const Job& job, const GresRequest& gres, const Offer& offer) {
  const auto& type = *offer.type;
  const auto installed = type.gres_count(gres.name, gres.type);
  auto needed = std::max({Count{1}, gres.per_node, gres.per_task,
                          times(gres.per_socket, job.sockets_per_node),
                          times(gres.per_task, job.tasks_per_node)});
  if (job.max_nodes == 1) needed = std::max(needed, gres.per_job);
  if (installed < needed) return tl::unexpected(too_few_gres(gres, type, needed));
  if (job.whole_nodes) needed = installed;

  Offer::Gres result{installed, installed};
  if (gres.is_gpu() && job.memory_per_gpu > 0 && job.queue->selection.books_memory) {
    result.count = std::min(installed, result.most = type.job_memory() / job.memory_per_gpu);
    if (result.count < needed) {
      return tl::unexpected(
          too_few("mem-per-gpu", "a node has " + say_mib(type.job_memory()),
                  fmt::format("{} for {}", say_mib(times(job.memory_per_gpu, needed)),
                              text::count(needed, "GPU"))));
    }
  }
  if (!job.whole_nodes) tighten(result.most, gres.per_node > 0 ? gres.per_node : gres.per_job);
  if (const auto cpus = job.cpus_for_each(gres); cpus > 0) {
    const auto by_cores = job.whole_nodes && job.tasks_per_gpu > 0
                              ? unlimited
                              : offer.cores * type.cpus_per_core() / cpus;
    if (by_cores < needed ||
        offer.cpus / cpus < std::max({Count{1}, gres.per_node, gres.per_task, gres.per_socket})) {
      return tl::unexpected(
          too_few("cpus-per-gpu", "a node gives " + text::count(offer.cpus, "CPU"),
                  fmt::format("{} for {}", times(cpus, needed), text::count(needed, "GPU"))));
    }
    if (by_cores != unlimited) tighten(result.most, by_cores);
  }
  return result;
}

/// The CPUs whose memory the node has, in the steps in which it gives them out.
Count cpus_with_memory(const Job& job, const Offer& offer) {
  const auto& type = *offer.type;
  const auto unit = job.queue->selection.unit;
  auto fitting = type.job_memory() / job.booked.mib;
  if (job.whole_nodes && fitting < offer.cpus) return 0;

  auto step = unit == Unit::cpu ? 1 : type.cpus_per_core();
  if (unit == Unit::socket) step *= type.cores_per_socket;
  if (job.tasks_per_core > 0 || job.threads_per_core > 0)
    step = std::min(step, job.usable_threads(type));
  if (unit != Unit::cpu && job.tasks_per_core == 1 && job.cpus_per_task == 1)
    fitting /= type.cpus_per_core();
  const auto cpus = std::max<Count>(
      offer.cpus - (step * divide_up(std::max<Count>(offer.cpus - fitting, 0), step)), 0);
  return cpus - (cpus % job.cpus_per_task);
}

Objection too_little_memory(const Job& job, const NodeType& type, Count cpus) {
  const auto has = "a node has " + say_mib(type.job_memory());
  if (!job.booked.per_cpu)
    return too_few("mem", has,
                   say_mib(job.booked.mib > 0 ? job.booked.mib : type.memory) + " on one" +
                       job.why_all_memory());
  return too_few("mem-per-cpu", has,
                 fmt::format("{} for {} at {}{} each", say_mib(times(job.booked.mib, cpus)),
                             text::count(cpus, "CPU"), job.states_memory ? "" : "the default of ",
                             say_mib(job.booked.mib)));
}

/// select/linear knows nothing of cores, and of memory only once it starts the job.
Allowed<Offer> offer_whole(const Job& job, const NodeType& type) {
  Offer offer{.type = &type, .cpus = type.cpus, .cores = type.cpus};
  if (job.tasks_per_node > 0)
    offer.cpus = std::min(offer.cpus, times(job.tasks_per_node, job.cpus_per_task));
  for (const auto& gres : job.gres) {
    const auto installed = type.gres_count(gres.name, gres.type);
    if (installed < gres.per_node) return tl::unexpected(too_few_gres(gres, type, gres.per_node));
    offer.gres.push_back({installed, installed});
  }
  const auto memory = job.booked.per_cpu ? times(job.booked.mib, type.cpus) : job.booked.mib;
  if (job.starting && job.queue->selection.books_memory &&
      (memory > 0 ? memory : type.memory) > type.job_memory())
    return tl::unexpected(too_little_memory(job, type, type.cpus));
  return offer;
}

}  // namespace

Count Offer::gpus(const Job& job) const {
  Count count = 0;
  for (std::size_t i = 0; i < gres.size(); ++i) count += job.gres[i].is_gpu() ? gres[i].count : 0;
  return count;
}

std::optional<Objection> rule_out(const Job& job, const NodeType& type) {
  const auto cores = type.sockets * type.cores_per_socket;
  if (job.cpus_per_node > std::max(type.cpus, times(cores * job.tasks_per_core, job.cpus_per_task)))
    return too_few_cpus(job, type, type.cpus, job.cpus_per_node);
  if (job.booked.mib > type.memory) return too_little_memory(job, type, 1);
  if (job.disk > type.disk)
    return too_few("tmp",
                   type.disk == 0 ? "a node declares no local disk"
                                  : "a node declares a disk of " + say_mib(type.disk),
                   say_mib(job.disk));
  if (job.sockets_per_node > type.sockets)
    return too_few("sockets-per-node", "a node has " + text::count(type.sockets, "socket"),
                   std::to_string(job.sockets_per_node));
  if (job.cores_per_socket > type.cores_per_socket)
    return too_few("cores-per-socket", "a socket has " + text::count(type.cores_per_socket, "core"),
                   std::to_string(job.cores_per_socket));
  if (job.threads_per_core > type.threads)
    return too_few("threads-per-core", "a core has " + text::count(type.threads, "thread"),
                   std::to_string(job.threads_per_core));
  return std::nullopt;
}

Allowed<Offer> make_offer(const Job& job, const NodeType& type) {
  if (job.queue->selection.unit == Unit::node) return offer_whole(job, type);
  auto offer = offer_cpus(job, type);
  if (!offer) return offer;
  for (const auto& gres : job.gres) {
    const auto share = offer_gres(job, gres, *offer);
    if (!share) return tl::unexpected(share.error());
    offer->gres.push_back(*share);
    if (gres.is_gpu())
      offer->near_gpus += std::min(share->installed, share->most > 0 ? share->most : unlimited);
  }
  if (!job.queue->selection.books_memory) return offer;

  const auto least = job.overcommit ? 1 : times(tasks_on_every_node(job), job.cpus_per_task);
  const auto threads = job.usable_threads(type);
  const auto booked_for = job.whole_nodes ? offer->cpus : divide_up(least, threads) * threads;
  if (job.booked.per_cpu) offer->cpus = cpus_with_memory(job, *offer);
  const bool fits = job.booked.per_cpu ? offer->cpus >= least : job.booked.mib <= type.job_memory();
  if (!fits) return tl::unexpected(too_little_memory(job, type, booked_for));
  return offer;
}

}  // namespace cw::slurm
