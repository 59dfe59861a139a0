#pragma once

#include <vector>

#include "compute/workers.h"
#include "fabric/tables.h"
#include "plugin/opensm.h"

namespace cw::plugin {

/// What OpenSM has discovered, as a fabric. It is good for as long as the subnet stays locked.
///
/// A cable between switches that OpenSM has marked unhealthy is left out. A host's stays, since the
/// host has no other.
class Subnet {
 public:
  explicit Subnet(osm_subn_t& subnet);

  [[nodiscard]] const fabric::Fabric& fabric() const { return fabric_; }
  [[nodiscard]] const fabric::Graph& graph() const { return graph_; }
  [[nodiscard]] osm_switch_t& switch_at(int sw) const { return *nodes_[graph_.node_of(sw)]->sw; }

  /// By LID: an index into the graph's endpoints, or -1. With an LMC above 0, several name the
  /// same.
  [[nodiscard]] const std::vector<int>& endpoint_by_lid() const { return endpoint_by_lid_; }

  /// The data lanes of the port that has fewest, among those that carry the hosts' traffic.
  [[nodiscard]] int lanes() const;

  /// Fills the forwarding tables that OpenSM is about to send.
  void install(const fabric::Grid& ports, Workers workers) const;

 private:
  [[nodiscard]] osm_physp_t* port_at(fabric::PortId id) const;

  osm_subn_t* subnet_;
  std::vector<osm_node_t*> nodes_;  ///< In the fabric's order.
  fabric::Fabric fabric_;
  fabric::Graph graph_;
  std::vector<int> endpoint_by_lid_;
};

}  // namespace cw::plugin
