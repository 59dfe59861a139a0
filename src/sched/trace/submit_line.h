#pragma once

#include <array>
#include <optional>
#include <string>
#include <unordered_map>

#include "slurm/request/request.h"

namespace cw::sched::trace {

/// What a command line says of its job. The views last as long as it and its reader do.
struct Submission {
  /// Those that bear on the allocation, as "--nodes=2 --exclusive ". No value holds a space.
  std::string options;

  std::string_view time;
  std::string_view account;
  std::string_view qos;
  std::string_view user;
  std::string_view name;

  std::string_view strange;   ///< The first word that is neither an option of Slurm's nor the last.
  std::string_view left_out;  ///< The name of an option that could matter, and is not kept.

  /// Whether no more can have been asked: there is no script, and every option could be read.
  bool complete = false;
};

/// "/usr/bin/sbatch" is sbatch.
std::optional<slurm::Command> command_of(std::string_view word);

/// Reads command lines as sacct records them: joined by spaces, with their quotes lost.
class SubmitLines {
 public:
  /// `arguments` follow the command's name. The result lasts until the next call.
  const Submission& read(slurm::Command command, std::string_view arguments);

 private:
  struct Meaning {
    std::string name;  ///< Empty for an option that Slurm does not have.
    bool takes_value = false;
    bool kept = false;
    bool left_out = false;
    std::string_view Submission::* member = nullptr;
  };

  const Meaning& meaning_of(slurm::Command command, const std::string& spelling);
  void doubt(std::string_view word);
  bool read_letters(slurm::Command command, std::string_view letters, std::string_view& rest);
  bool take(const Meaning& meaning, std::string_view value, std::string_view& rest);

  /// Slurm's own rules are asked once for each spelling, since a trace has millions of options.
  std::array<std::unordered_map<std::string, Meaning>, 3> meanings_;
  Submission submission_;
};

/// The options of a `Submission`, each with its last value.
slurm::Options options_in(std::string_view options);

/// Nothing if sbatch would refuse them.
std::optional<slurm::Request> request_of(const slurm::Options& options);

/// As arguments of sbatch, in the order of their names.
std::vector<std::string> arguments_of(const slurm::Options& options);

}  // namespace cw::sched::trace
