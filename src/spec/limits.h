#pragma once

#include "diag/limits/descriptions.h"

namespace cw::spec {

namespace limits = cw::limits::cluster_file;

}  // namespace cw::spec
