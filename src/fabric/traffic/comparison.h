#pragma once

#include <string>
#include <vector>

#include "fabric/route.h"
#include "fabric/traffic/bandwidth.h"

namespace cw::fabric {

/// One side of a comparison. Its tables must reach every host from every other.
struct Contender {
  std::string name;
  Fabric fabric;
  Graph graph;
  Routing routing;  ///< Its tables may be anyone's, and its verdict unsound.
};

/// What a fabric is made of. Aggregation nodes, being inside their switches, add nothing.
struct Cost {
  int switches = 0;
  int ports = 0;   ///< Of switches, and cabled.
  int cables = 0;  ///< The hosts' included.

  bool operator==(const Cost&) const = default;
};

Cost cost_of(const Graph& graph);

struct CompareOptions {
  Job job;  ///< No side may have fewer hosts than it has ranks.
  /// Whether ranks go to hosts at random, and not to the first of `Routing::host_order`.
  bool scatter = false;
  std::vector<Pattern> patterns;
  Workers workers;
};

struct Comparison {
  struct Side {
    std::string name;
    std::string topology;
    std::string shape;
    std::string engine;
    int hosts = 0;
    Cost cost;
    double mean_switches = 0;  ///< On the way from one host to another.
    bool credit_loop = false;
  };

  struct Trial {
    Pattern pattern;
    std::vector<Bandwidth> by_side;
  };

  Job job;
  bool scatter = false;
  std::vector<Side> sides;
  std::vector<Trial> trials;  ///< Without the patterns that need more ranks.
};

/// Plays the same job on every side.
Comparison compare(const std::vector<Contender>& contenders, const CompareOptions& options);

}  // namespace cw::fabric
