#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cw::report {

/// A line of RFC 4180. A cell that a spreadsheet would take for a formula gets an apostrophe first.
std::string csv_row(const std::vector<std::string>& cells);

/// Text for a cell between tabs: printable, so that it holds no tab or newline, and with an
/// apostrophe first if a reader would take it for a formula or the start of a quotation.
std::string tsv_cell(std::string_view text);

}  // namespace cw::report
