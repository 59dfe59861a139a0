#pragma once

#include <vector>

#include "fabric/tables.h"

namespace cw::fabric {

/// A fabric in which one host stands for each run of hosts that are routed alike. It has the same
/// switches and ports, and repairing its routes takes a fraction of the time.
class Delegates {
 public:
  Delegates(const Fabric& fabric, const Graph& graph, const Tables& tables);

  [[nodiscard]] const Fabric& fabric() const { return fabric_; }
  [[nodiscard]] const Graph& graph() const { return graph_; }

  /// Gives every host in `tables` the routes and lanes that its delegate has in `routed`.
  void pass_on(const Tables& routed, Tables& tables) const;

 private:
  const Graph& whole_;
  std::vector<int> delegates_;  ///< By host of the whole.
  Fabric fabric_;
  Graph graph_;
};

}  // namespace cw::fabric
