#pragma once

#include <string>
#include <vector>

#include "diag/result.h"
#include "fabric/verify.h"

namespace cw::fabric {

struct RouteOptions {
  int lanes = 1;  ///< The most virtual lanes to use. One is used if the balanced routes fit in it.
  Workers workers;
};

struct Routing {
  std::string topology;  ///< "kns", "fat-tree" or "irregular".
  std::string shape;     ///< For people: "16-ary 2-direct 1-indirect, 5 cables missing".
  std::string engine;    ///< "hybrid-dor", "d-mod-k" or "balanced".
  Tables tables;
  Verdict verdict;  ///< Always sound.

  /// Every host, in the order of ranks for which shifts meet the least congestion.
  std::vector<int> host_order;

  /// Under Hybrid-DOR: the ordered pairs of hosts whose path is broken, and the others that had to
  /// give way to them for want of lanes.
  std::int64_t detoured = 0;
  std::int64_t displaced = 0;

  /// False if there were too few lanes to give both directions of every pair the same SL. Each
  /// sender must then use the SL of its own path record.
  bool reversible = true;

  /// The process's CPU time.
  double routing_seconds = 0;
  double verifying_seconds = 0;
};

/// Recognises the topology, routes it and verifies the result; or says why it cannot be routed.
Result<Routing> route(const Fabric& fabric, const Graph& graph, const RouteOptions& options = {});

}  // namespace cw::fabric
