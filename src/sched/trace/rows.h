#pragma once

#include <functional>
#include <string>

#include "diag/result.h"
#include "sched/trace/table.h"

/// What the readers of sacct's tables have in common.
namespace cw::sched::trace {

/// A value, or the column whose cell cannot be read.
template <class T = void>
using Read = tl::expected<T, Column>;

inline constexpr std::string_view broken_row = "the row does not have the header's columns";

/// Puts each row in `row` and calls `take`. It gives up on a table that turns to damage, which
/// would otherwise be searched for rows from end to end.
Result<> for_each_row(Table table, Row& row, const std::function<void()>& take);

/// A step has no partition and no user. Only that tells it from a job if its name was cut off, or
/// if pandas has made "123.0" of a job's number.
inline bool is_surely_job(const Row& row) {
  return !row[Column::partition].empty() || !row[Column::user].empty();
}

/// Why a cell was of no use: "Submit is empty".
std::string flaw_in(const Row& row, Column column);

}  // namespace cw::sched::trace
