#include "cli/command_table.h"

#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include "diag/suggest.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::cli {

std::string Parameter::name() const {
  if (!place.empty()) return place;
  return *std::ranges::find_if(flags, [](const auto& flag) { return flag.starts_with("--"); });
}

std::string Parameter::label() const {
  if (flags.empty()) return place + (repeats ? "..." : "");
  return fmt::format("{}{}{}{}", place.empty() ? "" : place + ", ", text::join(flags, ", "),
                     value.empty() ? "" : " " + value, with_commas ? ",..." : "");
}

std::string Parameter::description() const {
  std::vector<std::string> rules;
  if (choices.size() == 1) rules.push_back("only " + choices.front());
  if (choices.size() > 1 && choices.size() <= most_choices_listed)
    rules.push_back(
        fmt::format("{} of {}", with_commas ? "any" : "one", text::join(choices, ", ")));
  if (!range.empty()) rules.push_back("from " + range);
  if (repeats && !flags.empty() && !with_commas) rules.emplace_back("may be repeated");
  if (!needs.empty()) rules.push_back("needs " + text::series(needs));
  if (!excludes.empty()) rules.push_back("not with " + text::series(excludes, "or"));
  return rules.empty() ? help : fmt::format("{} ({})", help, text::join(rules, "; "));
}

std::string Entry::name() const { return path.substr(path.rfind(' ') + 1); }

std::string Entry::synopsis() const {
  if (!commands.empty()) return path + " COMMAND ...";
  auto line = path + " [OPTION...]";
  for (const auto& each : parameters) {
    if (each.place.empty()) continue;
    const auto word = each.place + (each.repeats ? "..." : "");
    line += each.required ? " " + word : " [" + word + "]";
  }
  for (const auto& each : parameters) {
    if (each.place.empty() && each.required)
      line += fmt::format(" {} {}", each.flags.front(), each.value);
  }
  return takes_rest ? line + " [-- ARGUMENT...]" : line;
}

std::vector<std::string> Entry::flags() const {
  std::vector<std::string> names;
  for (const auto& each : parameters) std::ranges::copy(each.flags, std::back_inserter(names));
  return names;
}

std::vector<std::string> Entry::command_names() const {
  std::vector<std::string> names;
  std::ranges::transform(commands, std::back_inserter(names), &Entry::name);
  return names;
}

const Entry* Entry::find(const std::string& command) const {
  const auto found = std::ranges::find(commands, command, &Entry::name);
  return found == commands.end() ? nullptr : &*found;
}

std::vector<const Entry*> Entry::all() const {
  std::vector<const Entry*> entries{this};
  for (const auto& each : commands) std::ranges::copy(each.all(), std::back_inserter(entries));
  return entries;
}

std::string no_such_command(const Entry& top, const Entry& group, const std::string& word) {
  std::vector<std::string> namesakes;
  for (const auto* each : top.all()) {
    if (each != &top && each->name() == word) namesakes.push_back(text::quote(each->path));
  }
  const auto names = group.command_names();
  return fmt::format(
      "{} has no command {}; {}", group.name(), text::quote(word),
      suggest(word, names,
              namesakes.empty() ? "it has " + text::join(names, ", ")
                                : fmt::format("did you mean {}?", text::series(namesakes, "or"))));
}

}  // namespace cw::cli
