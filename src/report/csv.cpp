#include "report/csv.h"

#include "text/prose.h"
#include "text/text.h"

namespace cw::report {
namespace {

std::string guarded(std::string_view text, std::string_view openers) {
  auto cell = text::printable(text);
  if (text::trim(cell).find_first_of(openers) == 0) cell.insert(0, "'");
  return cell;
}

}  // namespace

std::string tsv_cell(std::string_view text) { return guarded(text, "=+-@\""); }

std::string csv_row(const std::vector<std::string>& cells) {
  auto written = cells;
  for (auto& cell : written) {
    cell = guarded(cell, "=+-@");
    if (cell.find_first_of("\",;") != std::string::npos)
      cell = '"' + text::replace_all(cell, "\"", "\"\"") + '"';
  }
  return text::join(written, ",") + "\r\n";
}

}  // namespace cw::report
