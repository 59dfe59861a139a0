#pragma once

#include <functional>
#include <string>

#include "handover/dossier.h"

namespace cw::handover {

/// Whether there is a file at this path from the page.
using Presence = std::function<bool(const std::string& path)>;

/// index.html. It links only to files that are present.
std::string handover_page(const Dossier& dossier, const Presence& is_present);

}  // namespace cw::handover
