#pragma once

#include "diag/result.h"
#include "plugin/subnet.h"

namespace cw::plugin {

/// Tells each switch how far every other is through each of its ports. OpenSM builds its multicast
/// trees and writes its dumps from these figures, and would take far longer to find them than we
/// take to route.
Result<> fill_hop_matrices(const Subnet& subnet, Workers workers);

}  // namespace cw::plugin
