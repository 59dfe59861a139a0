#pragma once

#include "import/remainder.h"
#include "model/machines.h"

namespace cw::import {

/// The machine that a NodeName line describes, once its hosts and what varies by host are taken.
/// What the line leaves out of the CPU's layout is filled in as Slurm fills it in.
NodeClass shape_of(Remainder line);

/// Gives the class these records of gres.conf, less those that we would derive as they stand.
void give_gres_records(NodeClass& nodes, std::vector<Settings> records);

}  // namespace cw::import
