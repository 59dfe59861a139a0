#include "sched/trace/rows.h"

#include "diag/limits/records.h"
#include "text/prose.h"

namespace cw::sched::trace {

Result<> for_each_row(Table table, Row& row, const std::function<void()>& take) {
  for (int broken = 0; table.next(row); take()) {
    broken = row.intact || row.is_overflow ? 0 : broken + 1;
    if (broken > limits::trace_broken_rows) {
      return failure("more than {} rows on end, up to line {}, do not have the header's columns",
                     text::grouped(limits::trace_broken_rows), row.line);
    }
  }
  return {};
}

std::string flaw_in(const Row& row, Column column) {
  const auto* const flaw = row[column].empty()  ? "is empty"
                           : row.is_cut(column) ? "is cut short; export with --parsable2"
                                                : "cannot be read";
  return fmt::format("{} {}", name_of(column), flaw);
}

}  // namespace cw::sched::trace
