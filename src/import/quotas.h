#pragma once

#include "import/remainder.h"
#include "slurm/keys.h"

namespace cw::import {

/// Takes the limits that the model has for a QOS or for an association. From a list of resources
/// it takes nodes, CPUs, memory and GPUs, and leaves the others.
Limits take_limits(Remainder& settings, slurm::Scope scope);

}  // namespace cw::import
