#pragma once

#include <string>
#include <vector>

namespace cw::report {

/// A line of RFC 4180. A cell that a spreadsheet would take for a formula gets an apostrophe first.
std::string csv_row(const std::vector<std::string>& cells);

}  // namespace cw::report
