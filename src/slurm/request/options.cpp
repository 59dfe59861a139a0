#include "slurm/request/options.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "diag/suggest.h"
#include "slurm/request/option_table.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::slurm {
namespace {

using Takes = OptionInfo::Takes;

constexpr auto command_names = std::to_array<std::string_view>({"sbatch", "salloc", "srun"});

std::string_view usual_name(std::string_view name) {
  if (name == "tasks-per-node") return "ntasks-per-node";
  return name == "ntasks-per-tres" ? "ntasks-per-gpu" : name;
}

class Getopt {
 public:
  Getopt(Command command, const std::vector<Word>& words, SlurmVersion version)
      : command_(command), words_(&words), version_(version) {}

  CommandLine read() && {
    for (; next_ < words_->size(); ++next_) {
      const auto& text = (*words_)[next_].text;
      if (text == "--") ++next_;
      if (text == "--" || text.size() < 2 || text.front() != '-') break;
      text[1] == '-' ? read_long(text.substr(2)) : read_letters(text.substr(1));
    }
    line_.operands.assign(words_->begin() + static_cast<std::ptrdiff_t>(next_), words_->end());
    return std::move(line_);
  }

 private:
  [[nodiscard]] bool of_command(const OptionInfo& info) const {
    return info.commands.find("bar"[static_cast<int>(command_)]) != std::string_view::npos;
  }

  [[nodiscard]] bool exists(const OptionInfo& info) const {
    const int release = (version_.year * 100) + version_.month;
    return of_command(info) && info.first <= release && release <= info.last;
  }

  void read_long(const std::string& text) {
    const auto equals = text.find('=');
    const auto name = text.substr(0, equals);
    std::vector<const OptionInfo*> matches;
    for (const auto& info : option_table()) {
      if (!exists(info) || !info.name.starts_with(name)) continue;
      if (info.name == name) matches.clear();
      matches.push_back(&info);
      if (info.name == name) break;
    }
    if (matches.size() != 1) return refuse_long(name, matches);
    if (equals == std::string::npos) return take(*matches.front(), std::nullopt);
    if (matches.front()->takes != Takes::flag)
      return take(*matches.front(), text.substr(equals + 1));
    refuse(fmt::format("--{} takes no value", matches.front()->name), "remove the value");
  }

  /// Whether the word would be a long option if it had another dash.
  [[nodiscard]] bool lacks_a_dash(std::string_view letters) const {
    const auto name = letters.substr(0, letters.find('='));
    const bool may_be_short = name.size() > 3 && name.size() < letters.size();
    return std::ranges::any_of(option_table(), [&](const OptionInfo& each) {
      return exists(each) && (may_be_short ? each.name.starts_with(name) : each.name == name);
    });
  }

  void read_letters(const std::string& letters) {
    const bool long_meant = lacks_a_dash(letters);
    for (std::size_t i = 0; i < letters.size(); ++i) {
      const auto table = option_table();
      const auto info = std::ranges::find_if(
          table, [&](const OptionInfo& each) { return exists(each) && each.letter == letters[i]; });
      if (info == table.end() && long_meant) {
        return refuse(
            fmt::format("{} has one dash, and a long option takes two", text::quote("-" + letters)),
            fmt::format("did you mean --{}?", letters));
      }
      if (info == table.end()) {
        return refuse(fmt::format("{} has no option {}", name_of(command_),
                                  text::quote("-" + letters.substr(i, 1))),
                      "check the letter's case; a long option takes two dashes");
      }
      if (info->takes != Takes::flag && i + 1 < letters.size()) {
        take(*info, letters.substr(i + 1));
        if (long_meant) line_.options.back().one_dash = "-" + letters;
        return;
      }
      take(*info, std::nullopt);
    }
  }

  void take(const OptionInfo& info, std::optional<std::string> value) {
    auto place = (*words_)[next_].place;
    if (info.takes == Takes::value && !value) {
      if (next_ + 1 == words_->size())
        return refuse(fmt::format("--{} needs a value", info.name), "add one after '='");
      const auto& word = (*words_)[++next_];
      value = word.text;
      if (const auto& end = word.place.span; end.line == place.span.line)
        place.span.width = end.column + end.width - place.span.column;
    }
    line_.options.push_back(
        {std::string(usual_name(info.name)), std::move(value), info.bearing, place});
  }

  void refuse_long(const std::string& name, const std::vector<const OptionInfo*>& matches) {
    const auto typed = text::quote("--" + name);
    std::vector<std::string> known;
    known.reserve(matches.size());
    for (const auto* info : matches) known.push_back(fmt::format("--{}", info->name));
    if (!known.empty())
      return refuse(fmt::format("{} could be {}", typed, text::series(known, "or")),
                    "spell it out");

    std::string elsewhere;
    for (const auto& info : option_table()) {
      if (exists(info)) known.push_back(fmt::format("--{}", info.name));
      if (info.name != name) continue;
      elsewhere = of_command(info)
                      ? fmt::format("Slurm {} lacks it; remove it", to_string(version_))
                      : "it belongs to another of sbatch, salloc and srun";
    }
    refuse(fmt::format("{} has no option {}", name_of(command_), typed),
           elsewhere.empty()
               ? suggest("--" + name, known, "remove it, unless a plugin of the site adds it")
               : elsewhere);
  }

  void refuse(std::string message, std::string fix) {
    line_.mistakes.push_back(
        {{"refused-option", std::move(message), std::move(fix)}, (*words_)[next_].place});
  }

  Command command_;
  const std::vector<Word>* words_;
  SlurmVersion version_;
  std::size_t next_ = 0;
  CommandLine line_;
};

}  // namespace

std::string_view name_of(Command command) {
  return command_names.at(static_cast<std::size_t>(command));
}

std::optional<Command> command_named(std::string_view name) {
  for (const auto command : {Command::sbatch, Command::salloc, Command::srun}) {
    if (name_of(command) == name) return command;
  }
  return std::nullopt;
}

Mistake Option::misread(Code code) const {
  return {code,
          fmt::format("{} has one dash, so Slurm reads it as {}", text::quote(one_dash),
                      text::quote(spelling())),
          fmt::format("did you mean -{}?", one_dash)};
}

const Option* find_option(const Options& options, std::string_view name) {
  const auto found = std::find_if(options.rbegin(), options.rend(),
                                  [&](const Option& option) { return option.name == name; });
  return found == options.rend() ? nullptr : &*found;
}

CommandLine read_command_line(Command command, const std::vector<Word>& words,
                              SlurmVersion version) {
  return Getopt(command, words, version).read();
}

}  // namespace cw::slurm
