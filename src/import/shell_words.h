#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cw::import {

/// One simple command of a shell script, without its quotes and redirections.
struct ShellCommand {
  int line = 0;
  std::vector<std::string> words;
  bool has_expansion =
      false;  ///< Whether a shell would put something in place of a `$` or a backquote.
};

/// Parts `text` at line ends, `;`, `&` and `|`. It runs and expands nothing.
std::vector<ShellCommand> shell_commands(std::string_view text);

}  // namespace cw::import
