#include "sched/trace/table.h"

#include "text/text.h"

namespace cw::sched::trace {
namespace {

constexpr auto nowhere = std::string_view::npos;

/// No row is longer. It bounds the work and the memory that a damaged text can cost.
constexpr std::ptrdiff_t longest_row = 1 << 17;

/// Where each run of characters other than spaces starts.
std::vector<std::size_t> word_starts(std::string_view line) {
  std::vector<std::size_t> starts;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] != ' ' && (i == 0 || line[i - 1] == ' ')) starts.push_back(i);
  }
  return starts;
}

bool is_rule(std::string_view line) {
  return line.find('-') != nowhere && line.find_first_not_of("- ") == nowhere;
}

/// The length of the CSV cell that starts `text`, with its quotes; 0 if it is not quoted after all.
std::size_t quoted_length(std::string_view text, std::string_view separator) {
  auto close = text.find('"', 1);
  while (close != nowhere && text.substr(close).starts_with("\"\""))
    close = text.find('"', close + 2);
  if (close == nowhere) return 0;
  auto after = text.substr(close + 1);
  while (separator != " " && after.starts_with(' ')) after.remove_prefix(1);
  const bool ends = after.empty() || after[0] == '\n' || after[0] == '\r';
  return ends || after.starts_with(separator) ? close + 1 : 0;
}

}  // namespace

Table::Table(std::string_view text) : lines_(text) {
  while (!lines_.done() && !adopt_header(lines_.next())) {
  }
}

bool Table::has(Column column) const {
  return std::ranges::find(header_.headings, column, &Heading::column) != header_.headings.end();
}

bool Table::adopt_header(std::string_view line) {
  auto header = read_header(line);
  if (!header) return false;
  header_ = std::move(*header);
  const auto& headings = header_.headings;
  first_free_ = std::ranges::find_if(headings, is_free, &Heading::form) - headings.begin();
  open_ended_ = false;
  starts_.clear();
  if (header_.separator == " ") {
    // Without sacct's dashes, the headings stand at the left of their columns, as column(1) has it.
    const auto below = Lines(lines_).next();
    if (is_rule(below) || line.find("  ") != nowhere)
      starts_ = word_starts(is_rule(below) ? below : line);
  }
  return true;
}

bool Table::cut_aligned(std::string_view line) {
  cells_.clear();
  for (std::size_t i = 0; i < starts_.size(); ++i) {
    const auto from = std::min(starts_[i], line.size());
    const auto to = i + 1 < starts_.size() ? starts_[i + 1] : nowhere;
    if (from > 0 && from < line.size() && line[from - 1] != ' ') return false;
    cells_.push_back(trimmed(line.substr(from, to - from)));
  }
  return cells_.size() == header_.headings.size();
}

/// A quoted cell may reach into the lines `after`, which it then takes.
void Table::split(std::string_view line, Lines& after, Cells& cells) const {
  const std::string_view separator = header_.separator;
  cells.clear();
  for (;;) {
    auto end = separator.size() == 1 ? line.find(separator[0]) : line.find(separator);
    auto cell = trimmed(line.substr(0, end));
    const std::string_view onward(cell.begin(), after.rest().end());
    if (const auto length = cell.starts_with('"') ? quoted_length(onward, separator) : 0) {
      const auto* line_end = line.end();
      while (line_end < onward.begin() + length) line_end = after.next().end();
      cell = trimmed(onward.substr(1, length - 2));
      line = {onward.begin() + length, line_end};
      end = line.find(separator);
    }
    cells.push_back(cell);
    if (end == nowhere || std::ssize(cells) > longest_row) break;
    line.remove_prefix(end + separator.size());
  }
  for (auto spare = header_.trailing;
       spare > 0 && cells.size() > header_.headings.size() && cells.back().empty(); --spare)
    cells.pop_back();
}

bool Table::fit(Cells& cells) const {
  const auto& headings = header_.headings;
  if (cells.size() != headings.size()) return realign(header_, cells);
  // A separator too many and a line end may have cancelled out.
  for (auto i = first_free_ + 1; i < cells.size(); ++i) {
    if (!can_begin(headings[i].form, cells[i])) return false;
  }
  return true;
}

bool Table::begins_row(std::string_view line) const {
  Cells cells;
  auto after = lines_;
  split(line, after, cells);
  bool telling = false;
  for (std::size_t i = 0; i < std::min(first_free_, cells.size()); ++i) {
    const auto form = header_.headings[i].form;
    if (!can_begin(form, cells[i])) return false;
    telling |= !cells[i].empty() && (form == Form::id || form == Form::date);
  }
  return (telling && cells.size() > 1) || realign(header_, cells);
}

/// Reads a row that a line end inside a cell has broken.
bool Table::gather_lines(std::string_view line) {
  constexpr int most_lines = 200;
  if (first_free_ == header_.headings.size()) return false;
  auto ahead = lines_;
  for (int taken = 0; taken < most_lines && !ahead.done(); ++taken) {
    const auto more = ahead.next();
    if (more.find(header_.separator) == nowhere) continue;
    if (more.end() - line.begin() > longest_row || begins_row(more)) return false;
    auto after = ahead;
    split({line.begin(), more.end()}, after, cells_);
    if (!fit(cells_)) continue;
    lines_ = after;
    return true;
  }
  return false;
}

bool Table::cut_delimited(std::string_view line) {
  auto after = lines_;
  split(line, after, cells_);
  if (fit(cells_)) {
    lines_ = after;
    return true;
  }
  const auto columns = header_.headings.size();
  if (open_ended_ && cells_.size() < columns && !begins_row(line)) return false;
  if (after.number() == lines_.number() && cells_.size() > first_free_ && gather_lines(line))
    return true;
  // A cell may be damaged, or a spreadsheet may have padded the row.
  split(line, lines_, cells_);
  while (cells_.size() > columns && cells_.back().empty()) cells_.pop_back();
  return cells_.size() == columns;
}

bool Table::next(Row& row) {
  while (!lines_.done()) {
    const auto line = lines_.next();
    if (std::ranges::none_of(line, text::is_digit) &&
        (std::ranges::none_of(line, text::is_letter) || adopt_header(line)))
      continue;
    if (line.starts_with("# ")) continue;
    row = {.line = lines_.number(), .text = line, .aligned = !starts_.empty()};
    row.intact = row.aligned ? cut_aligned(line) : cut_delimited(line);
    row.is_overflow = !row.intact && open_ended_ && !begins_row(line);
    open_ended_ =
        row.is_overflow || (row.intact && !row.aligned && is_free(header_.headings.back().form));
    // Backwards, so that of two columns with one meaning the first counts.
    for (auto i = row.intact ? cells_.size() : 0; i-- > 0;)
      row.cells.at(static_cast<std::size_t>(header_.headings[i].column)) = cells_[i];
    return true;
  }
  return false;
}

}  // namespace cw::sched::trace
