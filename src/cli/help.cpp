#include "cli/help.h"

#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "cli/help_pages.h"
#include "text/text.h"

namespace cw::cli {
namespace {

struct HelpArguments : Arguments {
  std::vector<std::string> words;
  std::function<CommandTable()> table;
};

Json json_of(const Parameter& parameter) {
  return {{"name", parameter.name()},       {"flags", parameter.flags},
          {"value", parameter.value},       {"help", parameter.help},
          {"choices", parameter.choices},   {"range", parameter.range},
          {"required", parameter.required}, {"repeats", parameter.repeats},
          {"needs", parameter.needs},       {"excludes", parameter.excludes}};
}

Json json_of(const Entry& entry) {
  Json json{{"command", entry.path},     {"summary", entry.summary},
            {"usage", entry.synopsis()}, {"parameters", Json::array()},
            {"examples", Json::array()}, {"commands", Json::array()}};
  for (const auto& each : entry.parameters) json["parameters"].push_back(json_of(each));
  for (const auto& each : entry.examples) json["examples"].push_back(each.line);
  for (const auto& each : entry.commands) json["commands"].push_back(json_of(each));
  return json;
}

Result<Exit> run_help(const HelpArguments& arguments) {
  const auto table = arguments.table();
  const auto* entry = &table.top;
  for (const auto& word : arguments.words) {
    if (entry->commands.empty()) break;
    const auto* below = entry->find(word);
    if (below == nullptr) return failure("{}", no_such_command(table.top, *entry, word));
    entry = below;
  }
  return show_help(*entry, arguments.json);
}

}  // namespace

Exit show_help(const Entry& entry, bool as_json) {
  print(as_json ? deliver::text_of(json_of(entry)) : help_text(entry, result_painter()));
  return Exit::well;
}

Exit show_version(const std::string& version, bool as_json) {
  print(as_json ? deliver::text_of({{"version", version}})
                : fmt::format("clusterwright {}\n", version));
  return Exit::well;
}

Exit ask_for_command(const Entry& top) {
  say(text::trim(help_text(top, message_painter())));
  return Exit::could_not;
}

Exit refuse_line(const Entry& entry, const std::vector<std::string>& faults, bool as_json) {
  if (as_json) print_json({{"error", text::join(faults, "; ")}, {"usage", entry.synopsis()}});
  std::ranges::for_each(faults, say_error);
  say(fmt::format("usage: {}; --help says more", entry.synopsis()));
  return Exit::could_not;
}

void declare_help(Command parent) {
  auto [command, options] = parent.add(
      "help", run_help, "Show a command's options, with an example", "help fabric route");
  command.option("COMMAND", options.words, "A command or a group [the program]").type("NAME");
  options.table = parent.table();
}

}  // namespace cw::cli
