#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "text/shell.h"

namespace cw::import {

/// Whether a script comes to a command. Of two that both apply, the later holds.
enum class Reach : std::uint8_t {
  certain,
  unless_ended,  ///< The script may have ended, content, before it.
  conditional,
  never,
};

struct Step {
  text::ShellCommand command;  ///< Without the shell's keywords.
  Reach reach = Reach::certain;
  bool is_test = false;  ///< Whether `if` or `while` asks for its result.
};

/// A script's commands in the order in which a shell would meet them. A function's stand where it
/// is called, or at the end if it never is. A command that `succeeds` puts no condition on the one
/// after its `&&`.
std::vector<Step> steps_of(std::string_view script, bool (*succeeds)(const text::ShellCommand&));

}  // namespace cw::import
