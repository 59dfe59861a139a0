#pragma once

#include <string_view>

#include "model/hardware.h"

namespace cw::spec {

/// The parts in data/catalogue.yaml.
const Catalogue& built_in_catalogue();

/// Enough of it for one cluster file. Reading the whole would be most of a command's time.
Catalogue built_in_parts_for(std::string_view cluster_file);

}  // namespace cw::spec
