#pragma once

#include "fabric/routing/untangle.h"

namespace cw::fabric {

/// Keeps as many of `ideal`'s routes as `lanes` allow, and takes `safe`'s for the other hosts.
///
/// Lane 0 has the routes that climb `safe`'s order, and each other pair of switches takes the first
/// lane in which it closes no loop. Both directions of a pair share a lane, because a connection
/// takes one SL from one path record and uses it both ways.
Tables spread_over_lanes(const Graph& graph, const Tables& ideal, const Untangled& safe, int lanes);

}  // namespace cw::fabric
