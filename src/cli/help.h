#pragma once

#include <string>
#include <vector>

#include "cli/command_line.h"
#include "cli/command_table.h"

/// What the program says of its own command line.
namespace cw::cli {

Exit show_help(const Entry& entry, bool as_json);
Exit show_version(const std::string& version, bool as_json);

/// For a line with nothing on it.
Exit ask_for_command(const Entry& top);

/// Says each fault as an error, and then how the command is used.
Exit refuse_line(const Entry& entry, const std::vector<std::string>& faults, bool as_json);

}  // namespace cw::cli
