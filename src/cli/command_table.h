#pragma once

#include <string>
#include <vector>

/// What the commands have declared, as plain values. Help, man pages, completion and the reference
/// page are all drawn from this.
namespace cw::cli {

/// More than these are left to completion.
inline constexpr std::size_t most_choices_listed = 40;

/// An option, a positional argument, or one that may be given either way.
struct Parameter {
  std::string place;               ///< "SPEC", if it is positional.
  std::vector<std::string> flags;  ///< "-o", "--output", and then any other names.
  std::string value;               ///< "DIR"; empty for a flag that takes none.
  std::string help;                ///< Any default ends it, in brackets.
  std::vector<std::string> choices;
  std::string range;  ///< "1 to 1,000".
  std::vector<std::string> needs;
  std::vector<std::string> excludes;
  bool required = false;
  bool repeats = false;
  bool with_commas = false;

  /// "SPEC", or "--output".
  [[nodiscard]] std::string name() const;
  /// "-o, --output DIR".
  [[nodiscard]] std::string label() const;
  /// Its help, and then the rules that it is held to.
  [[nodiscard]] std::string description() const;
};

struct Example {
  std::string purpose;  ///< May be empty.
  std::string line;
};

/// The program, a group of commands, or a command.
struct Entry {
  std::string path;  ///< "clusterwright fabric route".
  std::string summary;
  std::vector<Parameter> parameters;
  bool takes_rest = false;  ///< Whether words after "--" go to another program.
  std::vector<Example> examples;
  std::vector<Entry> commands;

  /// "route".
  [[nodiscard]] std::string name() const;
  /// "clusterwright render SPEC -o DIR [OPTION...]".
  [[nodiscard]] std::string synopsis() const;
  /// Every name of every option.
  [[nodiscard]] std::vector<std::string> flags() const;
  [[nodiscard]] std::vector<std::string> command_names() const;
  /// The command of that name in this group, or null.
  [[nodiscard]] const Entry* find(const std::string& command) const;
  /// Itself and all below it, each group before its commands.
  [[nodiscard]] std::vector<const Entry*> all() const;
};

struct CommandTable {
  Entry top;
  std::string version;
};

/// Says that `group` has no such command, and which one may have been meant.
std::string no_such_command(const Entry& top, const Entry& group, const std::string& word);

}  // namespace cw::cli
