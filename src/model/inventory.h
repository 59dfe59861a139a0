#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/cluster.h"

namespace cw {

/// Some or all of a node class.
struct Share {
  const NodeClass* node_class;
  int nodes;
};

struct Totals {
  std::int64_t nodes = 0;
  std::int64_t cores = 0;
  std::int64_t cpus = 0;
  std::int64_t gpus = 0;
  std::int64_t memory_mib = 0;
};

Totals totals_of(const std::vector<Share>& shares);

struct Node {
  std::string_view name;
  const NodeClass* node_class;
};

/// Which nodes each partition holds. It points into the cluster, which must outlive it.
class Inventory {
 public:
  explicit Inventory(const Cluster& cluster);

  [[nodiscard]] const Cluster& cluster() const { return *cluster_; }

  /// Every compute node, in file order.
  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  [[nodiscard]] std::vector<Node> nodes(const Partition& partition) const;
  [[nodiscard]] std::vector<Node> nodes(const NodeSet& set) const;
  [[nodiscard]] const NodeClass* class_of(std::string_view host) const;
  [[nodiscard]] const NodeClass* class_named(std::string_view name) const;

  [[nodiscard]] std::vector<Share> shares() const;
  [[nodiscard]] const std::vector<Share>& shares(const Partition& partition) const;

  [[nodiscard]] bool holds(const Partition& partition, std::string_view host) const;
  [[nodiscard]] bool overlap(const Partition& a, const Partition& b) const;
  [[nodiscard]] std::vector<Node> outside_partitions() const;

  /// The items of the partition's `nodes` that name no class, no set and not only known hosts.
  [[nodiscard]] const std::vector<std::string>& unresolved(const Partition& partition) const;

  /// Whether every node of the partition is known in full, so that sums over it can be trusted.
  [[nodiscard]] bool is_sound(const Partition& partition) const;

 private:
  using NodeBits = std::vector<std::uint64_t>;  ///< A bit for each of `nodes_`.

  struct Members {
    NodeBits set;
    std::vector<Share> shares;
    std::vector<std::string> unresolved;
    bool sound = true;
  };

  struct ClassRange {
    const NodeClass* node_class;
    std::size_t first;
  };

  [[nodiscard]] Members resolve(const Partition& partition) const;
  bool add_item(const std::string& item, Members& members) const;
  void add_set(const NodeSet& set, Members& members) const;
  [[nodiscard]] std::vector<Node> nodes_in(const NodeBits& set) const;
  [[nodiscard]] const Members& members(const Partition& partition) const;

  const Cluster* cluster_;
  std::vector<Node> nodes_;
  std::unordered_map<std::string_view, std::size_t> node_index_;
  std::unordered_map<std::string_view, ClassRange> classes_;
  std::vector<Members> members_;
};

std::vector<std::string> hosts_of(const std::vector<Node>& nodes);

}  // namespace cw
