#include "slurm/directory.h"

#include "diag/limits/descriptions.h"
#include "text/text.h"

namespace cw::slurm {

static_assert(Directory::deepest == limits::cluster_file::account_depth);

namespace {

template <class T>
std::unordered_map<std::string_view, const T*> index_of(const std::vector<T>& items) {
  std::unordered_map<std::string_view, const T*> index;
  for (const auto& item : items) index.emplace(item.name, &item);
  return index;
}

template <class T>
const T* look_up(const std::unordered_map<std::string_view, const T*>& index,
                 std::string_view name) {
  const auto found = index.find(name);
  return found == index.end() ? nullptr : found->second;
}

}  // namespace

Directory::Directory(const Cluster& cluster)
    : cluster_(&cluster),
      accounts_(index_of(cluster.accounts)),
      users_(index_of(cluster.users)),
      groups_(index_of(cluster.groups)),
      qos_(index_of(cluster.qos)) {
  for (const auto& each : cluster.groups) {
    if (!each.members.empty()) members_[each.name].insert(each.members.begin(), each.members.end());
  }
}

const Account* Directory::account(std::string_view name) const { return look_up(accounts_, name); }
const User* Directory::user(std::string_view name) const { return look_up(users_, name); }
const Group* Directory::group(std::string_view name) const { return look_up(groups_, name); }
const Qos* Directory::qos(std::string_view name) const { return look_up(qos_, name); }

std::vector<const Account*> Directory::lineage(std::string_view name) const {
  std::vector<const Account*> line;
  for (const auto* next = account(name); next != nullptr && line.size() <= deepest;) {
    line.push_back(next);
    next = next->name == "root" ? nullptr : account(next->parent);
  }
  return line;
}

bool Directory::is_under(std::string_view name, const std::vector<std::string>& tops) const {
  return contains(tops, name) || std::ranges::any_of(lineage(name), [&](const Account* each) {
           return contains(tops, each->parent);
         });
}

std::vector<std::string> Directory::with_descendants(const std::vector<std::string>& names) const {
  std::vector<std::string> result;
  if (contains(names, "root") && account("root") == nullptr) result.emplace_back("root");
  for (const auto& each : cluster_->accounts) {
    if (is_under(each.name, names)) result.push_back(each.name);
  }
  return result;
}

const Association* Directory::association(const User& user, std::string_view account,
                                          std::string_view partition) {
  const Association* general = nullptr;
  const Association* elsewhere = nullptr;
  for (const auto& each : user.associations) {
    if (each.account != account) continue;
    if (text::equal_ignoring_case(each.partition, partition)) return &each;
    (each.partition.empty() ? general : elsewhere) = &each;
  }
  if (general != nullptr) return general;
  if (elsewhere == nullptr) return &user;
  return partition.empty() ? elsewhere : nullptr;
}

std::vector<const Association*> Directory::chain(const User* user, std::string_view account,
                                                 std::string_view partition) const {
  const auto line = lineage(account);
  std::vector<const Association*> associations(line.begin(), line.end());
  if (const auto* own = user == nullptr ? nullptr : association(*user, account, partition))
    associations.insert(associations.begin(), own);
  return associations;
}

std::vector<std::string> Directory::usable_qos(const User* user, std::string_view account,
                                               std::string_view partition) const {
  std::vector<std::string> usable;
  std::string preferred;
  for (const auto* each : chain(user, account, partition)) {
    if (usable.empty()) usable = each->qos;
    if (preferred.empty()) preferred = each->default_qos;
  }
  if (preferred.empty()) preferred = normal_qos;
  if (usable.empty()) usable.emplace_back(normal_qos);
  std::ranges::stable_partition(usable, [&](const std::string& name) { return name == preferred; });
  return usable;
}

bool Directory::admits_account(const Partition& partition, std::string_view name) const {
  const auto& access = partition.access;
  // Before 23.02 Slurm matched only the accounts that are named, and an adopted site's lists are
  // written as they stand.
  const bool literal =
      cluster_->slurm.is_adopted() && cluster_->slurm.version < SlurmVersion{23, 2};
  const auto listed = [&](const std::vector<std::string>& list) {
    return literal ? contains(list, name) : is_under(name, list);
  };
  return access.accounts.empty() ? !listed(access.deny_accounts) : listed(access.accounts);
}

bool Directory::admits_qos(const Partition& partition, std::string_view name) {
  const auto& access = partition.access;
  return access.qos.empty() ? !contains(access.deny_qos, name) : contains(access.qos, name);
}

bool Directory::may_admit_user(const Partition& partition, std::string_view name) const {
  const auto& groups = partition.access.groups;
  return groups.empty() || std::ranges::any_of(groups, [&](const std::string& each) {
           const auto members = members_.find(each);
           return members == members_.end() || members->second.contains(name);
         });
}

std::optional<Ticket> Directory::ticket(const Partition& partition, const User& user) const {
  if (!may_admit_user(partition, user.name)) return std::nullopt;
  for (const auto& charged : user.accounts) {
    if (!admits_account(partition, charged) ||
        association(user, charged, partition.name) == nullptr)
      continue;
    for (const auto& service : usable_qos(&user, charged, partition.name)) {
      if (admits_qos(partition, service)) return Ticket{user.name, charged, service};
    }
  }
  return std::nullopt;
}

}  // namespace cw::slurm
