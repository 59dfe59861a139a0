#pragma once

#include "deliver/design.h"
#include "handover/dossier.h"
#include "os/file_tree.h"

namespace cw::deliver {

/// Where a delivery keeps the file that it was made from.
inline constexpr const char* design_copy = "design/cluster.yaml";

/// The dossier of a sound design, as far as the file alone gives it.
handover::Dossier begin_dossier(const Design& design);

/// What the report links to, among the rendered files and the rest of a delivery's.
std::vector<handover::Enclosure> enclosures_of(const os::FileTree& config,
                                               const os::FileTree& rest);

}  // namespace cw::deliver
