#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "diag/diagnostic.h"
#include "model/settings.h"

/// The command lines of sbatch, salloc and srun.
namespace cw::slurm {

enum class Command : std::uint8_t { sbatch, salloc, srun };

std::string_view name_of(Command command);
std::optional<Command> command_named(std::string_view name);

/// Where something was written: in the script, or on the command line, whose words count as one
/// line with a space between them.
struct Place {
  Span span;
  bool in_script = false;
};

struct Word {
  std::string text;
  Place place;
};

/// What we make of an option.
enum class Bearing : std::uint8_t {
  modelled,
  none,       ///< It cannot change whether the job runs, or what it gets.
  unmodelled  ///< It can, and we do not follow it.
};

struct Option {
  std::string name;  ///< The long one, without its dashes.
  std::optional<std::string> value;
  Bearing bearing = Bearing::modelled;
  Place place;
  std::string one_dash;  ///< The word, if it was a long option short of a dash: "-mem=4G".

  /// What to tell the author of `one_dash`.
  [[nodiscard]] Mistake misread(Code code) const;

  /// "--mem=4G".
  [[nodiscard]] std::string spelling() const { return "--" + name + (value ? "=" + *value : ""); }
};

using Options = std::vector<Option>;

/// The last of that name, which is the one that counts; or null.
const Option* find_option(const Options& options, std::string_view name);

struct PlacedMistake : Mistake {
  Place place;
};

struct CommandLine {
  Options options;
  std::vector<Word> operands;  ///< From the first word that is no option.
  std::vector<PlacedMistake> mistakes;
};

/// Reads as getopt does: "-n4", "-n 4", "--ntasks=4", "--ntasks 4", or a prefix that only one
/// option has.
CommandLine read_command_line(Command command, const std::vector<Word>& words,
                              SlurmVersion version);

}  // namespace cw::slurm
