#pragma once

#include <algorithm>
#include <string>

#include "diag/diagnostic.h"

namespace cw::fabric {

/// Adds a diagnostic about a whole line.
inline void report(Diagnostics& diagnostics, int line, Code code, std::string message,
                   std::string fix) {
  diagnostics.add({{code, std::move(message), std::move(fix)}, {}, {std::max(line, 1)}});
}

}  // namespace cw::fabric
