#pragma once

#include <string>

#include "cli/command_table.h"

/// Scripts that teach a shell the commands, their options and those options' values. They start no
/// program while the user types.
namespace cw::cli {

std::string bash_completion(const Entry& top);
std::string zsh_completion(const Entry& top);
std::string fish_completion(const Entry& top);

}  // namespace cw::cli
