#pragma once

#include <vector>

#include "compute/workers.h"
#include "fabric/routing/tree.h"

namespace cw::fabric {

/// Routes the hosts of a fat-tree by D-mod-k (Zahavi, 2010): hosts are numbered along the bottom,
/// and each level takes the next digit of that number as its way up. In a whole tree, a link down
/// then serves one host, and no shift of the numbers meets congestion.
///
/// A host whose digit names a lost cable is spread over the others, and the rest keep their routes.
/// Where no way leads up and down, the entry is that of the host's switch, which `tables` must
/// have. Returns the hosts in the order of their numbers.
std::vector<int> route_d_mod_k(const Graph& graph, const Tree& tree, Tables& tables,
                               Workers workers);

}  // namespace cw::fabric
