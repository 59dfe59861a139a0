#include "model/inventory.h"

#include "hostlist/hostlist.h"

namespace cw {
namespace {

constexpr std::size_t word_bits = 64;

std::uint64_t bit(std::size_t index) { return std::uint64_t{1} << (index % word_bits); }

}  // namespace

Totals totals_of(const std::vector<Share>& shares) {
  Totals totals;
  for (const auto& [node_class, nodes] : shares) {
    const std::int64_t count = nodes;
    totals.nodes += count;
    totals.cores += count * node_class->cores();
    totals.cpus += count * node_class->cpus();
    totals.gpus += count * node_class->gpu_devices();
    totals.memory_mib += count * node_class->memory.mib();
  }
  return totals;
}

std::vector<std::string> hosts_of(const std::vector<Node>& nodes) {
  std::vector<std::string> hosts;
  hosts.reserve(nodes.size());
  for (const auto& node : nodes) hosts.emplace_back(node.name);
  return hosts;
}

Inventory::Inventory(const Cluster& cluster) : cluster_(&cluster) {
  for (const auto& node_class : cluster.nodes) {
    classes_.emplace(node_class.name, ClassRange{&node_class, nodes_.size()});
    for (const auto& host : node_class.hosts) {
      node_index_.emplace(host, nodes_.size());
      nodes_.push_back({host, &node_class});
    }
  }
  for (const auto& partition : cluster.partitions) members_.push_back(resolve(partition));
}

bool Inventory::add_item(const std::string& item, Members& members) const {
  const auto add = [&](std::size_t first, std::size_t count) {
    for (auto i = first; i < first + count; ++i) members.set[i / word_bits] |= bit(i);
  };
  if (const auto found = classes_.find(item); found != classes_.end()) {
    add(found->second.first, found->second.node_class->hosts.size());
    members.sound &= found->second.node_class->is_sound();
    return true;
  }
  if (item == "all" || item == "ALL") {
    add(0, nodes_.size());
    members.sound &= std::ranges::all_of(cluster_->nodes, &NodeClass::is_sound);
    return true;
  }
  const auto hosts = hostlist::expand(item, nodes_.size());
  return hosts && std::ranges::all_of(*hosts, [&](const std::string& host) {
           const auto found = node_index_.find(host);
           if (found != node_index_.end()) add(found->second, 1);
           return found != node_index_.end();
         });
}

void Inventory::add_set(const NodeSet& set, Members& members) const {
  for (const auto& item : set.nodes) add_item(item, members);
  for (const auto& node_class : cluster_->nodes) {
    if (contains(node_class.features, set.feature)) add_item(node_class.name, members);
  }
}

std::vector<Node> Inventory::nodes(const NodeSet& set) const {
  Members members{.set = NodeBits((nodes_.size() / word_bits) + 1)};
  add_set(set, members);
  return nodes_in(members.set);
}

Inventory::Members Inventory::resolve(const Partition& partition) const {
  Members members{.set = NodeBits((nodes_.size() / word_bits) + 1)};
  for (const auto& item : partition.nodes) {
    if (const auto* set = find_named(cluster_->node_sets, item)) {
      add_set(*set, members);
    } else if (!add_item(item, members)) {
      members.unresolved.push_back(item);
    }
  }
  for (const auto& node : nodes_in(members.set)) {
    if (members.shares.empty() || members.shares.back().node_class != node.node_class) {
      members.shares.push_back({node.node_class, 0});
      members.sound &= node.node_class->is_sound();
    }
    ++members.shares.back().nodes;
  }
  members.sound &= members.unresolved.empty() && !members.shares.empty();
  return members;
}

std::vector<Node> Inventory::nodes_in(const NodeBits& set) const {
  std::vector<Node> result;
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    if (set[i / word_bits] == 0) {
      i += word_bits - 1;
    } else if ((set[i / word_bits] & bit(i)) != 0) {
      result.push_back(nodes_[i]);
    }
  }
  return result;
}

const Inventory::Members& Inventory::members(const Partition& partition) const {
  return members_.at(&partition - cluster_->partitions.data());
}

std::vector<Node> Inventory::nodes(const Partition& partition) const {
  return nodes_in(members(partition).set);
}

const NodeClass* Inventory::class_of(std::string_view host) const {
  const auto found = node_index_.find(host);
  return found == node_index_.end() ? nullptr : nodes_[found->second].node_class;
}

const NodeClass* Inventory::class_named(std::string_view name) const {
  const auto found = classes_.find(name);
  return found == classes_.end() ? nullptr : found->second.node_class;
}

std::vector<Share> Inventory::shares() const {
  std::vector<Share> all;
  all.reserve(cluster_->nodes.size());
  for (const auto& node_class : cluster_->nodes) {
    all.push_back({&node_class, static_cast<int>(node_class.hosts.size())});
  }
  return all;
}

const std::vector<Share>& Inventory::shares(const Partition& partition) const {
  return members(partition).shares;
}

bool Inventory::holds(const Partition& partition, std::string_view host) const {
  const auto found = node_index_.find(host);
  return found != node_index_.end() &&
         (members(partition).set[found->second / word_bits] & bit(found->second)) != 0;
}

bool Inventory::overlap(const Partition& a, const Partition& b) const {
  return !std::ranges::equal(members(a).set, members(b).set,
                             [](std::uint64_t x, std::uint64_t y) { return (x & y) == 0; });
}

std::vector<Node> Inventory::outside_partitions() const {
  NodeBits outside((nodes_.size() / word_bits) + 1, ~std::uint64_t{0});
  for (const auto& partition : members_) {
    for (std::size_t i = 0; i < outside.size(); ++i) outside[i] &= ~partition.set[i];
  }
  return nodes_in(outside);
}

const std::vector<std::string>& Inventory::unresolved(const Partition& partition) const {
  return members(partition).unresolved;
}

bool Inventory::is_sound(const Partition& partition) const { return members(partition).sound; }

}  // namespace cw
