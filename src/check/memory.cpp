// Memory defaults and caps that do not fit the nodes, or strand part of them.
#include <set>

#include <fmt/core.h>

#include "check/rules.h"
#include "slurm/mechanism.h"
#include "slurm/request/offer.h"
#include "text/prose.h"

namespace cw::check {
namespace {

/// The keys of one partition, or of `scheduling`, by themselves. Returns whether they make sense.
bool check_keys(Review& review, const MemoryPolicy& policy, const KeyPath& owner) {
  bool sound = true;
  const auto pair = [&](const std::optional<Bytes>& per_cpu, const std::optional<Bytes>& per_node,
                        std::string_view stem) {
    const auto cpu_key = fmt::format("{}_memory_per_cpu", stem);
    const auto node_key = fmt::format("{}_memory_per_node", stem);
    const auto size = per_cpu ? per_cpu : per_node;
    if (per_cpu && per_node) {
      review.report("conflicting-keys", owner / node_key,
                    fmt::format("Slurm takes either '{}' or '{}'", cpu_key, node_key),
                    "remove one");
      sound = false;
    } else if (size && size->mib() == 0) {
      review.tolerate("unmeetable-limit", owner / (per_cpu ? cpu_key : node_key),
                      "no job can run in " + to_string(*size),
                      "check the unit, or remove the key to have no limit");
      sound = false;
    } else if (size && *size < Bytes::from_mib(64)) {
      review.report("tight-limit", owner / (per_cpu ? cpu_key : node_key),
                    to_string(*size) + " is too little for most programs to start",
                    "check the unit: MiB or GiB");
      sound = false;
    }
  };
  pair(policy.default_memory_per_cpu, policy.default_memory_per_node, "default");
  pair(policy.max_memory_per_cpu, policy.max_memory_per_node, "max");
  return sound;
}

/// One partition's policy against its nodes.
class Fit {
 public:
  using Reported = std::set<std::pair<const NodeClass*, std::int64_t>>;

  Fit(Review& review, const Partition& partition)
      : review_(&review),
        partition_(&partition),
        policy_(slurm::memory_policy(review.inventory, partition)),
        shares_(&review.inventory.shares(partition)) {}

  void check_default() const {
    const auto& cluster = review_->cluster;
    if (!partition_->has_default() && !cluster.scheduling.has_default()) return;
    const auto where =
        (partition_->has_default() ? at(*partition_) : KeyPath{"scheduling"}) /
        (policy_.default_memory_per_cpu ? "default_memory_per_cpu" : "default_memory_per_node");
    if (!default_is_under_cap(where)) return;

    const auto& roomiest = largest();
    if (std::ranges::all_of(*shares_, [&](const Share& s) {
          return smallest_job(*s.node_class) > s.node_class->job_memory();
        })) {
      review_->tolerate(
          "default-does-not-fit", where,
          fmt::format("by default a one-core job in {} asks for {}, and its largest node has {}",
                      name(), to_string(smallest_job(roomiest)), to_string(roomiest.job_memory())),
          even_share_fix(roomiest));
      return;
    }
    for (const auto& [nodes, count] : *shares_) {
      const auto cores = nodes->job_memory().mib() / smallest_job(*nodes).mib();
      const auto usable = cores * nodes->cpus_per_core();
      if (usable >= nodes->job_cpus() ||
          (partition_->exclusive && policy_.default_memory_per_node && cores > 0))
        continue;
      review_->report("stranded-cores", where,
                      fmt::format("at this default, one-core jobs in {} fill the {} of a {} node "
                                  "with {} of its {} CPUs",
                                  name(), to_string(nodes->job_memory()), text::quote(nodes->name),
                                  usable, nodes->job_cpus()),
                      even_share_fix(*nodes));
      return;
    }
  }

  /// A cap that several partitions share is reported for the first.
  void check_cap(Reported& reported) const {
    if (!policy_.has_cap()) return;
    const auto where = (partition_->has_cap() ? at(*partition_) : KeyPath{"scheduling"}) /
                       (policy_.max_memory_per_cpu ? "max_memory_per_cpu" : "max_memory_per_node");
    const auto cap =
        policy_.max_memory_per_cpu.value_or(policy_.max_memory_per_node.value_or(Bytes{}));
    if (partition_->has_cap() && cap > largest().memory) {
      review_->report("no-effect", where,
                      fmt::format("{} is more than any node of {} has ({})", to_string(cap), name(),
                                  to_string(largest().memory)),
                      "check the unit, or remove the cap");
      return;
    }
    // Several jobs can share a node under a cap for each.
    if (policy_.max_memory_per_node && !partition_->exclusive) return;
    for (const auto& [nodes, count] : *shares_) {
      const auto reach = slurm::largest_memory_request(*nodes, policy_);
      const auto lost = nodes->job_memory().mib() - reach.mib();
      if (lost * 50 <= nodes->job_memory().mib() || !reported.emplace(nodes, reach.mib()).second)
        continue;
      const auto needed = policy_.max_memory_per_cpu ? nodes->job_memory().mib() / nodes->job_cpus()
                                                     : nodes->job_memory().mib();
      review_->report(
          "stranded-memory", where,
          fmt::format("jobs in {} can reach only {} of the {} on a {} node", name(),
                      to_string(reach), to_string(nodes->job_memory()), text::quote(nodes->name)),
          fmt::format("raise the cap to {} MiB, unless {} is meant to stay free", needed,
                      to_string(Bytes::from_mib(lost))));
      return;
    }
  }

 private:
  [[nodiscard]] bool default_is_under_cap(const KeyPath& where) const {
    const auto& nodes = largest();
    const bool per_cpu = policy_.default_memory_per_cpu && policy_.max_memory_per_cpu;
    const auto asked =
        per_cpu ? policy_.default_memory_per_cpu.value_or(Bytes{}) : smallest_job(nodes);
    const auto cap = per_cpu ? policy_.max_memory_per_cpu.value_or(Bytes{})
                             : slurm::largest_memory_request(nodes, policy_);
    if (asked.mib() <= cap.mib() || (!per_cpu && cap == nodes.job_memory())) return true;
    review_->tolerate("default-does-not-fit", where,
                      fmt::format("the default of {} in {} is above its cap of {}",
                                  to_string(asked), name(), to_string(cap)),
                      "lower the default, or raise the cap");
    return false;
  }

  [[nodiscard]] Bytes smallest_job(const NodeClass& nodes) const {
    return slurm::default_memory_of_one_core(nodes, policy_);
  }

  [[nodiscard]] const NodeClass& largest() const {
    return *std::ranges::max(*shares_, {}, [](const Share& s) {
              return s.node_class->job_memory();
            }).node_class;
  }

  [[nodiscard]] std::string name() const { return text::quote(partition_->name); }

  static std::string even_share_fix(const NodeClass& nodes) {
    return fmt::format(
        "use 'default_memory_per_cpu: {} MiB', or remove the key to have that derived",
        nodes.job_memory().mib() / nodes.job_cpus());
  }

  Review* review_;
  const Partition* partition_;
  MemoryPolicy policy_;
  const std::vector<Share>* shares_;
};

/// With no default, a job asks for all of a node's memory, and a cap can forbid that.
void check_missing_default(Review& review, const Partition& partition,
                           std::optional<slurm::Controller>& controller) {
  const auto policy = slurm::memory_policy(review.inventory, partition);
  if (policy.has_default() || !policy.has_cap()) return;
  if (!controller) controller.emplace(review.inventory);
  const auto& queue = *controller->queue(partition.name);
  if (queue.default_memory.mib > 0) return;
  const auto job = slurm::size_job(*controller, queue, {.min_nodes = 1, .cpus = 1});
  if (job && std::ranges::any_of(queue.hosts, [&](std::size_t host) {
        return !slurm::rule_out(*job, *controller->hosts[host].type);
      }))
    return;
  const auto* key = policy.max_memory_per_cpu ? "max_memory_per_cpu" : "max_memory_per_node";
  review.tolerate("default-does-not-fit",
                  (partition.has_cap() ? at(partition) : KeyPath{"scheduling"}) / key,
                  fmt::format("{} has no default memory, so a job without --mem asks for all of a "
                              "node's, is past this cap, and never runs",
                              text::quote(partition.name)),
                  "set 'default_memory_per_cpu' or 'default_memory_per_node'");
}

/// Nodes with no memory stated have a diagnostic of their own.
bool is_placed_by_memory(const Review& review, const Partition& partition) {
  const auto& slurm = review.cluster.slurm;
  const auto stated = [](const Share& share) {
    return share.node_class->memory != unstated_memory;
  };
  return !slurm.is_adopted() || (slurm::books_memory(slurm, partition.settings) &&
                                 std::ranges::all_of(review.inventory.shares(partition), stated));
}

}  // namespace

void check_memory(Review& review) {
  const bool shared_keys_sound = check_keys(review, review.cluster.scheduling, {"scheduling"});
  Fit::Reported reported;
  std::optional<slurm::Controller> controller;
  for (const auto& partition : review.cluster.partitions) {
    if (!check_keys(review, partition, at(partition)) || !shared_keys_sound ||
        !review.inventory.is_sound(partition) || !is_placed_by_memory(review, partition))
      continue;
    const Fit fit(review, partition);
    fit.check_default();
    fit.check_cap(reported);
    check_missing_default(review, partition, controller);
  }
}

}  // namespace cw::check
