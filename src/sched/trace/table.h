#pragma once

#include <array>

#include "sched/trace/lines.h"
#include "sched/trace/realign.h"

namespace cw::sched::trace {

/// Its cells point into the text.
struct Row {
  std::int64_t line = 0;
  std::string_view text;     ///< Its first line.
  bool intact = false;       ///< Whether it has a cell for each heading.
  bool is_overflow = false;  ///< Whether it is no row, but more of the last cell of the one above.
  bool aligned = false;
  std::array<std::string_view, static_cast<std::size_t>(Column::other) + 1> cells;

  /// Empty if the table has no such column.
  std::string_view operator[](Column column) const {
    return cells.at(static_cast<std::size_t>(column));
  }

  /// The aligned table ends a cell with '+' if it had no room for all of it.
  [[nodiscard]] bool is_cut(Column column) const {
    return aligned && (*this)[column].ends_with('+');
  }
};

/// The rows of sacct's output, whether it is aligned, delimited, or saved by a spreadsheet. A later
/// header replaces the first, so that exports may be joined.
class Table {
 public:
  /// Passes over all up to the first header.
  explicit Table(std::string_view text);

  [[nodiscard]] bool has(Column column) const;

  /// Returns false at the end.
  bool next(Row& row);

 private:
  bool adopt_header(std::string_view line);
  bool cut_aligned(std::string_view line);
  bool cut_delimited(std::string_view line);
  bool gather_lines(std::string_view line);
  void split(std::string_view line, Lines& after, Cells& cells) const;
  bool fit(Cells& cells) const;
  [[nodiscard]] bool begins_row(std::string_view line) const;

  Lines lines_;
  Header header_;
  std::vector<std::size_t> starts_;  ///< Of the columns, if they are aligned.
  std::size_t first_free_ = 0;       ///< The first column that may hold anything.
  bool open_ended_ = false;          ///< Whether the last row's last cell may go on for more lines.
  Cells cells_;
};

}  // namespace cw::sched::trace
