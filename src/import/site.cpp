#include "import/site.h"

#include "model/cluster.h"
#include "slurm/syntax.h"
#include "text/text.h"

namespace cw::import {
namespace {

bool lists_hosts(const std::string& key) {
  return contains({"NodeName", "NodeHostname", "NodeAddr", "BcastAddr", "Nodes", "DownNodes",
                   "AllocNodes", "Switches", "SuspendExcNodes"},
                  key);
}

/// Slurm pads a range as its first number is padded, however the last is: "9-010" is "9-10". In a
/// cluster file that would more likely be a slip, and is refused.
std::string evenly_padded(std::string list) {
  constexpr const char* digits = "0123456789";
  bool bracketed = false;
  for (std::size_t at = 0; at < list.size(); ++at) {
    if (list[at] == '[' || list[at] == ']') bracketed = list[at] == '[';
    if (!bracketed || list[at] != '-') continue;
    const auto width = at - list.find_last_not_of(digits, at - 1) - 1;
    const auto length = std::min(list.find_first_not_of(digits, at + 1), list.size()) - at - 1;
    if (const auto last = text::whole_number(list.substr(at + 1, length)); last && width > 0)
      list.replace(at + 1, length, fmt::format("{:0{}}", *last, width));
  }
  return list;
}

}  // namespace

void assign(Settings& settings, Setting setting) {
  const auto found = std::ranges::find_if(settings, [&](const Setting& other) {
    return text::equal_ignoring_case(other.key, setting.key);
  });
  if (found == settings.end()) {
    settings.push_back(std::move(setting));
  } else {
    found->value = std::move(setting.value);
  }
}

Settings admitted(slurm::Scope scope, const Settings& settings, const Place& place, Notes& notes) {
  Settings kept;
  kept.reserve(settings.size());
  for (const auto& [key, value] : settings) {
    Setting setting{slurm::spelling_of(scope, key), text::replace_all(value, "\t", " ")};
    if (value.find('[') != std::string::npos && lists_hosts(setting.key))
      setting.value = evenly_padded(std::move(setting.value));
    auto safe = slurm::without_secret(setting);
    if (safe != setting) {
      notes.add("secret-left-out", place,
                safe ? fmt::format("the credentials in {} are left out", setting.key)
                     : setting.key + " is a password, and is left out",
                scope == slurm::Scope::slurmdbd_conf
                    ? "the rendered database.sql lets slurmdbd in by its local socket; a database "
                      "on another host needs the password added to the installed file"
                    : "add it to the installed file if the site still needs it");
    }
    if (safe) kept.push_back(std::move(*safe));
  }
  return kept;
}

}  // namespace cw::import
