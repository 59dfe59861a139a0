#pragma once

#include <string>

#include "cabling/cabling.h"

namespace cw::generate {

/// For `host`, which is one of the fabric's subnet managers.
std::string opensm_conf(const Cluster& cluster, const cabling::Wiring& wiring,
                        const std::string& host);

}  // namespace cw::generate
