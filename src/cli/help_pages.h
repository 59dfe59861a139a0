#pragma once

#include <string>

#include "cli/command_table.h"
#include "os/file_tree.h"
#include "text/colour.h"

/// The command table, for people to read.
namespace cw::cli {

/// What `--help` prints.
std::string help_text(const Entry& entry, text::Painter paint);

/// clusterwright.1, and clusterwright-GROUP-COMMAND.1 for each group and command.
os::FileTree man_pages(const CommandTable& table);

/// Every command on one page of Markdown.
std::string commands_page(const CommandTable& table);

}  // namespace cw::cli
