#include "slurm/keys.h"

#include <map>

#include "text/text.h"

namespace cw::slurm {
namespace {

using State = Support::State;

constexpr const char* table_text =
#include "slurm-keys.tsv.inc"
    ;

/// A key's, or a value's, changes of state, oldest first.
using History = std::vector<Support>;

struct Key {
  History history;
  std::map<std::string, History> values;
};

State state_named(std::string_view name) {
  if (name == "ok") return State::ok;
  if (name == "deprecated") return State::deprecated;
  return name == "ignored" ? State::ignored : State::fatal;
}

/// By scope, then by key in lower case.
const std::map<std::string, Key>& table(Scope scope) {
  static const auto scopes = [] {
    std::map<std::string, std::map<std::string, Key>, std::less<>> all;
    for (const auto& line : text::words(table_text, "\n")) {
      if (line.starts_with('#')) continue;
      const auto row = text::split(line, '\t');
      auto& key = all[row[0]][text::lower(row[1])];
      const bool whole_key = row[2] == "-";
      (whole_key ? key.history : key.values[text::lower(row[2])])
          .push_back({state_named(row[4]), whole_key ? row[1] : row[1] + "=" + row[2],
                      release_of(row[3]).value_or(SlurmVersion{}), row[5]});
    }
    return all;
  }();
  return scopes.find(name_of(scope))->second;
}

Support support_at(const History& history, SlurmVersion version) {
  const auto later = std::ranges::upper_bound(history, version, {}, &Support::since);
  if (later != history.begin()) return *std::prev(later);
  // What is first heard of when it is retired was fine before.
  return {later->state == State::ok ? State::not_yet : State::ok, later->subject, later->since};
}

/// Slurm also takes a plugin's name without its family: "cons_res" for "select/cons_res".
const History* find_value(const Key& key, const std::string& option) {
  const auto wanted = text::lower(option);
  for (const auto& [value, history] : key.values) {
    if (value == wanted || value.ends_with("/" + wanted)) return &history;
  }
  return nullptr;
}

}  // namespace

std::string_view name_of(Scope scope) {
  constexpr auto names = std::to_array<std::string_view>(
      {"slurm.conf", "node", "partition", "gres.conf", "cgroup.conf", "slurmdbd.conf",
       "topology.conf", "qos", "association"});
  return names.at(static_cast<std::size_t>(scope));
}

std::vector<Support> objections(Scope scope, const Setting& setting, SlurmVersion version) {
  const auto& keys = table(scope);
  const auto key = keys.find(text::lower(setting.key));
  if (key == keys.end()) return {{State::unknown, setting.key}};

  const auto whole = support_at(key->second.history, version);
  if (whole.stops_slurm()) return {whole};
  std::vector<Support> found;
  for (const auto& option : options_of(setting.value)) {
    if (const auto* history = find_value(key->second, option)) {
      if (auto part = support_at(*history, version); part.state != State::ok)
        found.push_back(std::move(part));
    }
  }
  if (found.empty() && whole.state != State::ok) found.push_back(whole);
  return found;
}

std::vector<std::string> keys_of(Scope scope) {
  std::vector<std::string> keys;
  for (const auto& [lower, key] : table(scope)) keys.push_back(key.history.front().subject);
  return keys;
}

std::string spelling_of(Scope scope, std::string_view key) {
  const auto& keys = table(scope);
  const auto found = keys.find(text::lower(key));
  return found == keys.end() ? std::string(key) : found->second.history.front().subject;
}

bool is_key(Scope scope, std::string_view key) { return table(scope).contains(text::lower(key)); }

}  // namespace cw::slurm
