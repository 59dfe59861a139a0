#pragma once

#include <set>
#include <string_view>
#include <vector>

#include "slurm/request/options.h"

/// Just enough of the shell's syntax to see what a job runs.
namespace cw::explain {

/// One simple command, from its program on. Variables that the script sets are expanded.
using ShellCommand = std::vector<slurm::Word>;

std::vector<ShellCommand> shell_commands(std::string_view script);

/// The commands in one word, as after --wrap or `bash -c`. All have the word's place.
std::vector<ShellCommand> shell_commands(const slurm::Word& word);

/// Their numbers, from 1.
std::set<int> lines_in_here_documents(std::string_view script);

}  // namespace cw::explain
