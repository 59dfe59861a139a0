#include "cli/command_line.h"

#include <concepts>

#include <CLI/CLI.hpp>

#include "cli/command_table.h"
#include "cli/console.h"
#include "cli/help.h"
#include "diag/suggest.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::cli {

/// What is declared beyond what CLI11 keeps.
struct Command::Choice {
  struct Extras {
    Handler handler;
    const Arguments* arguments = nullptr;
    std::vector<Example> examples;
    std::function<void(std::vector<std::string>)> take_rest;
    std::vector<CLI::App*> implied;
  };

  CLI::App* top = nullptr;
  std::string version;
  std::map<const CLI::App*, Extras> extras;
};

namespace {

using Words = std::vector<std::string>;

// A validator's description starts with one of these, and so the table learns of it.
constexpr std::string_view choices_mark = "one of ";
constexpr std::string_view range_mark = "from ";

/// CLI11 would read 010 as octal.
template <std::integral T>
CLI::Validator whole_number() {
  const auto read = [](std::string& word) -> std::string {
    if (!word.empty() && std::ranges::all_of(word, text::is_digit))
      word.erase(0, std::min(word.find_first_not_of('0'), word.size() - 1));
    if (T value{}; !word.empty() && CLI::detail::lexical_cast(word, value)) return {};
    return text::quote(word) + " is not a whole number, or is too large";
  };
  return {read, ""};
}

Words names_among(const CLI::App& app, const std::set<CLI::Option*>& options) {
  Words names;
  for (const auto* each : app.get_options()) {
    if (std::ranges::count(options, each) > 0) names.push_back(each->get_name());
  }
  return names;
}

Parameter parameter_of(const CLI::App& app, const CLI::Option& option) {
  Parameter parameter{.place = option.get_positional() ? option.get_name(true) : "",
                      .help = option.get_description(),
                      .needs = names_among(app, option.get_needs()),
                      .excludes = names_among(app, option.get_excludes()),
                      .required = option.get_required(),
                      .repeats = option.get_expected_max() > 1,
                      .with_commas = option.get_delimiter() == ','};
  for (const auto& letter : option.get_snames()) parameter.flags.push_back("-" + letter);
  for (const auto& word : option.get_lnames()) parameter.flags.push_back("--" + word);
  if (option.get_expected_max() == 0) return parameter;
  for (const auto& part : text::split(option.get_type_name(), ':')) {
    if (part.starts_with(choices_mark)) {
      parameter.choices = text::words(part.substr(choices_mark.size()));
    } else if (part.starts_with(range_mark)) {
      parameter.range = part.substr(range_mark.size());
    } else {
      parameter.value = part;
    }
  }
  if (const auto usual = option.get_default_str(); !usual.empty())
    parameter.help += fmt::format(" [{}]", usual);
  return parameter;
}

/// A group without examples of its own shows the first of each command.
Entry entry_of(const CLI::App& app, const std::string& path, Command::Choice& choice) {
  const auto& extras = choice.extras[&app];
  Entry entry{.path = path,
              .summary = app.get_description(),
              .takes_rest = static_cast<bool>(extras.take_rest),
              .examples = extras.examples};
  for (const auto* each : app.get_options()) entry.parameters.push_back(parameter_of(app, *each));
  for (const auto* common : {"--json", "--help"}) {
    const auto found = std::ranges::find(entry.parameters, common, &Parameter::name);
    if (found != entry.parameters.end()) std::rotate(found, found + 1, entry.parameters.end());
  }
  for (const auto* each : app.get_subcommands({})) {
    entry.commands.push_back(entry_of(*each, path + ' ' + each->get_name(), choice));
    if (extras.examples.empty()) entry.examples.push_back(entry.commands.back().examples.front());
  }
  return entry;
}

CommandTable table_of(Command::Choice& choice) {
  return {entry_of(*choice.top, choice.top->get_name(), choice), choice.version};
}

/// One command line, on its way from the program through any group to a command.
class Line {
 public:
  Line(Command::Choice& choice, Words words)
      : choice_(&choice), app_(choice.top), path_(app_->get_name()), words_(std::move(words)) {
    const auto own_end = std::ranges::find(words_, "--");
    wants_json_ = std::find(words_.begin(), own_end, "--json") != own_end;
  }

  Exit run() {
    while (!extras().handler && descend()) {
    }
    if (!extras().handler) return answer_for_group();
    if (const auto separator = std::ranges::find(words_, "--");
        separator != words_.end() && extras().take_rest) {
      extras().take_rest({separator + 1, words_.end()});
      words_.erase(separator, words_.end());
    }
    try {
      app_->parse(Words(words_.rbegin(), words_.rend()));
    } catch (const CLI::ParseError& error) {
      if (app_->get_help_ptr()->count() > 0) return show_help(entry(), wants_json_);
      return refuse_line(entry(), faults_behind(error), wants_json_);
    }
    if (const auto faults = options_taken_as_values(); !faults.empty())
      return refuse_line(entry(), faults, wants_json_);
    return run_handler(extras().handler, extras().arguments->json);
  }

 private:
  Command::Choice::Extras& extras() { return choice_->extras[app_]; }
  Entry entry() { return entry_of(*app_, path_, *choice_); }

  /// The implied command that has `word` among its choices, or else one that takes any word.
  CLI::App* implied_by(const std::string& word) {
    CLI::App* taker = nullptr;
    for (auto* each : extras().implied) {
      const auto choices = entry_of(*each, "", *choice_).parameters.front().choices;
      if (contains(choices, word)) return each;
      if (choices.empty() && !word.starts_with('-')) taker = each;
    }
    return taker;
  }

  bool descend() {
    if (words_.empty()) return false;
    const auto named = app_->get_subcommands(
        [&](const CLI::App* each) { return each->get_name() == words_.front(); });
    auto* next = named.empty() ? implied_by(words_.front()) : named.front();
    if (next == nullptr) return false;
    if (!named.empty()) words_.erase(words_.begin());
    app_ = next;
    path_ += ' ' + app_->get_name();
    return true;
  }

  Exit answer_for_group() {
    const auto group = entry();
    const auto first = std::ranges::find_if(words_, [](auto& word) { return word != "--json"; });
    const auto word = first == words_.end() ? "" : *first;
    if (word == "-h" || word == "--help") return show_help(group, wants_json_);
    if (word == "--version" && app_ == choice_->top)
      return show_version(choice_->version, wants_json_);
    if (words_.empty() && app_ == choice_->top) return ask_for_command(group);
    return refuse_line(group, {fault_of_group(group, word)}, wants_json_);
  }

  std::string fault_of_group(const Entry& group, const std::string& word) {
    if (word.empty())
      return fmt::format("{} needs a command: {}", group.name(),
                         text::join(group.command_names(), ", "));
    if (group.find(word) != nullptr) return "--json goes after the command";
    if (word.starts_with('-') || contains(group.flags(), "--" + word)) {
      return fmt::format("{} has no command {}; without one, it takes only {}", group.name(),
                         text::quote(word), text::series(long_flags()));
    }
    const auto table = table_of(*choice_);
    const auto entries = table.top.all();
    return no_such_command(table.top, **std::ranges::find(entries, path_, &Entry::path), word);
  }

  /// The complaint if `word` is an option that takes a value.
  std::optional<std::string> lack_of_value(const std::string& word) {
    const auto* option = word.starts_with('-') ? app_->get_option_no_throw(word) : nullptr;
    if (option == nullptr || option->get_expected_max() == 0) return std::nullopt;
    return fmt::format("{0} needs a value: {0} {1}", word, parameter_of(*app_, *option).value);
  }

  /// CLI11 takes whatever follows an option as its value, even the next option.
  Words options_taken_as_values() {
    Words faults;
    for (std::size_t i = 0; i + 1 < words_.size() && words_[i] != "--"; ++i) {
      const auto& next = words_[i + 1];
      if (!next.starts_with("--") || app_->get_option_no_throw(next) == nullptr) continue;
      if (const auto fault = lack_of_value(words_[i]); fault && app_->count(words_[i]) > 0)
        faults.push_back(*fault);
    }
    return faults;
  }

  void add_rules_broken_by(const Parameter& given, Words& faults) {
    const auto name = given.name();
    const auto* option = app_->get_option(name);
    if (const std::size_t most = option->get_expected_max(); most > 0 && option->count() > most)
      faults.push_back(most == 1 ? name + " is given more than once"
                                 : fmt::format("{} may be given at most {} times", name, most));
    for (const auto& other : given.needs) {
      if (app_->count(other) == 0) faults.push_back(fmt::format("{} needs {}", name, other));
    }
    for (const auto& other : given.excludes) {
      if (name < other && app_->count(other) > 0)
        faults.push_back(fmt::format("{} and {} exclude each other", name, other));
    }
  }

  Words broken_rules() {
    Words faults;
    for (const auto& each : entry().parameters) {
      if (app_->count(each.name()) > 0) {
        add_rules_broken_by(each, faults);
      } else if (each.required) {
        faults.push_back(fmt::format("{} is missing{}{}", each.label(),
                                     each.choices.empty() ? "" : "; choose from ",
                                     text::join(each.choices, ", ")));
      }
    }
    return faults;
  }

  /// A slip in one option hides what follows from it, so the likeliest cause is given alone.
  Words faults_behind(const CLI::ParseError& error) {
    if (auto faults = options_taken_as_values(); !faults.empty()) return faults;
    if (const auto fault = lack_of_value(words_.empty() ? "" : words_.back())) return {*fault};
    auto strays = app_->remaining();
    std::erase(strays, "--");
    const auto stray = strays.empty() ? "" : strays.front();
    const auto option = stray.starts_with('-') ? stray.substr(0, stray.find('=')) : "";
    const auto unknown = fmt::format("{} has no option {}", app_->get_name(), text::quote(option));
    if (const auto meant = suggest(option, long_flags(), ""); !meant.empty())
      return {fmt::format("{}; {}", unknown, meant)};
    if (error.get_name() == "ValidationError") return {error.what()};

    auto faults = broken_rules();
    if (!option.empty()) {
      faults.push_back(unknown + (extras().take_rest ? "; those of Slurm go after --" : ""));
    } else if (!strays.empty()) {
      faults.push_back(text::quote(stray) + " is one argument too many");
    }
    return faults.empty() ? Words{error.what()} : faults;
  }

  /// Every letter is one slip from every other.
  Words long_flags() {
    auto flags = entry().flags();
    std::erase_if(flags, [](const std::string& flag) { return !flag.starts_with("--"); });
    return flags;
  }

  Command::Choice* choice_;
  CLI::App* app_;
  std::string path_;
  Words words_;  ///< Those after `path_`.
  bool wants_json_ = false;
};

}  // namespace

Option Option::required() {
  const auto check = [](const std::string& word) { return word.empty() ? "it is empty" : ""; };
  return Option(option_->required()->check(check));
}

Option Option::type(const char* name) {
  const auto check = [](const std::string& word) {
    return word == "-" ? "it takes a directory; one that is really called - is written ./-" : "";
  };
  if (std::string_view(name) == "DIR") option_->check(check);
  return Option(option_->type_name(name));
}

Option Option::help(const char* text) { return Option(option_->description(text)); }
Option Option::shows_default() { return Option(option_->capture_default_str()); }
Option Option::needs(Option other) { return Option(option_->needs(other.option_)); }
Option Option::excludes(Option other) { return Option(option_->excludes(other.option_)); }
Option Option::repeated() { return Option(option_->allow_extra_args(false)); }
Option Option::with_commas() { return Option(option_->delimiter(',')).repeated(); }
Option Option::at_most(int words) { return Option(option_->expected(1, words)); }

Option Option::range(std::int64_t least, std::int64_t most) {
  const auto rule =
      fmt::format("{}{} to {}", range_mark, text::grouped(least), text::grouped(most));
  const auto check = [=](const std::string& word) {
    std::int64_t value = 0;
    const bool fits = CLI::detail::lexical_cast(word, value) && value >= least && value <= most;
    return fits ? "" : fmt::format("{} is not {}", text::quote(word), rule);
  };
  return Option(option_->check(check, rule));
}

Option Option::one_of(const std::vector<std::string>& words) {
  const auto check = [words](const std::string& word) {
    if (contains(words, word)) return std::string();
    const auto listed = words.size() > most_choices_listed
                            ? "without it, all are listed"
                            : "choose from " + text::join(words, ", ");
    return fmt::format("there is no {}; {}", text::quote(word), suggest(word, words, listed));
  };
  return Option(option_->check(check, fmt::format("{}{}", choices_mark, text::join(words, " "))));
}

Command Command::group(const char* name, const char* summary) {
  return {*app_->add_subcommand(name, summary), *choice_};
}

Command Command::add_handler(const char* name, Handler handler, Arguments& arguments,
                             const char* summary, std::string_view example) {
  auto added = group(name, summary);
  added.arguments_ = &arguments;
  choice_->extras[added.app_] = {
      std::move(handler), &arguments, {{"", fmt::format("clusterwright {}", example)}}};
  return added;
}

template <class T>
Option Command::option(const char* names, T& value, const char* help) {
  auto* added = app_->add_option(names, value, help);
  if constexpr (std::integral<T>) return Option(added->transform(whole_number<T>())).type("N");
  return Option(added).type(added->get_positional() ? "FILE" : "NAME");
}

template Option Command::option(const char*, std::string&, const char*);
template Option Command::option(const char*, std::vector<std::string>&, const char*);
template Option Command::option(const char*, int&, const char*);
template Option Command::option(const char*, std::int64_t&, const char*);
template Option Command::option(const char*, std::uint64_t&, const char*);
template Option Command::option(const char*, double&, const char*);

Option Command::flag(const char* names, bool& value, const char* help) {
  return Option(app_->add_flag(names, value, help));
}

Option Command::on_value(const char* names, const std::function<void(const std::string&)>& take,
                         const char* help) {
  return Option(app_->add_option_function<std::string>(names, take, help));
}

void Command::ends_with_a_command() { app_->positionals_at_end(); }

void Command::takes_rest(std::vector<std::string>& words, bool& given) {
  choice_->extras[app_].take_rest = [&](std::vector<std::string> rest) {
    words = std::move(rest);
    given = true;
  };
}

void Command::example(const char* purpose, std::string line) {
  choice_->extras[app_].examples.push_back({purpose, std::move(line)});
}

void Command::is_implied() { choice_->extras[app_->get_parent()].implied.push_back(app_); }

std::function<CommandTable()> Command::table() const {
  return [choice = choice_] { return table_of(*choice); };
}

Option Command::spec() { return option("SPEC", arguments_->spec, "The cluster file").required(); }

Option Command::output() {
  return option("-o,--output", arguments_->output, "The directory to write in")
      .type("DIR")
      .required();
}

Option Command::slurm_version() {
  return option("--slurm-version", arguments_->slurm_version,
                "Use this release in place of the file's")
      .type("X.Y");
}

Exit run_command_line(int argc, char** argv, const char* version, void (*declare)(Command)) {
  CLI::App app(
      "Check, build, prove and document an HPC cluster from the one file that describes it",
      "clusterwright");
  app.set_help_flag("-h,--help", "Show this help");
  app.add_flag("--version")->description("Show the program's version");
  Command::Choice choice{&app, version};
  declare({app, choice});
  return Line(choice, {argv + std::min(argc, 1), argv + argc}).run();
}

}  // namespace cw::cli
