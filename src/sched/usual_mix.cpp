#include "sched/usual_mix.h"

#include <algorithm>

#include <fmt/core.h>

namespace cw::sched {
namespace {

using slurm::Controller;
using slurm::Count;
using slurm::Queue;

/// Nodes of one partition that are given the same work. Each has at least these resources.
struct Ground {
  const Queue* queue;
  std::vector<std::size_t> hosts;
  Count all_cpus = 0;
  Count cpus = slurm::unlimited;
  Count gpus = slurm::unlimited;
  Count mib_per_cpu = slurm::unlimited;
};

struct Size {
  const char* name;
  Count nodes;
  Count cpus;  ///< On each node, as are the GPUs.
  Count gpus;
  Count longest_minutes;
  double share;
};

/// From small to large. Most jobs are small, and most of the CPU time goes to the others.
std::vector<Size> sizes_for(const Ground& ground) {
  const auto nodes = std::ssize(ground.hosts);
  const auto few = std::min<Count>(std::max<Count>(nodes / 32, 2), nodes);
  const auto many = std::max(few, nodes <= 16 ? (nodes + 1) / 2 : std::max<Count>(nodes / 4, 8));
  const auto cpus = ground.cpus;
  if (const auto gpus = ground.gpus; gpus > 0) {
    const auto each = std::max<Count>(cpus / gpus, 1);
    const auto half = (gpus + 1) / 2;
    return {{"one-gpu", 1, each, 1, 240, 0.5},
            {"some-gpus", 1, each * half, half, 360, 0.3},
            {"gpu-nodes", nodes >= 8 ? few : 1, each * gpus, gpus, 480, 0.2}};
  }
  return {{"serial", 1, 1, 0, 120, 0.02},
          {"small", 1, std::max<Count>(cpus / 8, 1), 0, 240, 0.28},
          {"one-node", 1, cpus, 0, 360, 0.3},
          {"few-nodes", few, cpus, 0, 480, 0.2},
          {"large", many, cpus, 0, 480, 0.2}};
}

/// People state their memory where the default would take more than their part of a node.
std::string memory_option(const Ground& ground) {
  const auto& queue = *ground.queue;
  const auto usual = queue.default_memory;
  if (!queue.selection.books_memory || (usual.per_cpu && usual.mib <= ground.mib_per_cpu))
    return "";
  auto mib = ground.mib_per_cpu;
  if (const auto cap = queue.max_memory; cap && cap->mib > 0)
    mib = std::min(mib, cap->per_cpu ? cap->mib : cap->mib / ground.cpus);
  return mib > 0 ? " --mem-per-cpu=" + slurm::mib_value(mib) : "";
}

JobClass class_of(const Ground& ground, const Size& size, Count minutes) {
  constexpr Seconds range = 16;
  const auto longest = Duration::from_minutes(std::min(minutes, ground.queue->max_time));
  return {.name = fmt::format("{}-{}", ground.queue->name, size.name),
          .request = fmt::format(
              "--partition={0} --nodes={1} --ntasks={1} --cpus-per-task={2}{3}{4}",
              ground.queue->name, std::max(size.nodes, ground.queue->min_nodes), size.cpus,
              size.gpus > 0 ? fmt::format(" --gres=gpu:{}", size.gpus) : "", memory_option(ground)),
          .shortest = {std::max<Seconds>(longest.seconds / range, 1)},
          .longest = longest};
}

/// Takes away nodes or, once it has one, half of its part of that node.
bool shrink(Size& size) {
  if (size.nodes > 1) {
    size.nodes = size.nodes * 2 / 3;
    return true;
  }
  if (size.cpus == 1) return false;
  size.cpus /= 2;
  size.gpus = (size.gpus + 1) / 2;
  return true;
}

/// The class, made shorter or smaller until the limits let it run.
std::optional<RunnableClass> fitted(const Controller& controller, const Ground& ground, Size size) {
  size.nodes = std::min(size.nodes, ground.queue->max_nodes);
  do {
    for (const Count minutes : {size.longest_minutes, Count{60}, Count{10}}) {
      auto admitted = admit_class(controller, class_of(ground, size, minutes));
      if (admitted) return std::move(*admitted);
      if (admitted.error().path.front() != "longest") break;
    }
  } while (shrink(size));
  return std::nullopt;
}

/// Shares out the ground's CPUs. On a large cluster the small jobs would be millions, so what a
/// class cannot use at a busy site's rate goes to the next.
void share_out(const Ground& ground, std::vector<RunnableClass>& classes) {
  constexpr double most_jobs_a_second = 100.0 / 3600;
  double total = 0;
  for (const auto& each : classes) total += each.source.share;
  double left_over = 0;
  for (auto& each : classes) {
    const auto due = left_over + (each.source.share / total * static_cast<double>(ground.all_cpus));
    const auto most =
        most_jobs_a_second * each.mean_runtime() * static_cast<double>(each.ask.processors);
    each.source.share = &each == &classes.back() ? due : std::min(due, most);
    left_over = due - each.source.share;
  }
}

std::vector<RunnableClass> classes_for(const Controller& controller, const Ground& ground) {
  std::vector<RunnableClass> classes;
  if (ground.hosts.empty()) return classes;
  for (const auto& size : sizes_for(ground)) {
    auto found = fitted(controller, ground, size);
    if (!found && classes.empty()) break;  // The larger sizes would only shrink to this one.
    if (!found) continue;
    found->source.share = size.share;
    classes.push_back(std::move(*found));
  }
  share_out(ground, classes);
  return classes;
}

Ground ground_of(const Controller& controller, const Queue& queue, const std::vector<bool>& taken,
                 bool for_gpus) {
  Ground ground{.queue = &queue};
  for (const auto host : queue.hosts) {
    const auto& type = *controller.hosts[host].type;
    const auto gpus = for_gpus ? type.gres_count("gpu") : 0;
    if (taken[host] || !type.in_service || type.job_cpus() < 1 || (for_gpus && gpus == 0)) continue;
    ground.hosts.push_back(host);
    ground.all_cpus += type.job_cpus();
    ground.cpus = std::min({ground.cpus, type.job_cpus(), queue.max_cpus_per_node});
    ground.gpus = std::min(ground.gpus, gpus);
    ground.mib_per_cpu = std::min(ground.mib_per_cpu, type.job_memory() / type.job_cpus());
  }
  return ground;
}

/// Ordinary work goes where it is safe, open to most people, and may run for some hours.
std::vector<const Queue*> by_preference(const Controller& controller) {
  std::vector<const Queue*> queues;
  for (const auto& queue : controller.queues) {
    if (queue.accepts && queue.schedules && !queue.restricted) queues.push_back(&queue);
  }
  std::ranges::stable_sort(queues, {}, [&](const Queue* queue) {
    constexpr Count brief = 120;
    const auto& access = queue->access;
    return std::tuple(queue != controller.default_queue(), queue->preemptible,
                      queue->max_time <= brief, !access.qos.empty(),
                      !access.accounts.empty() || !access.groups.empty(), -queue->cpus);
  });
  return queues;
}

}  // namespace

std::vector<RunnableClass> usual_mix(const Controller& controller) {
  std::vector<RunnableClass> mix;
  std::vector<bool> taken(controller.hosts.size());
  const auto queues = by_preference(controller);
  for (const bool for_gpus : {true, false}) {
    for (const auto* queue : queues) {
      const auto ground = ground_of(controller, *queue, taken, for_gpus);
      auto classes = classes_for(controller, ground);
      if (classes.empty()) continue;
      for (const auto host : ground.hosts) taken[host] = true;
      std::ranges::move(classes, std::back_inserter(mix));
    }
  }
  return mix;
}

}  // namespace cw::sched
