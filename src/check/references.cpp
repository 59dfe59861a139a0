// Names that refer to nothing.
#include <unordered_set>

#include <fmt/core.h>

#include "check/rules.h"
#include "diag/suggest.h"
#include "hostlist/hostlist.h"
#include "slurm/mechanism.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::check {
namespace {

using Names = std::vector<std::string>;

/// The names that one section of the file declares.
class Declared {
 public:
  using Reporter = decltype(&Review::report);

  Declared(Review& review, std::string noun, std::string key, Names names,
           Reporter report = &Review::report)
      : review_(&review),
        report_(report),
        noun_(std::move(noun)),
        key_(std::move(key)),
        names_(std::move(names)),
        known_(names_.begin(), names_.end()) {}

  void expect(const std::string& name, KeyPath where) const {
    if (name.empty() || known_.contains(name)) return;
    auto fix = fmt::format("declare it under '{}'", key_);
    if (!names_.empty() && !review_->findings.full("dangling-name")) {
      fix = suggest(name, names_, fmt::format("use {}, or {}", text::series(names_, "or"), fix));
    }
    (review_->*report_)("dangling-name", std::move(where),
                        fmt::format("there is no {} named {}", noun_, text::quote(name)), fix);
  }

  void expect_each(const Names& names, const KeyPath& where) const {
    for (const auto& name : names) expect(name, where / name);
  }

 private:
  Review* review_;
  Reporter report_;
  std::string noun_;
  std::string key_;
  Names names_;
  std::unordered_set<std::string> known_;
};

Names including(Names names, std::string_view built_in) {
  if (!contains(names, built_in)) names.emplace_back(built_in);
  return names;
}

void check_partition_nodes(Review& review, const Partition& partition, const Declared& classes) {
  // An unread host list may have held the hosts that are now missing.
  const bool hosts_known = std::ranges::none_of(review.cluster.nodes,
                                                [](const NodeClass& n) { return n.hosts.empty(); });
  for (const auto& item : review.inventory.unresolved(partition)) {
    const auto where = at(partition) / "nodes" / item;
    // Slurm's own lists have no classes, so there a lone name is most likely a host.
    if (item.find('[') == std::string::npos && !review.cluster.slurm.is_adopted()) {
      classes.expect(item, where);
    } else if (hosts_known) {
      auto missing = hostlist::expand(item).value_or(Names{item});
      std::erase_if(missing, [&](const std::string& host) {
        return review.inventory.class_of(host) != nullptr;
      });
      review.report("dangling-name", where,
                    "no node class has " + text::quote(hostlist::fold(missing)),
                    "correct the range, or add the hosts to a class");
    }
  }
}

void check_access_groups(Review& review, const Partition& partition, const Declared& groups) {
  const auto where = at(partition) / "access" / "groups";
  if (!review.cluster.groups.empty() || !review.cluster.accounts.empty()) {
    groups.expect_each(partition.access.groups, where);
    return;
  }
  for (const auto& name : partition.access.groups) {
    review.report("undeclared-group", where / name,
                  text::quote(name) + " is not declared, and is taken for a Unix group",
                  fmt::format("if that is right, add 'groups: {{{}: {{}}}}'", name));
  }
}

void check_memberships(Review& review, const User& user, const Declared& qos,
                       const Declared& partitions) {
  for (std::size_t i = 0; i < user.associations.size(); ++i) {
    const auto& each = user.associations[i];
    const auto where = at(user) / "associations" / std::to_string(i);
    qos.expect_each(each.qos, where / "qos");
    qos.expect(each.default_qos, where / "default_qos");
    partitions.expect(each.partition, where / "partition");
    if (each.account.empty() || contains(user.accounts, each.account)) continue;
    review.report("dangling-name", where / "account",
                  fmt::format("{} is not among the user's accounts", text::quote(each.account)),
                  "add it to 'accounts'");
  }
}

void check_node_sets(Review& review) {
  for (const auto& set : review.cluster.node_sets) {
    for (const auto& item : set.nodes) {
      const auto hosts = hostlist::expand(item).value_or(Names{item});
      const auto known = [&](const std::string& host) {
        return review.inventory.class_of(host) != nullptr;
      };
      if (item == "all" || item == "ALL" || review.inventory.class_named(item) != nullptr ||
          std::ranges::all_of(hosts, known))
        continue;
      review.report("dangling-name", {"node_sets", set.name, "nodes", item},
                    text::quote(item) + " is neither a node class nor only hosts of one",
                    "correct it, or add the hosts to a class");
    }
  }
}

void check_network_names(Review& review) {
  const Declared networks(review, "network", "networks", names_of(review.cluster.networks));
  for (const auto& placed : host_groups(review.cluster)) {
    for (const auto& link : placed.group->links)
      networks.expect(link.name, placed.path / "links" / link.name / key_itself);
    for (const auto& first : placed.group->addresses) {
      networks.expect(first.name, placed.path / "addresses" / first.name / key_itself);
    }
  }
}

Declared classes_of(Review& review) {
  return {review, "node class", "nodes", names_of(review.cluster.nodes)};
}

Declared partitions_of(Review& review, Declared::Reporter report = &Review::report) {
  return {review, "partition", "partitions", names_of(review.cluster.partitions), report};
}

Declared qos_of(Review& review, Declared::Reporter report = &Review::report) {
  return {review, "QOS", "qos", including(names_of(review.cluster.qos), normal_qos), report};
}

Declared accounts_of(Review& review, Declared::Reporter report = &Review::report) {
  return {review, "account", "accounts", including(names_of(review.cluster.accounts), "root"),
          report};
}

/// Slurm only logs a name in an access list that its database lacks; but a QOS, only until 25.11.
void check_access_lists(Review& review) {
  const auto& cluster = review.cluster;
  const bool strict = cluster.slurm.version >= SlurmVersion{25, 11};
  const auto qos = qos_of(review, strict ? &Review::report : &Review::tolerate);
  const auto accounts = accounts_of(review, &Review::tolerate);
  auto names = names_of(cluster.groups);
  const Declared groups(review, "group", "groups", names);
  std::ranges::copy(names_of(cluster.accounts), std::back_inserter(names));
  const Declared gates(review, "group or account", "groups", names);

  for (const auto& partition : cluster.partitions) {
    const auto& access = partition.access;
    const auto where = at(partition) / "access";
    // A bare name that is nobody's has been read as a group, but may be a slip for an account.
    const bool misplaced = std::ranges::any_of(access.groups, [&](const std::string& name) {
      return review.directory.account(name) != nullptr;
    });
    check_access_groups(review, partition, misplaced ? groups : gates);
    accounts.expect_each(access.accounts, where / "accounts");
    accounts.expect_each(access.deny_accounts, where / "deny_accounts");
    qos.expect_each(access.qos, where / "qos");
    qos.expect_each(access.deny_qos, where / "deny_qos");
  }
}

void check_queue_names(Review& review) {
  const auto classes = classes_of(review);
  const auto partitions = partitions_of(review);
  const auto alternates = partitions_of(review, &Review::tolerate);
  const auto qos = qos_of(review);
  for (const auto& partition : review.cluster.partitions) {
    const auto here = at(partition);
    if (!review.cluster.nodes.empty()) check_partition_nodes(review, partition, classes);
    partitions.expect_each(partition.preempted_by, here / "preempted_by");
    qos.expect(text::lower(value_of(partition.settings, "QOS").value_or("")),
               here / "settings" / "QOS");
    if (!slurm::limits_of(partition).any()) qos.expect(partition.qos, here / "qos");
    alternates.expect(value_of(partition.settings, "Alternate").value_or(""),
                      here / "settings" / "Alternate");
  }
  for (const auto& each : review.cluster.qos)
    qos.expect_each(each.preempted_by, at(each) / "preempted_by");
}

void check_people_names(Review& review) {
  const auto& cluster = review.cluster;
  const auto qos = qos_of(review);
  const auto accounts = accounts_of(review);
  const auto partitions = partitions_of(review, &Review::tolerate);
  const Declared users(review, "user", "users", including(names_of(cluster.users), "root"));
  const auto check_association = [&](const auto& association) {
    qos.expect_each(association.qos, at(association) / "qos");
    if (!contains(association.qos, association.default_qos))
      qos.expect(association.default_qos, at(association) / "default_qos");
  };
  for (const auto& account : cluster.accounts) {
    check_association(account);
    accounts.expect(account.parent, at(account) / "parent");
    users.expect_each(account.coordinators, at(account) / "coordinators");
  }
  for (const auto& user : cluster.users) {
    check_association(user);
    accounts.expect_each(user.accounts, at(user) / "accounts");
    check_memberships(review, user, qos, partitions);
  }
  for (const auto& group : cluster.groups) users.expect_each(group.members, at(group) / "members");
}

void check_published_names(Review& review) {
  const auto classes = classes_of(review);
  const auto partitions = partitions_of(review);
  for (const auto& claims : review.cluster.published.nodes)
    classes.expect(claims.name, {"published", "nodes", claims.name, key_itself});
  for (const auto& claims : review.cluster.published.partitions)
    partitions.expect(claims.name, {"published", "partitions", claims.name, key_itself});
}

}  // namespace

void check_references(Review& review) {
  check_queue_names(review);
  check_access_lists(review);
  check_people_names(review);
  check_published_names(review);
  check_node_sets(review);
  check_network_names(review);
}

}  // namespace cw::check
