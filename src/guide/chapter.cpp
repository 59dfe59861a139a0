#include "guide/chapter.h"

#include <algorithm>

#include "guide/wording.h"

namespace cw::guide {
namespace {

/// A command that a page has no room for, continued on further lines. It breaks only before an
/// option, and no quoted word of ours holds one.
std::string folded(const std::string& command) {
  constexpr std::size_t room = 86;
  if (command.size() <= room) return command;
  const auto last_break = [&](std::string_view start) {
    const auto at = command.rfind(start, room - 2);
    return at == std::string::npos ? 0 : at;
  };
  const auto at = std::max(last_break(" --"), last_break(" format="));
  if (at <= command.find_first_not_of(' ')) return command;
  return command.substr(0, at) + " \\\n" + folded("   " + command.substr(at));
}

}  // namespace

void Chapter::show(Example example) {
  listing(example.script.empty() ? folded(example.command) : example.script);
  example.page = name();
  examples_.push_back(std::move(example));
}

void Chapter::show_with_grant(const Example& example) {
  show(example);
  const auto grant = spoken(example.promise.value());
  if (example.script.empty()) {
    say("This gets {}.", grant);
  } else {
    const bool is_array = example.script.find("--array") != std::string::npos;
    say("{} gets {}. Download {}.", is_array ? "Each task" : "The job", grant,
        link(example.script_name, script_path(example)));
  }
}

void Chapter::query(std::string command, std::vector<std::string> hosts) {
  show({.command = std::move(command), .hosts = std::move(hosts)});
}

}  // namespace cw::guide
