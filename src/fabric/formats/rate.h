#pragma once

#include <string_view>

#include "fabric/fabric.h"

namespace cw::fabric {

/// From its name, "EDR", or from a lane's Gbit/s as any of the tools prints it, "25.78125" or "25".
Speed speed_from(std::string_view word);

}  // namespace cw::fabric
