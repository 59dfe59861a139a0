// What partitions hold.
#include <map>

#include <fmt/core.h>

#include "check/rules.h"
#include "hostlist/hostlist.h"
#include "slurm/mechanism.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::check {
namespace {

void check_default(Review& review) {
  const auto& partitions = review.cluster.partitions;
  const auto first = std::ranges::find_if(partitions, &Partition::is_default);
  if (first == partitions.end()) {
    review.report("default-partition", at(partitions.front()) / "default",
                  "no partition is the default, so a job that names none is refused",
                  "add 'default: true' to one");
    return;
  }
  for (auto other = first + 1; other != partitions.end(); ++other) {
    if (other->is_default) {
      review.report("conflicting-keys", at(*other) / "default",
                    text::quote(first->name) + " is already the default partition",
                    "keep 'default: true' on one");
    }
  }
}

void check_name(Review& review, const Partition& partition,
                std::map<std::string, const Partition*>& qos_owners) {
  if (text::equal_ignoring_case(partition.name, "default")) {
    review.report("bad-name", at(partition) / key_itself,
                  "Slurm reads a partition named 'default' as defaults for the others",
                  "rename it, and mark it 'default: true'");
  }
  if (!slurm::limits_of(partition).any()) return;
  const auto qos = slurm::partition_qos_name(partition);
  const auto* declared = review.directory.qos(qos);
  const bool shared = std::ranges::any_of(review.cluster.partitions, [&](const Partition& other) {
    return &other != &partition && other.qos == qos;
  });
  const bool taken =
      shared || (declared != nullptr && (partition.qos.empty() || declared->limits.any()));
  if (taken || !qos_owners.emplace(qos, &partition).second) {
    review.report("duplicate-name", at(partition) / key_itself,
                  fmt::format("this partition's limits need a QOS named {}, and that name is taken",
                              text::quote(qos)),
                  partition.qos.empty() ? "rename the partition or the QOS"
                                        : "move the limits to that QOS, or name another in 'qos'");
  }
}

/// The first two of the partition's classes that `kind_of` tells apart. An empty kind is not known.
template <class KindOf>
std::optional<std::pair<const NodeClass*, const NodeClass*>> find_mix(
    const std::vector<Share>& shares, KindOf kind_of) {
  const NodeClass* first = nullptr;
  for (const auto& [nodes, count] : shares) {
    if (kind_of(*nodes).empty()) continue;
    if (first == nullptr) first = nodes;
    if (kind_of(*nodes) != kind_of(*first)) return std::pair(first, nodes);
  }
  return std::nullopt;
}

void check_architectures(Review& review, const Partition& partition) {
  const auto& shares = review.inventory.shares(partition);
  const auto report = [&](auto mix, auto kind_of, const char* consequence, const char* fix) {
    const auto [one, other] = mix;
    review.report("mixed-architectures", at(partition) / "nodes",
                  fmt::format("{} mixes {} ({}) with {} ({}), so {}", text::quote(partition.name),
                              kind_of(*one), one->name, kind_of(*other), other->name, consequence),
                  fix);
  };
  const auto family = [](const NodeClass& nodes) { return name_of(nodes.cpu.family()); };
  const auto level = [](const NodeClass& nodes) {
    return std::string_view(nodes.cpu.microarchitecture.level);
  };
  if (const auto families = find_mix(shares, family)) {
    report(*families, family, "a job may land where its program cannot start",
           "give each a partition of its own");
  } else if (const auto levels = find_mix(shares, level);
             levels && levels->first->features == levels->second->features) {
    report(*levels, level,
           "a program built on the newer may die of an illegal instruction on the older",
           "give each a partition of its own, or 'features' that jobs can choose between");
  }
}

void check_unused_nodes(Review& review) {
  const auto& partitions = review.cluster.partitions;
  const auto resolved = [&](const Partition& p) {
    return !p.nodes.empty() && review.inventory.unresolved(p).empty();
  };
  if (!std::ranges::all_of(partitions, resolved)) return;
  std::map<const NodeClass*, std::vector<std::string>> unused;
  for (const auto& node : review.inventory.outside_partitions())
    unused[node.node_class].emplace_back(node.name);
  for (const auto& [nodes, hosts] : unused) {
    review.report(
        "unused-nodes", at(*nodes) / "hosts",
        text::quote(hostlist::fold(hosts)) + " is in no partition, so no job can run there",
        fmt::format("add {} to a partition's 'nodes'", text::quote(nodes->name)));
  }
}

}  // namespace

void check_partitions(Review& review) {
  if (review.cluster.partitions.empty()) {
    const bool starts = review.cluster.slurm.version >= SlurmVersion{23, 2};
    (review.*(starts ? &Review::tolerate : &Review::report))(
        "missing-key", {"partitions"}, "the cluster has no partition",
        "add one, such as 'batch: {nodes: all, max_time: 1d}'");
    return;
  }
  check_default(review);
  check_unused_nodes(review);
  std::map<std::string, const Partition*> qos_owners;
  for (const auto& partition : review.cluster.partitions) {
    check_name(review, partition, qos_owners);
    if (review.inventory.is_sound(partition)) check_architectures(review, partition);
    if (partition.nodes.empty()) {
      review.tolerate("missing-key", at(partition) / "nodes",
                      text::quote(partition.name) + " has no nodes", "name a node class");
    }
  }
}

}  // namespace cw::check
