#pragma once

#include <string>

#include "fabric/fabric.h"

namespace cw::fabric {

/// The fabric as ibsim reads it, with its GUIDs and rates, and without the nodes that have no
/// cable. Hosts come first, since ibsim's clients attach to the first node. ibsim's commands know a
/// node by its name, or by one made of its GUID if its own is shared or unfit.
std::string ibsim_file(const Fabric& fabric);

/// What ibsim needs to hold the fabric: "-S", "1620", "-N", "13284" and so on.
std::vector<std::string> ibsim_options(const Fabric& fabric);

}  // namespace cw::fabric
