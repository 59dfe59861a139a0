#pragma once

#include "compute/workers.h"
#include "fabric/routing/kns.h"
#include "fabric/tables.h"

namespace cw::fabric {

/// Routes the hosts of a KNS by Hybrid-DOR: a router sends along the lowest dimension in which it
/// differs from the host's, and that line delivers to the router with the host's coordinate. A line
/// that is a fat-tree is crossed by D-mod-k.
///
/// Returns whether the grid is whole. If not, only the entries on routes that arrive are left.
bool route_hybrid_dor(const Graph& graph, const Kns& kns, Tables& tables, Workers workers);

/// The hosts by their routers' coordinates, the lowest dimension changing fastest.
std::vector<int> hosts_along_grid(const Graph& graph, const Kns& kns);

}  // namespace cw::fabric
