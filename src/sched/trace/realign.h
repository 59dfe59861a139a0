#pragma once

#include <span>

#include "sched/trace/columns.h"

/// sacct quotes nothing, so a cell may hold the separator, or a line end.
namespace cw::sched::trace {

using Cells = std::vector<std::string_view>;

/// Whether a cell of that form can start so.
bool can_begin(Form form, std::string_view piece);

/// Whether its owner chose the text, which may then hold anything.
constexpr bool is_free(Form form) { return form >= Form::constraint; }

/// Joins neighbouring pieces of one text until each heading has a cell of its form. If there is no
/// way to, it returns false and leaves them as they are.
bool realign(const Header& header, Cells& pieces);

}  // namespace cw::sched::trace
