// GPUs that jobs cannot get, and GPU settings where there are none.
#include <unordered_set>

#include <fmt/core.h>

#include "check/rules.h"
#include "slurm/mechanism.h"
#include "text/prose.h"

namespace cw::check {
namespace {

bool has_gpus(const Share& share) { return share.node_class->gpus.count > 0; }

/// A default of `per_gpu` for each GPU, against what `available` says that each node has.
template <class Available>
void check_default_per_gpu(Review& review, const Partition& partition, const char* key,
                           std::int64_t per_gpu, std::string_view unit, Available available) {
  for (const auto& share : review.inventory.shares(partition)) {
    const auto& nodes = *share.node_class;
    if (!has_gpus(share) || per_gpu * nodes.gpu_devices() <= available(nodes)) continue;
    const auto served = available(nodes) / per_gpu;
    review.tolerate(served == 0 ? Code("default-does-not-fit") : Code("stranded-gpus"),
                    at(partition) / key,
                    fmt::format("at {} {} each, the {} {} of a {} node serve {} of its {}", per_gpu,
                                unit, available(nodes), unit, text::quote(nodes.name), served,
                                text::count(nodes.gpu_devices(), "GPU")),
                    fmt::format("use at most {} {}", available(nodes) / nodes.gpu_devices(), unit));
    return;
  }
}

/// Slurm does not hold memory that comes with GPUs against the partition's caps.
void check_cap_escape(Review& review, const Partition& partition) {
  const auto policy = slurm::memory_policy(review.inventory, partition);
  const auto per_gpu = partition.default_memory_per_gpu.value_or(Bytes{});
  const auto cpus = partition.default_cpus_per_gpu.value_or(1);
  const bool escapes = per_gpu > policy.max_memory_per_node.value_or(per_gpu) ||
                       per_gpu.mib() / cpus > policy.max_memory_per_cpu.value_or(per_gpu).mib();
  if (!escapes) return;
  review.report(
      "no-effect", at(partition) / "default_memory_per_gpu",
      fmt::format("a job with one GPU gets {}, which is past the cap on memory, and Slurm lets it",
                  to_string(per_gpu)),
      "lower this, or raise the cap or 'default_cpus_per_gpu'");
}

void check_without_gpus(Review& review, const Partition& partition) {
  const auto pointless = [&](bool is_set, const char* key) {
    if (is_set)
      review.report("no-effect", at(partition) / key, text::quote(partition.name) + " has no GPUs",
                    fmt::format("remove '{}'", key));
  };
  pointless(!partition.gpus_allowed, "gpus");
  pointless(partition.default_cpus_per_gpu.has_value(), "default_cpus_per_gpu");
  pointless(partition.default_memory_per_gpu.has_value(), "default_memory_per_gpu");
}

/// A partition that borrows the CPUs of GPU nodes must be able to give them back.
void check_borrower(Review& review, const Partition& partition) {
  if (partition.exclusive) {
    review.tolerate("unmeetable-limit", at(partition) / "exclusive",
                    "a whole node comes with its GPUs, which 'gpus: none' forbids, so every job "
                    "would wait for ever",
                    "remove 'exclusive' or 'gpus: none'");
  }
  const auto& qos = review.cluster.qos;
  const bool gives_way =
      !partition.preempted_by.empty() || value_of(partition.settings, "MaxCPUsPerNode") ||
      std::ranges::any_of(qos, [](const Qos& each) { return !each.preempted_by.empty(); });
  if (gives_way) return;
  for (const auto& other : review.cluster.partitions) {
    if (!other.gpus_allowed || !review.inventory.overlap(partition, other)) continue;
    if (std::ranges::none_of(review.inventory.shares(other), has_gpus)) continue;
    review.report(
        "stranded-gpus", at(partition) / "gpus",
        fmt::format("jobs in {} can take all of a node's CPUs and leave its GPUs idle",
                    text::quote(partition.name)),
        fmt::format("add 'preempted_by: [{}]', or pass through MaxCPUsPerNode", other.name));
    return;
  }
}

void check_reach(Review& review) {
  std::unordered_set<const NodeClass*> reachable;
  for (const auto& partition : review.cluster.partitions) {
    if (!review.inventory.is_sound(partition)) return;
    if (!partition.gpus_allowed) continue;
    for (const auto& share : review.inventory.shares(partition)) reachable.insert(share.node_class);
  }
  for (const auto& partition : review.cluster.partitions) {
    for (const auto& share : review.inventory.shares(partition)) {
      if (!has_gpus(share) || !reachable.insert(share.node_class).second) continue;
      review.report("stranded-gpus", at(*share.node_class) / "gpus",
                    fmt::format("every partition that holds {} has 'gpus: none'",
                                text::quote(share.node_class->name)),
                    "add a partition for GPU jobs");
    }
  }
}

}  // namespace

void check_gpus(Review& review) {
  check_reach(review);
  for (const auto& partition : review.cluster.partitions) {
    if (!review.inventory.is_sound(partition)) continue;
    if (std::ranges::none_of(review.inventory.shares(partition), has_gpus)) {
      check_without_gpus(review, partition);
      continue;
    }
    if (!partition.gpus_allowed) check_borrower(review, partition);
    check_cap_escape(review, partition);
    check_default_per_gpu(review, partition, "default_cpus_per_gpu",
                          partition.default_cpus_per_gpu.value_or(0), "CPUs",
                          [](const NodeClass& nodes) { return std::int64_t{nodes.job_cpus()}; });
    check_default_per_gpu(review, partition, "default_memory_per_gpu",
                          partition.default_memory_per_gpu.value_or(Bytes{}).mib(), "MiB",
                          [](const NodeClass& nodes) { return nodes.job_memory().mib(); });
  }
}

}  // namespace cw::check
