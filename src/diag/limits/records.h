#pragma once

#include <array>

#include "diag/limits/limit.h"

/// The limits on what programs write: traces, fabric captures and benchmarks' output.
namespace cw::limits {

inline constexpr std::array<Limit, 0> of_records{};

}  // namespace cw::limits
