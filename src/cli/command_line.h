#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "diag/result.h"

// CLI11 is slow to compile, so only command_line.cpp includes it.
namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace cw::cli {

struct CommandTable;

enum class Exit : std::uint8_t { well = 0, wrong = 1, could_not = 2 };

/// An option or a positional argument, as it is declared.
class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}

  Option required();
  Option type(const char* name);
  Option help(const char* text);
  Option range(std::int64_t least, std::int64_t most);
  Option one_of(const std::vector<std::string>& words);
  Option shows_default();
  Option needs(Option other);
  Option excludes(Option other);

  /// For a list: it takes one word each time that it is given.
  Option repeated();
  /// The same, and that word may hold several with commas between.
  Option with_commas();
  Option at_most(int words);

 private:
  CLI::Option* option_;
};

/// What every command's line may say.
struct Arguments {
  std::string spec;
  std::string output;
  std::string slurm_version;
  bool json = false;
};

using Handler = std::function<Result<Exit>()>;

/// A command, or a group of them, as it is declared.
class Command {
 public:
  struct Choice;

  Command(CLI::App& app, Choice& choice) : app_(&app), choice_(&choice) {}

  Command group(const char* name, const char* summary);

  /// Declares a command that takes `--json`. `Options` derives from `Arguments`, and lives as long
  /// as the command line.
  template <class Options>
  std::pair<Command, Options&> add(const char* name, Result<Exit> (*run)(const Options&),
                                   const char* summary, std::string_view example) {
    auto added = add_plain(name, run, summary, example);
    added.first.flag("--json", added.second.json, "Print one JSON object");
    return added;
  }

  /// The same, without `--json`.
  template <class Options>
  std::pair<Command, Options&> add_plain(const char* name, Result<Exit> (*run)(const Options&),
                                         const char* summary, std::string_view example) {
    const auto options = std::make_shared<Options>();
    return {add_handler(name, [=] { return run(*options); }, *options, summary, example), *options};
  }

  /// `T` is a string, a list of them, an int, a 64-bit integer or a double.
  template <class T>
  Option option(const char* names, T& value, const char* help);
  Option flag(const char* names, bool& value, const char* help);
  Option on_value(const char* names, const std::function<void(const std::string&)>& take,
                  const char* help);

  /// Options stop at the first positional word.
  void ends_with_a_command();

  /// What follows "--" is another program's command line, and goes to `words` unread.
  void takes_rest(std::vector<std::string>& words, bool& given);

  /// One more for its help. `line` is whole, with the program's name.
  void example(const char* purpose, std::string line);

  /// In its group, a choice of its first argument needs no command's name before it.
  void is_implied();

  /// Gives every command, once all are declared.
  [[nodiscard]] std::function<CommandTable()> table() const;

  // The options of `Arguments`.
  Option spec();
  Option output();
  Option slurm_version();

 private:
  Command add_handler(const char* name, Handler handler, Arguments& arguments, const char* summary,
                      std::string_view example);

  CLI::App* app_;
  Choice* choice_;
  Arguments* arguments_ = nullptr;
};

/// Parses the line against what `declare` declares, runs its command, and reports a failure.
Exit run_command_line(int argc, char** argv, const char* version, void (*declare)(Command));

}  // namespace cw::cli
