#pragma once

#include <string_view>
#include <vector>

#include "slurm/request/options.h"

namespace cw::explain {

/// One command that a job runs, from its program on, with the script's own variables expanded. An
/// assignment is a command too, since it may hold compiler flags.
using Invoked = std::vector<slurm::Word>;

std::vector<Invoked> commands_in(std::string_view script);

/// The commands in one word, as after --wrap or `bash -c`. All have the word's place.
std::vector<Invoked> commands_in(const slurm::Word& word);

}  // namespace cw::explain
