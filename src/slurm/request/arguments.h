#pragma once

#include <string>
#include <vector>

#include "slurm/request/request.h"

namespace cw::slurm {

/// What sbatch makes of these arguments. The mistakes of the command line come first.
ReadRequest read_sbatch_arguments(const std::vector<std::string>& arguments, SlurmVersion version);

}  // namespace cw::slurm
