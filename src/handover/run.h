#pragma once

#include <string>

#include "handover/dossier.h"
#include "model/inventory.h"

namespace cw::handover {

/// The judgement on the results in `folder`, with each figure set beside its criterion.
Run run_of(const judge::Judgement& judgement, const Inventory& inventory, std::string folder);

}  // namespace cw::handover
