#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "fabric/graph.h"

namespace cw::fabric {

/// By endpoint; 0 for one that has none.
std::vector<Lid> lids_of(const Fabric& fabric, const Graph& graph);

/// Finds a graph's endpoints by their addresses. Each search gives -1 for a stranger.
class Directory {
 public:
  /// `lids` is by endpoint.
  Directory(const Fabric& fabric, const Graph& graph, std::span<const Lid> lids);

  [[nodiscard]] int by_guid(Guid port_guid) const;
  [[nodiscard]] int by_lid(Lid lid) const { return lid < by_lid_.size() ? by_lid_[lid] : -1; }
  [[nodiscard]] bool has_lids() const { return !by_lid_.empty(); }
  /// An adapter may have several.
  [[nodiscard]] std::span<const int> of_node(Guid node_guid) const;

 private:
  std::unordered_map<Guid, int> by_guid_;
  std::unordered_map<Guid, std::vector<int>> of_node_;
  std::vector<int> by_lid_;
};

}  // namespace cw::fabric
