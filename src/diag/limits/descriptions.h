#pragma once

#include <array>

#include "diag/limits/limit.h"

/// The limits on what people write: cluster files, Slurm's configuration and job scripts.
namespace cw::limits {

inline constexpr std::array<Limit, 0> of_descriptions{};

}  // namespace cw::limits
