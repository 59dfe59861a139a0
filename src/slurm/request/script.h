#pragma once

#include <string_view>

#include "slurm/request/options.h"

namespace cw::slurm {

/// What sbatch takes from a batch script.
struct Directives {
  Options options;
  std::vector<PlacedMistake> mistakes;  ///< Any error among them stops sbatch.
  int first_command = 0;                ///< The line at which sbatch stops reading; 0 if none.
};

Directives read_directives(std::string_view script, SlurmVersion version);

}  // namespace cw::slurm
