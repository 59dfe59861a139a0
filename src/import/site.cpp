#include "import/site.h"

#include "slurm/syntax.h"
#include "text/text.h"

namespace cw::import {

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
  for (const auto& [key, value] : settings) {
    const Setting setting{slurm::spelling_of(scope, key), text::replace_all(value, "\t", " ")};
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
