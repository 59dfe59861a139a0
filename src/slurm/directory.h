#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "model/cluster.h"

namespace cw::slurm {

/// What a job is submitted under.
struct Ticket {
  std::string user;
  std::string account;
  std::string qos;
};

/// The cluster's accounts, users and groups, and Slurm's rules of inheritance and access over
/// them. It points into the cluster, which must outlive it.
class Directory {
 public:
  static constexpr std::size_t deepest = 32;

  explicit Directory(const Cluster& cluster);

  [[nodiscard]] const Cluster& cluster() const { return *cluster_; }
  [[nodiscard]] const Account* account(std::string_view name) const;
  [[nodiscard]] const User* user(std::string_view name) const;
  [[nodiscard]] const Group* group(std::string_view name) const;
  [[nodiscard]] const Qos* qos(std::string_view name) const;

  /// The account and those above it, nearest first. A cycle ends it one past `deepest`.
  [[nodiscard]] std::vector<const Account*> lineage(std::string_view name) const;

  /// The named accounts and all beneath them, in file order.
  [[nodiscard]] std::vector<std::string> with_descendants(
      const std::vector<std::string>& names) const;

  /// The user's association for a job in that account and partition: the one for that partition, or
  /// else the one for all. Null if there is neither. With no partition given, any will do.
  [[nodiscard]] static const Association* association(const User& user, std::string_view account,
                                                      std::string_view partition = {});

  /// The user's association with the account, then the account's lineage: the order in which Slurm
  /// looks for a value to inherit. `user` may be null.
  [[nodiscard]] std::vector<const Association*> chain(const User* user, std::string_view account,
                                                      std::string_view partition = {}) const;

  /// The QOS that the user may use in the account, the default first. `user` may be null.
  [[nodiscard]] std::vector<std::string> usable_qos(const User* user, std::string_view account,
                                                    std::string_view partition = {}) const;

  [[nodiscard]] bool admits_account(const Partition& partition, std::string_view name) const;
  [[nodiscard]] static bool admits_qos(const Partition& partition, std::string_view name);

  /// A group that lists no members is kept by a directory, and may hold anyone.
  [[nodiscard]] bool may_admit_user(const Partition& partition, std::string_view name) const;

  /// How the user can submit to the partition, preferring their defaults; nothing if they cannot.
  [[nodiscard]] std::optional<Ticket> ticket(const Partition& partition, const User& user) const;

 private:
  template <class T>
  using Index = std::unordered_map<std::string_view, const T*>;

  [[nodiscard]] bool is_under(std::string_view name, const std::vector<std::string>& tops) const;

  const Cluster* cluster_;
  Index<Account> accounts_;
  Index<User> users_;
  Index<Group> groups_;
  Index<Qos> qos_;
  std::unordered_map<std::string_view, std::unordered_set<std::string_view>> members_;
};

}  // namespace cw::slurm
