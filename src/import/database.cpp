#include "import/database.h"

#include <unordered_map>

#include "import/site.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::import {
namespace {

using Action = Option::Action;
using Names = std::vector<std::string>;
using slurm::Scope;

/// A full name, with "=resource" if the spellings after it name one resource. Where an abbreviation
/// fits several, the first is meant.
// clang-format off
constexpr auto common_spellings = std::to_array<std::string_view>({
    "Name Names", "Account Accounts Acct", "User Users", "Cluster Clusters", "Partition Partitions",
    "Parent ParentName ParName", "Description Descr", "Organization Org", "AdminLevel Admin",
    "DefaultAccount DefAcct", "DefaultQOS DefQOS", "QOS QosLevel", "Fairshare Share Shares",
    "Coordinators Coordinator CoordAccounts", "WCKeys WCKey", "DefaultWCKey DefWCKey", "Comment",
    "Priority", "Flags", "GraceTime", "Preempt", "PreemptMode", "PreemptExemptTime", "LimitFactor",
    "UsageFactor", "UsageThreshold UsageThres", "MinPrioThreshold MinPrioThres",
    "GrpJobs", "GrpJobsAccrue", "GrpSubmitJobs GrpSubmit", "GrpWall",
    "GrpTRES", "GrpTRESMins", "GrpTRESRunMins",
    "MaxWall MaxWallDuration MaxWallDurationPerJob MaxWallPerJob",
    "MaxTRESPerJob MaxTRES MaxTRESPJ", "MaxTRESPerNode MaxTRESPN",
    "MaxTRESPerUser MaxTRESPU", "MaxTRESPerAccount MaxTRESPA MaxTRESPerAcct",
    "MaxTRESMinsPerJob MaxTRESMins MaxTRESMinsPJ", "MinTRESPerJob MinTRES",
    "MaxTRESRunMinsPerUser MaxTRESRunMinsPU", "MaxTRESRunMinsPerAccount MaxTRESRunMinsPA",
    "GrpTRES=cpu GrpCPUs", "GrpTRES=node GrpNodes", "GrpTRES=mem GrpMemory GrpMem",
    "GrpTRESMins=cpu GrpCPUMins", "GrpTRESRunMins=cpu GrpCPURunMins",
    "MaxTRESPerJob=cpu MaxCPUs MaxCPUsPerJob", "MaxTRESPerJob=node MaxNodes MaxNodesPerJob",
    "MaxTRESMinsPerJob=cpu MaxCPUMins MaxCPUMinsPerJob", "MinTRESPerJob=cpu MinCPUs MinCPUsPerJob",
    "MaxTRESPerUser=cpu MaxCPUsPerUser MaxCPUsPU", "MaxTRESPerUser=node MaxNodesPerUser MaxNodesPU",
});
constexpr auto qos_spellings = std::to_array<std::string_view>({
    "MaxJobsPerUser MaxJobs MaxJobsPU", "MaxJobsPerAccount MaxJobsPA MaxJobsPerAcct",
    "MaxSubmitJobsPerUser MaxSubmit MaxSubmitJobs MaxSubmitPU MaxSubmitJobsPU",
    "MaxSubmitJobsPerAccount MaxSubmitPA MaxSubmitJobsPA MaxSubmitJobsPerAcct",
    "MaxJobsAccruePerUser MaxJobsAccruePU", "MaxJobsAccruePerAccount MaxJobsAccruePA",
});
constexpr auto association_spellings = std::to_array<std::string_view>({
    "MaxJobs", "MaxJobsAccrue", "MaxSubmitJobs MaxSubmit",
});
// clang-format on

using Dictionary = std::unordered_map<std::string, std::string>;

Dictionary dictionary_of(std::vector<std::string_view> rows) {
  constexpr std::size_t shortest = 3;
  rows.insert(rows.begin(), common_spellings.begin(), common_spellings.end());
  Dictionary whole;
  Dictionary abbreviated;
  for (const auto row : rows) {
    const auto spellings = text::words(row);
    for (const auto& spelling : spellings) {
      whole.emplace(text::lower(spelling), spellings.front());
      for (auto length = shortest; length < spelling.size(); ++length)
        abbreviated.emplace(text::lower(spelling.substr(0, length)), spellings.front());
    }
  }
  whole.merge(abbreviated);
  return whole;
}

void change_resources(const std::string& value, Names& items) {
  for (const auto& item : text::words(value, ", ")) {
    const auto equals = std::min(item.find('='), item.size());
    const auto name = text::lower(item.substr(0, equals));
    std::erase_if(items, [&](const std::string& each) { return each.starts_with(name + "="); });
    if (!item.ends_with("=-1")) items.push_back(name + item.substr(equals));
  }
  std::ranges::sort(items);
}

void change_list(const Option& option, Names& items) {
  const auto is_change = [](const std::string& item) {
    return item.starts_with('+') || item.starts_with('-');
  };
  const bool keeps_case = option.key == "Flags" || option.key == "Coordinators";
  const auto given = text::words(keeps_case ? option.value : text::lower(option.value), ", ");
  if (option.action == Action::set && std::ranges::none_of(given, is_change)) items.clear();
  const bool inherits = option.key == "QOS" && std::ranges::all_of(items, is_change);
  for (const auto& item : given) {
    const auto name = item.substr(is_change(item) ? 1 : 0);
    const bool removes = option.action == Action::remove || item.starts_with('-');
    std::erase_if(items, [&](const std::string& each) {
      return text::equal_ignoring_case(each.substr(is_change(each) ? 1 : 0), name);
    });
    if (inherits && (option.action != Action::set || is_change(item))) {
      items.push_back((removes ? "-" : "+") + name);
    } else if (!removes) {
      items.push_back(name);
    }
  }
}

/// Applies the options that `keys` lists to `own`, and returns the others.
std::vector<Option> apply_own(std::vector<Option> options, const Names& keys, Settings& own) {
  std::erase_if(options, [&](const Option& option) {
    if (contains(keys, option.key)) apply(option, own);
    return contains(keys, option.key);
  });
  return options;
}

/// sacctmgr finds a user in any letter case, so a list of them is spelt as their own records are.
std::string respelt(const std::string& list, const std::map<std::string, Settings>& users) {
  auto names = text::words(list, ", ");
  for (auto& name : names) {
    if (users.contains(name)) continue;
    const auto user = std::ranges::find_if(
        users, [&](const auto& each) { return text::equal_ignoring_case(each.first, name); });
    if (user != users.end()) name = user->first;
  }
  return text::join(names, ",");
}

const Names& user_keys() {
  static const Names keys{"DefaultAccount", "AdminLevel", "Coordinators", "WCKeys", "DefaultWCKey"};
  return keys;
}

}  // namespace

std::optional<Option> read_option(std::string_view word) {
  const auto equals = word.find('=');
  if (equals == std::string_view::npos || equals == 0) return std::nullopt;
  Option option{std::string(word.substr(0, equals)), std::string(word.substr(equals + 1))};
  if (option.key.ends_with('+')) option.action = Action::add;
  if (option.key.ends_with('-')) option.action = Action::remove;
  if (option.action != Action::set) option.key.pop_back();
  auto& value = option.value;
  if (value.size() > 1 && value.front() == value.back() &&
      (value.front() == '"' || value.front() == '\''))
    value = value.substr(1, value.size() - 2);
  return option;
}

Option in_full(Scope scope, Option option) {
  static const auto for_qos = dictionary_of({qos_spellings.begin(), qos_spellings.end()});
  static const auto for_associations =
      dictionary_of({association_spellings.begin(), association_spellings.end()});
  const auto& dictionary = scope == Scope::qos ? for_qos : for_associations;
  const auto found = dictionary.find(text::lower(text::trim(option.key)));
  if (found == dictionary.end()) return option;
  const auto parts = text::split(found->second, '=');
  option.key = parts.front();
  if (parts.size() > 1 && !option.value.empty()) option.value = parts.back() + "=" + option.value;
  return option;
}

void apply(const Option& option, Settings& settings) {
  auto items = text::words(value_of(settings, option.key).value_or(""), ",");
  if (option.value == "-1" || (option.value.empty() && option.action == Action::set)) {
    items.clear();
  } else if (option.key.find("TRES") != std::string::npos) {
    change_resources(option.value, items);
  } else if (contains({"QOS", "Preempt", "Flags", "Coordinators"}, option.key)) {
    change_list(option, items);
  } else {
    items = {option.value};
  }
  assign(settings, {option.key, text::join(items, ",")});
  std::erase_if(settings, [](const Setting& setting) { return setting.value.empty(); });
}

void Database::set_qos(const std::string& name, const std::vector<Option>& options) {
  auto& settings = qos[text::lower(name)];
  for (const auto& option : options) apply(option, settings);
}

void Database::set_account(const std::string& name, std::vector<Option> options) {
  for (auto& option : options) {
    if (option.key == "Coordinators") option.value = respelt(option.value, users);
  }
  const auto account = text::lower(name);
  auto& settings = associations[{account}];
  for (const auto& option :
       apply_own(std::move(options), {"Parent", "Description", "Organization", "Coordinators"},
                 accounts[account]))
    apply(option, settings);
}

void Database::set_user(const std::string& name, const std::vector<Option>& options) {
  apply_own(options, user_keys(), users[name]);
  if (std::ranges::count(options, "DefaultAccount", &Option::key) > 0) unknown_defaults.erase(name);
}

void Database::set_association(const AssociationKey& key, const std::vector<Option>& options) {
  const auto account = text::lower(key.account);
  auto& user = users[key.user];
  accounts.try_emplace(account);
  // A user's first account is the default until another is named.
  if (!value_of(user, "DefaultAccount")) user.push_back({"DefaultAccount", account});
  auto& settings = associations[{account, key.user, key.partition}];
  set_user(key.user, options);
  for (const auto& option : options) {
    if (!contains(user_keys(), option.key)) apply(option, settings);
  }
}

void Database::delete_qos(const std::string& name) {
  const auto strike = [&](Settings& settings, const char* key) {
    auto items = text::words(value_of(settings, key).value_or(""), ",");
    const auto names_it = [&](const std::string& item) {
      return contains({name, "+" + name, "-" + name}, text::lower(item));
    };
    if (std::erase_if(items, names_it) > 0) apply({key, "-1"}, settings);
    if (!items.empty()) assign(settings, {key, text::join(items, ",")});
  };
  qos.erase(name);
  for (auto& [other, settings] : qos) strike(settings, "Preempt");
  for (auto& [key, settings] : associations) strike(settings, "QOS");
}

void Database::delete_account(const std::string& name) {
  accounts.erase(name);
  std::vector<AssociationKey> keys;
  for (const auto& [key, settings] : associations) {
    if (key.account == name) keys.push_back(key);
  }
  for (const auto& key : keys) delete_association(key);
}

void Database::delete_association(const AssociationKey& key) {
  associations.erase(key);
  const auto next = associations.lower_bound({.user = key.user});
  if (next == associations.end() || next->first.user != key.user) users.erase(key.user);
}

std::string choose_cluster(const std::set<std::string>& named, const Database& database,
                           const Source& source, Notes& notes) {
  if (named.empty() || named.contains(database.cluster)) return database.cluster;
  const auto message =
      fmt::format("this describes {}, and the cluster is {}",
                  text::series({named.begin(), named.end()}), text::quote(database.cluster));
  if (named.size() > 1) {
    notes.add("unreadable-input", {source.path}, message, "give the accounts of one cluster");
  } else {
    notes.add("import-assumption", {source.path}, message + "; they are taken to be the same",
              "check that it is the right file");
  }
  return *named.begin();
}

}  // namespace cw::import
