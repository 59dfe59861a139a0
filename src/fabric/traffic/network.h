#pragma once

#include <vector>

#include "fabric/tables.h"

namespace cw::fabric {

/// A routed fabric as a job sees it: ranks, and the links between them. A link is one direction of
/// a cable, a host's included.
class Network {
 public:
  /// Rank r runs on host `hosts[r]`. The tables must reach every host from every other, and like
  /// the graph must outlive this.
  Network(const Fabric& fabric, const Graph& graph, const Tables& tables, std::vector<int> hosts);

  [[nodiscard]] int ranks() const { return static_cast<int>(hosts_.size()); }

  /// By link, as a multiple of the median host's rate. A link whose rate is unknown has that one.
  [[nodiscard]] const std::vector<double>& capacities() const { return capacities_; }

  /// Sets `links` to those that lead from one rank to another.
  void trace(int from, int to, std::vector<int>& links) const;

 private:
  const Graph* graph_;
  const Tables* tables_;
  std::vector<int> hosts_;
  std::vector<double> capacities_;  ///< Of the graph's channels, and then of each host's way in.
};

}  // namespace cw::fabric
