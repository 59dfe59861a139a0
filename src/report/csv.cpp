#include "report/csv.h"

#include "text/prose.h"
#include "text/text.h"

namespace cw::report {

std::string csv_row(const std::vector<std::string>& cells) {
  auto written = cells;
  for (auto& cell : written) {
    cell = text::printable(cell);
    if (text::trim(cell).find_first_of("=+-@") == 0) cell.insert(0, "'");
    if (cell.find_first_of("\",;") != std::string::npos)
      cell = '"' + text::replace_all(cell, "\"", "\"\"") + '"';
  }
  return text::join(written, ",") + "\r\n";
}

}  // namespace cw::report
