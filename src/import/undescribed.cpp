#include <set>

#include "import/lift.h"
#include "slurm/mechanism.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::import {
namespace {

using Names = std::vector<std::string>;
using NameSet = std::set<std::string>;

void add_all(NameSet& set, const Names& names) { set.insert(names.begin(), names.end()); }

/// Those that the database itself refers to exist for certain.
NameSet qos_named_in_database(const Cluster& cluster) {
  NameSet names;
  const auto add = [&](const Association& association) {
    add_all(names, association.qos);
    names.insert(association.default_qos);
  };
  std::ranges::for_each(cluster.accounts, add);
  for (const auto& user : cluster.users) {
    add(user);
    std::ranges::for_each(user.associations, add);
  }
  for (const auto& qos : cluster.qos)
    add_all(names, text::words(value_of(qos.settings, "Preempt").value_or(""), ","));
  return names;
}

/// Returns the names that were new.
template <class T>
Names declare(NameSet names, std::vector<T>& items, const T& blank = {}) {
  for (const auto& item : items) names.erase(item.name);
  names.erase("");
  names.erase("all");
  for (const auto& name : names) items.emplace_back(blank).name = name;
  std::ranges::sort(items, {}, &T::name);
  return {names.begin(), names.end()};
}

}  // namespace

void declare_undescribed(const Database& database, Cluster& cluster, Notes& notes) {
  auto qos = qos_named_in_database(cluster);
  NameSet accounts;
  NameSet groups;
  for (const auto& account : cluster.accounts) accounts.insert(account.parent);
  // Where the input lists all of a kind, any other name is a mistake, and is left for `check`.
  const bool lists_accounts = !cluster.accounts.empty();
  for (const auto& partition : cluster.partitions) {
    const auto& access = partition.access;
    add_all(groups, access.groups);
    for (const auto* list : {&access.accounts, &access.deny_accounts})
      add_all(accounts, lists_accounts ? Names{} : *list);
    for (const auto& list : {access.qos, access.deny_qos, Names{partition.qos}})
      add_all(qos, database.lists_qos ? Names{} : list);
  }
  accounts.erase("root");
  declare(groups, cluster.groups);

  const auto mention = [&](Names names, const char* kind, const char* command) {
    std::erase(names, normal_qos);
    if (names.empty() || !slurm::uses_database(cluster)) return;
    notes.add("import-assumption", {},
              fmt::format("nothing describes the {} {}, so the file gives no limits there", kind,
                          text::series(names)),
              fmt::format("import again with the output of '{}' after --accounts", command));
  };
  mention(declare(qos, cluster.qos), "QOS", "sacctmgr -P show qos");
  mention(declare(accounts, cluster.accounts, Account{.parent = "root"}), "accounts",
          "sacctmgr dump");
}

}  // namespace cw::import
