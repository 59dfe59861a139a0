#pragma once

#include <cstdint>
#include <vector>

#include "diag/result.h"
#include "fabric/fabric.h"

/// Changes to a fabric, for trials. The same seed makes the same change.
namespace cw::fabric {

struct Cable {
  PortId a;
  PortId b;

  auto operator<=>(const Cable&) const = default;
};

/// Each cable once, with `a` before `b`, in order.
std::vector<Cable> cables_of(const Fabric& fabric);

/// Moves each switch's cables to ports chosen at random. The same nodes stay joined.
void shuffle_ports(Fabric& fabric, std::uint64_t seed);

/// Cuts cables between switches, but none whose loss would split the fabric, and returns them. If
/// there are too few such cables it cuts none.
Result<std::vector<Cable>> cut_cables(Fabric& fabric, int count, std::uint64_t seed);

/// Unplugs every cable of a node. It stays in `nodes`, so that no index changes.
void lose_switch(Fabric& fabric, int node);

/// Loses switches that have no hosts, likewise without a split, and returns them.
Result<std::vector<int>> lose_switches(Fabric& fabric, int count, std::uint64_t seed);

}  // namespace cw::fabric
