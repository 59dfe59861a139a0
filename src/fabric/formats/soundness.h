#pragma once

#include "diag/diagnostic.h"
#include "fabric/fabric.h"

namespace cw::fabric {

/// Reports what no subnet manager could work with: ports that share a GUID or a LID, and parts that
/// no switch joins. The ends of each cable must agree.
void check_soundness(const Fabric& fabric, Diagnostics& diagnostics);

}  // namespace cw::fabric
