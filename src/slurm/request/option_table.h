#pragma once

#include <span>

#include "slurm/request/options.h"

namespace cw::slurm {

struct OptionInfo {
  enum class Takes : std::uint8_t { flag, value, maybe };

  std::string_view name;
  char letter;
  Takes takes;
  std::string_view commands;  ///< 'b' for sbatch, 'a' for salloc, 'r' for srun.
  Bearing bearing;
  int first = 0;  ///< The releases that have it in this form: 2302 is 23.02.
  int last = 9999;
};

/// Every option of every release that we know.
std::span<const OptionInfo> option_table();

}  // namespace cw::slurm
