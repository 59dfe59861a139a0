#pragma once

#include <algorithm>
#include <string>

#include <fmt/core.h>

#include "diag/diagnostic.h"
#include "diag/limits/records.h"
#include "fabric/formats/stream.h"

namespace cw::fabric {

/// Adds a diagnostic about a whole line.
inline void report(Diagnostics& diagnostics, int line, Code code, std::string message,
                   std::string fix) {
  diagnostics.add({{code, std::move(message), std::move(fix)}, {}, {std::max(line, 1)}});
}

/// Reports a line that passes the limit, after which `lines` gives no other.
inline bool report_if_endless(Diagnostics& diagnostics, const Lines& lines) {
  if (lines.text().size() <= limits::record_line_bytes) return false;
  report(diagnostics, lines.number(), "unreadable-line",
         fmt::format("the line is longer than {} MiB", limits::record_line_bytes >> 20),
         "give the file as plain text, as it was written");
  return true;
}

}  // namespace cw::fabric
