#include "sched/trace/realign.h"

#include <algorithm>

#include "sched/trace/lines.h"
#include "sched/trace/submit_line.h"
#include "sched/trace/values.h"
#include "text/text.h"

namespace cw::sched::trace {
namespace {

std::string_view joined(std::string_view first, std::string_view last) {
  return {first.begin(), last.end()};
}

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool in_brackets(std::string_view text) {
  return std::ranges::count(text, '[') > std::ranges::count(text, ']');
}

/// sacct lists resources by name, so where the order breaks, the next column has begun.
bool continues_tres(std::string_view last, std::string_view piece) {
  return has(last, "=") && has(piece, "=") && take_until(piece, '=') > take_until(last, '=');
}

class Search {
 public:
  Search(const Header& header, const Cells& pieces)
      : header_(&header),
        pieces_(&pieces),
        surplus_(pieces.size() - header.headings.size()),
        in_lists_(header.separator == "," || header.separator == " " || header.separator == ";"),
        tried_(header.headings.size() * (surplus_ + 1)) {
    cells_.resize(header.headings.size());
  }

  /// `joins` are those made in earlier columns.
  bool place(std::size_t column, std::size_t joins) {
    if (column == cells_.size()) return joins == surplus_;
    if (tried_[(column * (surplus_ + 1)) + joins]) return false;
    tried_[(column * (surplus_ + 1)) + joins] = true;

    const auto form = header_->headings[column].form;
    const auto own = std::span(*pieces_).subspan(column + joins, surplus_ - joins + 1);
    if (!can_begin(form, own.front())) return false;
    const auto most = most_joins(form, own);
    // Where the form shows that a piece belongs, it is taken; elsewhere only if it must be.
    const bool eager = form == Form::tres || form == Form::constraint || form == Form::id;
    for (std::size_t i = 0; i <= most; ++i) {
      const auto more = eager ? most - i : i;
      cells_[column] = joined(own.front(), own[more]);
      if (place(column + 1, joins + more)) return true;
    }
    return false;
  }

  Cells take() && { return std::move(cells_); }

 private:
  [[nodiscard]] std::size_t most_joins(Form form, std::span<const std::string_view> own) const {
    std::size_t joins = 0;
    while (joins + 1 < own.size() && continues(form, own.first(joins + 1), own[joins + 1])) ++joins;
    return joins;
  }

  [[nodiscard]] bool continues(Form form, std::span<const std::string_view> so_far,
                               std::string_view piece) const {
    switch (form) {
      case Form::id:
        return in_brackets(joined(so_far.front(), so_far.back()));
      case Form::tres:
        return continues_tres(so_far.back(), piece);
      case Form::constraint:
        return !so_far.back().empty() && !piece.empty() && text::made_of(piece, "_-.:&*[]()");
      case Form::state:
        return header_->separator == " " && (piece == "by" || so_far.back() == "by");
      case Form::anything:
      case Form::hosts:
        return in_lists_;
      default:
        return is_free(form);
    }
  }

  const Header* header_;
  const Cells* pieces_;
  std::size_t surplus_;
  bool in_lists_;  ///< Whether Slurm itself writes the separator inside cells.
  std::vector<bool> tried_;
  Cells cells_;
};

}  // namespace

bool can_begin(Form form, std::string_view piece) {
  if (is_missing(piece)) return true;
  switch (form) {
    case Form::name:
      return std::ranges::none_of(piece, [](char c) { return c == ' ' || c == '=' || c == '\n'; });
    case Form::number:
      return (text::is_digit(piece.front()) && !has(piece, " ")) || read_limit(piece);
    case Form::date:
      return std::ranges::any_of(piece, text::is_digit) && !has(piece, "=") &&
             (has(piece, ":") || text::is_digit(piece.front()));
    case Form::id:
      return read_job_id(piece).has_value();
    case Form::state:
      return read_state(piece).has_value();
    case Form::tres:
      return has(piece, "=");
    case Form::hosts:
      return !has(piece, "=");
    case Form::command:
      return command_of(take_word(piece)).has_value();
    case Form::path:
      return piece.starts_with('/');
    default:
      return true;
  }
}

bool realign(const Header& header, Cells& pieces) {
  // The search is quadratic in the surplus, and a last column takes any amount without one.
  constexpr std::size_t most_surplus = 500;
  const auto most = header.headings.size() + most_surplus;
  if (pieces.size() > most && is_free(header.headings.back().form)) {
    pieces[most - 1] = joined(pieces[most - 1], pieces.back());
    pieces.resize(most);
  }
  if (pieces.size() < header.headings.size() || pieces.size() > most) return false;
  Search search(header, pieces);
  if (!search.place(0, 0)) return false;
  pieces = std::move(search).take();
  return true;
}

}  // namespace cw::sched::trace
