// The database's QOS, accounts and users.
#include "import/lift.h"
#include "import/quotas.h"
#include "slurm/directory.h"
#include "slurm/syntax.h"
#include "spec/values.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::import {
namespace {

using Names = std::vector<std::string>;
using slurm::Scope;

/// Slurm's own description of a thing is its name.
std::string take_prose(Remainder& settings, const char* key,
                       std::initializer_list<std::string_view> defaults) {
  settings.take_if(key, defaults);
  return text::join(text::words(settings.take(key).value_or("")), " ");
}

void take_deny_flag(Remainder& settings, Qos& qos) {
  auto flags = text::words(settings.take("Flags").value_or(""), ",");
  if (std::erase_if(flags, [](const std::string& flag) {
        return text::equal_ignoring_case(flag, "DenyOnLimit");
      }) > 0)
    qos.over_limit = OverLimit::reject;
  if (!flags.empty()) settings.put("Flags", text::join(flags, ","));
}

Qos qos_of(const std::string& name, Remainder settings) {
  Qos qos;
  qos.name = name;
  qos.description = take_prose(settings, "Description", {name, "Normal QOS default"});
  settings.take_if("Priority", {"0"});
  settings.take_if("PreemptMode", {"cluster"});
  qos.priority = settings.take_number("Priority", 0, 1'000'000'000);
  qos.max_time = settings.take_time("MaxWall").value_or(Duration::unlimited());
  qos.limits = take_limits(settings, Scope::qos);
  take_deny_flag(settings, qos);
  if (const auto factor = parse_number(settings.peek("UsageFactor").value_or(""))) {
    settings.take("UsageFactor");
    if (*factor != 1) qos.usage_factor = *factor;
  }
  // sacctmgr shows a grace time as a time, and takes it only in seconds.
  if (settings.peek("GraceTime").value_or("").find(':') != std::string::npos) {
    if (const auto time = settings.take("GraceTime", slurm::read_time))
      settings.put("GraceTime", std::to_string(time->seconds));
  }
  settings.take_if("GraceTime", {"0"});
  qos.settings = settings.rest();
  return qos;
}

/// Works out what each association says beyond what it inherits. `sacctmgr show` repeats inherited
/// values at every level, and a dump gives QOS as changes to the inherited list.
class Inheritance {
 public:
  explicit Inheritance(const Database& database) : database_(&database) {}

  [[nodiscard]] std::string parent_of(const std::string& account) const {
    const auto found = database_->accounts.find(account);
    return text::lower(found == database_->accounts.end()
                           ? "root"
                           : value_of(found->second, "Parent").value_or("root"));
  }

  Settings own(const AssociationKey& key, std::size_t depth = 0) {
    const auto found = database_->associations.find(key);
    if (found == database_->associations.end()) return {};
    const auto inherited = inherited_by(key, depth);
    Remainder settings(found->second);
    if (const auto list = settings.peek("QOS"))
      settings.put("QOS", resolved(*list, value_of(inherited, "QOS").value_or("")));
    for (const auto& [name, value] : inherited) settings.take_if(name, {value});
    settings.take_if("Fairshare", {"1"});
    return settings.rest();
  }

 private:
  Settings inherited_by(const AssociationKey& key, std::size_t depth) {
    const bool is_top =
        key.user.empty() && (key.account == "root" || depth > slurm::Directory::deepest);
    if (is_top) return {{"QOS", std::string(normal_qos)}};
    const auto account = key.user.empty() ? parent_of(key.account) : key.account;
    if (const auto known = handed_down_.find(account); known != handed_down_.end())
      return known->second;
    auto settings = inherited_by({account}, depth + 1);
    for (auto& setting : own({account}, depth + 1)) {
      if (!setting.key.starts_with("Grp") && setting.key != "Fairshare" && setting.key != "Comment")
        assign(settings, std::move(setting));
    }
    return handed_down_[account] = settings;
  }

  static std::string resolved(const std::string& list, const std::string& inherited) {
    Settings settings{{"QOS", inherited}};
    apply({"QOS", list}, settings);
    auto names = text::words(value_of(settings, "QOS").value_or(""), ",");
    std::ranges::sort(names);
    return text::join(names, ",");
  }

  const Database* database_;
  std::map<std::string, Settings> handed_down_;
};

void lift_association(Remainder settings, Association& association) {
  // A dump may have this number for "parent".
  association.shares_with_parent = settings.take_if("Fairshare", {"parent", "2147483647"});
  association.share = settings.take_number("Fairshare", 0, 1'000'000'000);
  association.qos = settings.take_list("QOS", spec::is_name);
  association.default_qos = text::lower(settings.take("DefaultQOS").value_or(""));
  association.max_time = settings.take_time("MaxWall").value_or(Duration::unlimited());
  association.limits = take_limits(settings, Scope::association);
  association.settings = settings.rest();
}

void lift_accounts(const Database& database, Inheritance& inheritance, Cluster& cluster) {
  std::map<std::string, std::set<std::string>> coordinators;
  for (const auto& [user, record] : database.users) {
    for (const auto& account : text::words(value_of(record, "Coordinators").value_or(""), ","))
      coordinators[text::lower(account)].insert(user);
  }
  for (const auto& [name, record] : database.accounts) {
    Remainder about(record);
    Account account;
    account.name = name;
    account.parent = inheritance.parent_of(name);
    account.description = take_prose(about, "Description", {name, "default root account"});
    account.organization =
        take_prose(about, "Organization", {account.parent == "root" ? name : account.parent});
    auto& managers = coordinators[name];
    for (const auto& user : text::words(about.peek("Coordinators").value_or(""), ","))
      managers.insert(user);
    account.coordinators.assign(managers.begin(), managers.end());
    const auto own = inheritance.own({name});
    lift_association(Remainder(own), account);
    if (name != "root" || !own.empty() || !managers.empty())
      cluster.accounts.push_back(std::move(account));
  }
}

AdminLevel admin_level(const Settings& record) {
  const auto level = text::lower(value_of(record, "AdminLevel").value_or("none"));
  if (level.starts_with("oper")) return AdminLevel::is_operator;
  return level.starts_with("admin") || level.starts_with("super") ? AdminLevel::administrator
                                                                  : AdminLevel::none;
}

using Associations = std::vector<std::pair<AssociationKey, Settings>>;

/// Values that all of a user's associations share are the user's. Otherwise each has its own.
void lift_memberships(const Associations& all, User& user) {
  const auto is_like_first = [&](const auto& each) {
    return each.first.partition.empty() && each.second == all.front().second;
  };
  if (std::ranges::all_of(all, is_like_first))
    return lift_association(Remainder(all.front().second), user);
  for (const auto& [key, settings] : all) {
    const auto in_account =
        std::ranges::count(all, key.account, [](const auto& each) { return each.first.account; });
    if (settings.empty() && key.partition.empty() && in_account == 1) continue;
    auto& membership = user.associations.emplace_back();
    membership.account = key.account;
    membership.partition = key.partition;
    lift_association(Remainder(settings), membership);
  }
}

User user_of(const std::string& name, const Settings& record, const Associations& all) {
  User user;
  user.name = name;
  if (name != "root") user.admin = admin_level(record);
  for (const auto& [key, settings] : all) {
    if (user.accounts.empty() || user.accounts.back() != key.account)
      user.accounts.push_back(key.account);
  }
  const auto preferred = text::lower(value_of(record, "DefaultAccount").value_or(""));
  std::ranges::stable_partition(user.accounts,
                                [&](const std::string& account) { return account == preferred; });
  lift_memberships(all, user);
  return user;
}

void lift_users(const Database& database, Inheritance& inheritance, Cluster& cluster,
                Notes& notes) {
  std::map<std::string, Associations> by_user;
  for (const auto& [key, settings] : database.associations) {
    if (!key.user.empty()) by_user[key.user].emplace_back(key, inheritance.own(key));
  }
  Names without_account;
  Names with_wckeys;
  for (const auto& [name, record] : database.users) {
    const auto& all = by_user[name];
    if (value_of(record, "WCKeys") || value_of(record, "DefaultWCKey")) with_wckeys.push_back(name);
    if (name == "root" && (all.empty() || all == Associations{{{"root", "root"}, {}}})) continue;
    if (all.empty()) {
      without_account.push_back(name);
    } else {
      cluster.users.push_back(user_of(name, record, all));
    }
  }
  if (!without_account.empty()) {
    notes.add("not-imported", {}, "no association is given for " + text::series(without_account),
              "add the output of 'sacctmgr dump', or of 'sacctmgr -P show associations'");
  }
  if (!with_wckeys.empty()) {
    notes.add("not-imported", {},
              "the cluster file has no place for the WCKeys of " + text::series(with_wckeys),
              "they stay in the database; the rendered script removes nothing");
  }
}

void mention_guessed_defaults(const Database& database, const Cluster& cluster, Notes& notes) {
  Names guessed;
  for (const auto& user : cluster.users) {
    if (user.accounts.size() > 1 && database.unknown_defaults.contains(user.name))
      guessed.push_back(user.name);
  }
  if (guessed.empty()) return;
  notes.add("import-assumption", {},
            fmt::format("no default account is given for {}, so the first that is listed is taken",
                        text::series(guessed)),
            "add the output of 'sacctmgr -P show user'");
}

}  // namespace

void lift_people(const Database& database, Cluster& cluster, Notes& notes) {
  for (const auto& [name, settings] : database.qos)
    cluster.qos.push_back(qos_of(name, Remainder(settings)));
  Inheritance inheritance(database);
  lift_accounts(database, inheritance, cluster);
  lift_users(database, inheritance, cluster, notes);
  mention_guessed_defaults(database, cluster, notes);
}

}  // namespace cw::import
