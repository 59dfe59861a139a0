// Accounts, users and groups, and whether anyone can submit.
#include <unordered_map>

#include <fmt/core.h>

#include "check/rules.h"
#include "slurm/mechanism.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::check {
namespace {

/// Slurm reads a number as an id, and "all" as everything.
template <class T>
void check_names(Review& review, const std::vector<T>& items) {
  for (const auto& item : items) {
    if (text::whole_number(item.name) || text::equal_ignoring_case(item.name, "all")) {
      review.tolerate("bad-name", at(item) / key_itself,
                      fmt::format("Slurm would not read {} as a name", text::quote(item.name)),
                      "choose one with a letter in it, other than 'all'");
    }
  }
}

template <class T>
void check_ids(Review& review, const std::vector<T>& items, std::optional<int> T::* id,
               const char* key) {
  std::unordered_map<int, const T*> owners;
  for (const auto& item : items) {
    const auto number = item.*id;
    if (!number) continue;
    if (const auto [owner, is_new] = owners.emplace(*number, &item); !is_new) {
      review.report("duplicate-name", at(item) / key,
                    fmt::format("{} has {} {} too", text::quote(owner->second->name), key, *number),
                    "give each its own");
    }
  }
}

/// The database compares names without regard to case.
void check_user_case(Review& review) {
  std::unordered_map<std::string, const User*> seen;
  for (const auto& user : review.cluster.users) {
    if (const auto [other, is_new] = seen.emplace(text::lower(user.name), &user); !is_new) {
      review.report("duplicate-name", at(user) / key_itself,
                    fmt::format("to Slurm's database, {} is {}", text::quote(user.name),
                                text::quote(other->second->name)),
                    "rename one");
    }
  }
}

void check_lineage(Review& review, const Account& account) {
  const auto line = review.directory.lineage(account.name);
  if (line.size() <= slurm::Directory::deepest) return;
  const auto again = std::find(line.begin() + 1, line.end(), &account);
  if (again == line.end()) {
    if (std::ranges::count(line, line.back()) > 1) return;  // It only hangs from a circle.
    review.report("over-limit", at(account) / "parent",
                  fmt::format("accounts are nested more than {} deep", slurm::Directory::deepest),
                  "flatten the tree");
  } else if (*std::min_element(line.begin(), again) == &account) {
    std::vector<std::string> circle;
    std::transform(line.begin(), again + 1, std::back_inserter(circle),
                   [](const Account* each) { return each->name; });
    review.report("circular-reference", at(account) / "parent",
                  "an account is beneath itself: " + text::join(circle, " < "),
                  "remove one 'parent'");
  }
}

template <class T>
void check_default_qos(Review& review, const T& association, const User* user,
                       const std::string& account) {
  const auto& wanted = association.default_qos;
  if (wanted.empty() || (review.directory.qos(wanted) == nullptr && wanted != normal_qos)) return;
  if (contains(review.directory.usable_qos(user, account), wanted)) return;
  review.tolerate("default-does-not-fit", at(association) / "default_qos",
                  fmt::format("{} may not use its default QOS {}", text::quote(association.name),
                              text::quote(wanted)),
                  "add it to 'qos'");
}

void check_access(Review& review, const Partition& partition) {
  const auto& access = partition.access;
  const auto either = [&](const auto& allowed, const auto& denied, const char* key) {
    if (allowed.empty() || denied.empty()) return;
    review.tolerate("conflicting-keys", at(partition) / "access" / fmt::format("deny_{}", key),
                    fmt::format("Slurm ignores 'deny_{0}' beside '{0}'", key),
                    "keep one of the two lists");
  };
  either(access.accounts, access.deny_accounts, "accounts");
  either(access.qos, access.deny_qos, "qos");

  const auto& users = review.cluster.users;
  const auto admitted = [&](const User& user) {
    return review.directory.ticket(partition, user).has_value();
  };
  if (review.findings.any("dangling-name") || review.findings.full("no-access")) return;
  if (!users.empty() && slurm::enforces_accounting(review.cluster) &&
      std::ranges::none_of(users, admitted)) {
    review.report("no-access", at(partition) / "access",
                  fmt::format("no user has the account, group and QOS that {} asks for",
                              text::quote(partition.name)),
                  "give a user that access, or widen it");
  }
}

}  // namespace

void check_people(Review& review) {
  const auto& cluster = review.cluster;
  check_names(review, cluster.qos);
  check_names(review, cluster.accounts);
  check_names(review, cluster.users);
  check_names(review, cluster.groups);
  check_ids(review, cluster.users, &User::uid, "uid");
  check_ids(review, cluster.groups, &Group::gid, "gid");
  check_user_case(review);

  for (const auto& account : cluster.accounts) {
    check_lineage(review, account);
    check_default_qos(review, account, nullptr, account.name);
  }
  for (const auto& user : cluster.users) {
    for (const auto& account : user.accounts) {
      if (slurm::Directory::association(user, account) == &user)
        check_default_qos(review, user, &user, account);
    }
    if (user.accounts.empty()) {
      review.report("missing-key", at(user) / "accounts",
                    text::quote(user.name) + " has no account", "name at least one");
    }
  }
  for (const auto& partition : cluster.partitions) check_access(review, partition);

  // An adopted site's users are in its database, whether or not they were imported.
  if (cluster.users.empty() && slurm::enforces_accounting(cluster) && !cluster.slurm.is_adopted()) {
    const auto account = cluster.accounts.empty() ? std::string(slurm::fallback_account)
                                                  : cluster.accounts.front().name;
    review.report(
        "no-access", {"users"},
        "with accounts, QOS or limits, Slurm takes jobs only from users in its database, and the "
        "file has none",
        fmt::format("list them under 'users', or add each with 'sacctmgr add user NAME account={}'",
                    account));
  }
}

}  // namespace cw::check
