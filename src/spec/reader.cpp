#include "spec/reader.h"

#include <array>

#include <fmt/core.h>

#include "diag/suggest.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::spec {
namespace {

using Kind = yaml::Node::Kind;

std::optional<std::size_t> index_of(const Shape& record, std::string_view key) {
  const auto found = std::ranges::find(record.properties, key, &Property::key);
  if (found == record.properties.end()) return std::nullopt;
  return found - record.properties.begin();
}

/// What to do about a key that is no slip for one of `keys`. It may be Slurm's word for one.
std::string advice_on(const std::string& key, const std::vector<std::string>& keys) {
  constexpr auto slurms_words = std::to_array<std::pair<const char*, const char*>>(
      {{"access", "allowaccounts allowgroups allowqos denyaccounts denyqos"},
       {"billing", "tresbillingweights"},
       {"default_cpus_per_gpu", "defcpupergpu"},
       {"default_memory_per_cpu", "defmempercpu"},
       {"default_memory_per_gpu", "defmempergpu"},
       {"default_memory_per_node", "defmempernode"},
       {"limits", "grpjobs grptres maxjobs maxsubmitjobs maxtres maxtresperjob maxtresperuser"},
       {"max_memory_per_cpu", "maxmempercpu"},
       {"max_memory_per_node", "maxmempernode"},
       {"max_time", "maxwall"},
       {"memory", "realmemory"},
       {"priority", "priorityjobfactor"},
       {"share", "fairshare"},
       {"tier", "prioritytier"},
       {"when_preempted", "preemptmode"}});
  const auto word = text::replace_all(key, "_", "");
  for (const auto& [ours, theirs] : slurms_words) {
    if (contains(keys, ours) && contains(text::words(theirs), word))
      return fmt::format("that is Slurm's word; here it goes under '{}'", ours);
  }
  return "the keys here are " + text::join(keys, ", ");
}

std::string describe(const yaml::Node& node) {
  if (node.kind == Kind::scalar) return text::quote(node.text);
  return node.kind == Kind::sequence ? "a list" : "a mapping";
}

}  // namespace

std::string canonical_key(std::string_view key) {
  return text::join(text::words(text::lower(key), " -"), "_");
}

const yaml::Entry* find_entry(const yaml::Node& mapping, const std::string& key) {
  const auto written = [](const yaml::Entry& entry) -> const std::string& {
    return entry.key->text;
  };
  const auto declared = [](const yaml::Entry& entry) { return canonical_key(entry.key->text); };
  const auto& entries = mapping.entries;
  auto found = std::ranges::find(entries, key, written);
  if (found == entries.end()) found = std::ranges::find(entries, canonical_key(key), declared);
  return found == entries.end() ? nullptr : &*found;
}

std::vector<const yaml::Node*> elements(const yaml::Node& node) {
  return node.kind == Kind::sequence ? node.items : std::vector{&node};
}

void Reader::within(std::string key, const std::function<void()>& read) {
  path_.push_back(std::move(key));
  read();
  path_.pop_back();
}

void Reader::report(const yaml::Node& node, Mistake mistake) {
  faulty.insert(path_);
  diagnostics.add({std::move(mistake), path_, node.span});
}

void Reader::report_key(const yaml::Node& node, const std::string& key, Mistake mistake) {
  within(key, [&] { report(node, std::move(mistake)); });
}

void Reader::report_duplicate(const yaml::Node& key, const yaml::Node& earlier) {
  report_key(key, key_itself,
             {"duplicate-key",
              fmt::format("{} is already set on line {}", text::quote(key.text), earlier.span.line),
              "remove one, or join the two"});
}

bool Reader::has_faults_here() const {
  const auto first = faulty.lower_bound(path_);
  return first != faulty.end() && std::ranges::mismatch(path_, *first).in1 == path_.end();
}

bool Reader::has_fault_at(const std::string& key) const { return faulty.contains(path_ / key); }

std::string Reader::subject() const {
  return path_.empty() ? "the file" : text::quote(text::join(path_, "."));
}

std::optional<std::string> Reader::scalar(const yaml::Node& node, const Shape& shape) {
  if (node.kind == Kind::scalar) return std::string(text::trim(node.text));
  if (node.kind == Kind::null) {
    report(node, {"bad-value", subject() + " has no value",
                  fmt::format("give its value ({}), or remove the key", shape.title)});
  } else {
    report(node,
           {"bad-value",
            fmt::format("{} takes one value ({}), not {}", subject(), shape.title, describe(node)),
            "write a single value, in quotes if it starts with a bracket"});
  }
  return std::nullopt;
}

bool Reader::expect_mapping(const yaml::Node& node, const Shape& shape, std::size_t most) {
  if (node.entries.size() > most) {
    report(node, {"over-limit",
                  fmt::format("{} has more than {} entries", subject(),
                              text::grouped(static_cast<std::int64_t>(most))),
                  "merge entries that are alike"});
    return false;
  }
  if (node.kind == Kind::mapping || node.kind == Kind::null) return true;
  const auto example = shape.properties.empty() ? "name" : shape.properties.front().key;
  report(node,
         {"bad-value", fmt::format("{} takes keys and values, not {}", subject(), describe(node)),
          fmt::format("write lines of the form '{}: ...', with a space after the colon", example)});
  return false;
}

std::optional<std::size_t> Reader::guess(const yaml::Node& key, const Shape& record,
                                         const std::vector<const yaml::Entry*>& matched) {
  std::vector<std::string> keys;
  keys.reserve(record.properties.size());
  for (const auto& property : record.properties) keys.push_back(property.key);
  const auto meant =
      diagnostics.full("unknown-key") ? std::nullopt : nearest(canonical_key(key.text), keys);
  report_key(key, key_itself,
             {"unknown-key", fmt::format("{} is not a key of {}", text::quote(key.text), subject()),
              meant ? fmt::format("did you mean '{}'?", *meant)
                    : advice_on(canonical_key(key.text), keys)});
  const auto index = index_of(record, meant.value_or(""));
  return index && matched[*index] == nullptr ? index : std::nullopt;
}

std::vector<const yaml::Node*> Reader::match(const yaml::Node& mapping, const Shape& record) {
  std::vector<const yaml::Entry*> matched(record.properties.size());
  std::vector<const yaml::Entry*> strangers;
  for (const auto& entry : mapping.entries) {
    const auto index = index_of(record, canonical_key(entry.key->text));
    if (!index) {
      strangers.push_back(&entry);
    } else if (matched[*index] != nullptr) {
      report_duplicate(*entry.key, *matched[*index]->key);
    } else {
      matched[*index] = &entry;
    }
  }
  for (const auto* entry : strangers) {
    if (const auto index = guess(*entry->key, record, matched)) matched[*index] = entry;
  }

  std::vector<const yaml::Node*> values(matched.size());
  for (std::size_t i = 0; i < matched.size(); ++i) {
    const auto& property = record.properties[i];
    if (matched[i] != nullptr) {
      values[i] = matched[i]->value;
    } else if (property.required) {
      report_key(
          mapping, property.key,
          {"missing-key", fmt::format("{} has no '{}'", subject(), property.key),
           fmt::format("add '{}'. {}", property.key, text::replace_all(property.help, "`", "'"))});
    }
  }
  return values;
}

}  // namespace cw::spec
