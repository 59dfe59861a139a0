#include "slurm/request/job.h"

#include <fmt/core.h>

#include "slurm/request/sums.h"

namespace cw::slurm {
namespace {

/// Past the cap, --mem-per-cpu is split evenly over as many CPUs as it takes.
void split_memory_per_cpu(Job& job, Count cap) {
  const auto ratio = divide_up(job.booked.mib, cap);
  if (ratio <= 1) return;
  job.raised = true;
  job.cpus_per_task = times(job.cpus_per_task, ratio);
  job.booked.mib = divide_up(job.booked.mib, ratio);
  const auto tasks =
      job.tasks > 0 || job.since(24, 11) ? job.tasks : job.min_nodes * job.tasks_per_node;
  if (tasks > 0) {
    job.cpus = times(tasks, job.cpus_per_task);
  } else {
    job.cpus_per_node = job.cpus_per_task;
  }
}

/// A node's memory brings the CPUs that the cap demands for it. Before 24.11 they are then rounded
/// down to whole tasks, so the job can end up past the cap; since then, the tasks grow.
void add_cpus_for_memory(Job& job, Count needed) {
  if (needed <= job.cpus_per_node) return;
  job.raised = true;
  job.cpus_per_node = needed;
  if (job.tasks_per_node > 0) job.cpus_per_task = divide_up(needed, job.tasks_per_node);
  if (!job.since(24, 11)) return;

  job.cpus = std::max(job.cpus, needed);
  if (job.tasks_per_node > 0) {
    job.cpus_per_node = times(job.cpus_per_task, job.tasks_per_node);
  } else if (job.tasks > 0) {
    job.cpus_per_task = divide_up(times(needed, job.min_nodes), job.tasks);
    job.cpus = job.cpus_per_node = times(job.cpus_per_task, job.tasks) / job.min_nodes;
  } else {
    job.cpus_per_task = std::max(needed, job.cpus_per_task);
  }
}

/// The CPUs that Slurm takes a whole node to have: the first node's, or since 24.11 the most.
Count cpus_to_fill(const Controller& controller, const Job& job) {
  Count most = 0;
  for (const auto host : job.queue->hosts) {
    most = std::max(most, controller.hosts[host].type->cpus);
    if (!job.since(24, 11)) break;
  }
  return most;
}

/// The CPUs that the job says it has on a node.
Count stated_cpus(const Job& job) {
  auto tasks = std::max<Count>(job.tasks_per_node, 1);
  if (job.max_nodes > 0) tasks = std::max(tasks, divide_up(job.tasks, job.max_nodes));
  return std::max(times(tasks, job.cpus_per_task), job.cpus_per_node);
}

std::optional<Objection> apply_cap(const Controller& controller, Job& job, Memory cap) {
  const auto& queue = *job.queue;
  auto per_node = job.booked.mib;
  if (job.booked.per_cpu && cap.per_cpu) {
    split_memory_per_cpu(job, cap.mib);
    return std::nullopt;
  }
  const auto cpus =
      job.exclusive || queue.exclusive ? cpus_to_fill(controller, job) : stated_cpus(job);
  if (job.booked.per_cpu) {
    per_node = times(per_node, cpus);
  } else if (per_node == 0 && !queue.hosts.empty()) {
    per_node = controller.hosts[queue.hosts.front()].type->job_memory();
  }
  auto allowed = cap.mib;
  if (cap.per_cpu) {
    add_cpus_for_memory(job, divide_up(per_node, cap.mib));
    allowed = job.raised ? unlimited : times(cap.mib, cpus);
  }
  if (per_node <= allowed) return std::nullopt;
  return Objection{
      job.booked.per_cpu ? "mem-per-cpu" : "mem",
      fmt::format("partition '{}' allows {} on a node, and the job needs {}{}", queue.name,
                  say_mib(allowed), say_mib(per_node), job.why_all_memory()),
      "Memory required by task is not available"};
}

void apply_gpu_defaults(Job& job, bool states_cpus) {
  if (!job.wants_gpus() || !job.queue->selection.counts_gpus_by_job) {
    job.cpus_per_gpu = job.memory_per_gpu = 0;
    return;
  }
  if (job.memory_per_gpu == 0) job.memory_per_gpu = job.queue->memory_per_gpu;
  if (states_cpus || job.queue->cpus_per_gpu == 0) return;
  if (job.cpus_per_gpu == 0) job.cpus_per_gpu = job.queue->cpus_per_gpu;
  for (const auto& gres : job.gres) {
    if (gres.is_gpu())
      job.cpus_per_task =
          std::max(job.cpus_per_task, times(gres.per_task, job.queue->cpus_per_gpu));
  }
}

}  // namespace

std::string Job::why_all_memory() const {
  if (booked.mib > 0) return "";
  return states_memory ? "; a memory of 0 means all of a node's"
                       : "; with no --mem and no default, a job asks for all of a node's memory";
}

Count Job::usable_threads(const NodeType& type) const {
  auto threads = type.cpus_per_core();
  if (queue->selection.one_task_per_core && gpu_cpus_per_node() > 0) return threads;
  if (tasks_per_core > 0) threads = std::min(threads, times(tasks_per_core, cpus_per_task));
  return threads_per_core > 0 ? std::min(threads, threads_per_core) : threads;
}

Count Job::cpus_for_each(const GresRequest& kind) const {
  if (!kind.is_gpu()) return 0;
  return cpus_per_gpu > 0 ? cpus_per_gpu : times(tasks_per_gpu, cpus_per_task);
}

Count Job::gpu_cpus_per_node() const {
  Count gpus = 0;
  for (const auto& each : gres) {
    if (!each.is_gpu()) continue;
    if (each.per_node > 0 || each.per_socket > 0) {
      gpus =
          plus(gpus, each.per_node > 0 ? each.per_node : times(each.per_socket, sockets_per_node));
    } else {
      gpus = plus(gpus, each.per_task > 0 ? times(each.per_task, tasks_per_node) : 1);
    }
  }
  return times(gpus, cpus_per_gpu);
}

Count Job::gpu_cpus(Count nodes) const {
  return times(gpus_in(gres, nodes, sockets_per_node), cpus_per_gpu);
}

Allowed<Job> size_job(const Controller& controller, const Queue& queue, const Request& request) {
  Job job{request, &queue, controller.version, request.memory.value_or(queue.default_memory)};
  job.states_memory = request.memory.has_value();
  job.states_cpus_per_gpu = request.cpus_per_gpu > 0 && request.wants_gpus();
  job.whole_nodes =
      request.exclusive || queue.exclusive || queue.selection.unit == Selection::Unit::node;
  job.cpus_per_task = std::max<Count>(job.cpus_per_task, 1);
  job.cpus_per_node = std::max(job.cpus_per_node, job.cpus_per_task);
  if (job.tasks > 1 && !job.overcommit)
    job.cpus_per_node = std::max(job.cpus_per_node, times(job.cpus_per_task, job.tasks_per_node));
  if (job.tasks_per_core == 0 && queue.selection.one_task_per_core) job.tasks_per_core = 1;
  if (job.tasks_per_core == unlimited) job.tasks_per_core = 0;

  if (queue.max_memory) {
    if (auto objection = apply_cap(controller, job, *queue.max_memory))
      return tl::unexpected(*objection);
  }
  apply_gpu_defaults(job, request.cpus_per_task > 0);
  return job;
}

}  // namespace cw::slurm
