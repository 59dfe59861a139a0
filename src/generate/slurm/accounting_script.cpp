#include <map>

#include "generate/banner.h"
#include "generate/quoting.h"
#include "generate/slurm/files.h"
#include "slurm/charges.h"
#include "slurm/conf/derive.h"
#include "slurm/directory.h"
#include "slurm/mechanism.h"
#include "text/text.h"

namespace cw::generate {
namespace {

using Names = std::vector<std::string>;

constexpr std::string_view preamble = R"sh(#
# Run it as root on the accounting host, twice:
#   accounting.sh before   once slurmdbd is up: slurmctld stops if a partition's QOS is missing
#   accounting.sh after    once slurmctld is up: only then does the database know of GPUs
# Running it again is safe. It adds and changes; it removes nothing.
set -eu

has() {
  kind=$1
  shift
  found=$(sacctmgr --noheader --parsable2 show "$kind" where "$@") || exit
  [ -n "$found" ]
}

add() {
  has "$1" "$2" || sacctmgr --immediate --quiet add "$@"
}

add_users() {
  account=$1
  shift
  present=$(sacctmgr --noheader --parsable2 show association where Cluster="$cluster" Account="$account" format=User)
  missing=$(printf '%s\n' "$@" | grep -vixF -e "$present" | paste -sd, -)
  [ -z "$missing" ] || sacctmgr --immediate --quiet add user Name="$missing" Cluster="$cluster" Account="$account"
}

# sacctmgr fails when there is nothing to change.
modify() {
  said=$(sacctmgr --immediate modify "$@" 2>&1) && return
  case $said in
    *"Nothing modified"* | *"Data has not changed"*) ;;
    *) printf 'sacctmgr modify %s:\n%s\n' "$*" "$said" >&2 && exit 1 ;;
  esac
}

await_gpus() {
  for _ in $(seq 300); do
    has tres Type=gres Name=gpu && return
    sleep 0.2
  done
  echo "slurmctld has not told the database of its GPUs; is it running?" >&2
  exit 1
}
)sh";

/// Only a script that needs these has them.
constexpr std::string_view add_to_partition = R"sh(
add_to_partition() {
  has association Cluster="$cluster" Account="$1" Partition="$2" User="$3" ||
    sacctmgr --immediate --quiet add user Name="$3" Cluster="$cluster" Account="$1" Partition="$2"
}
)sh";

constexpr std::string_view add_coordinator = R"sh(
add_coordinator() {
  sacctmgr --noheader --parsable2 show account "$1" withcoord format=Coordinators | tr , '\n' | grep -qixF "$2" ||
    sacctmgr --immediate --quiet add coordinator Account="$1" Names="$2"
}
)sh";

constexpr std::string_view dispatch = R"sh(
case ${1:-} in
  before) before ;;
  after) after ;;
  *) echo "usage: $0 before|after" >&2 && exit 2 ;;
esac
)sh";

/// One word for the shell, and inside it one value for sacctmgr.
std::string word(const Setting& setting) {
  auto quoted = sacctmgr_word(setting.key, setting.value);
  if (quoted.ends_with('"')) quoted.insert(setting.key.size() + 1, "'") += '\'';
  return quoted;
}

std::string words(const Settings& settings) {
  std::string out;
  for (const auto& setting : settings) out += ' ' + word(setting);
  return out;
}

bool has_general_association(const User& user, const std::string& account) {
  return slurm::Directory::association(user, account) == &user ||
         std::ranges::any_of(user.associations, [&](const Membership& each) {
           return each.account == account && each.partition.empty();
         });
}

class Script {
 public:
  explicit Script(const Cluster& cluster) : cluster_(&cluster) {}

  std::string text() && {
    before_ = "  add cluster Name=\"$cluster\"\n";
    all_qos();
    accounts();
    users();
    coordinators();
    const auto helper = [&](std::string_view name, std::string_view text) {
      return before_.find(name) == std::string::npos ? "" : std::string(text);
    };
    const auto functions = std::string(preamble) + helper("  add_to_partition ", add_to_partition) +
                           helper("  add_coordinator ", add_coordinator);
    return fmt::format("#!/bin/sh\n{}{}\ncluster={}\n\nbefore() {{\n{}}}\n\nafter() {{\n{}}}\n{}",
                       banner(*cluster_, "the QOS, accounts and users in Slurm's database."),
                       functions, cluster_->name, before_,
                       after_.empty() ? "  : # No limit counts GPUs.\n" : waiting() + after_,
                       dispatch);
  }

 private:
  /// slurmctld announces all its resources at once.
  [[nodiscard]] std::string waiting() const {
    const auto& settings = cluster_->slurm.settings;
    auto tracked = text::words(value_of(settings, "AccountingStorageTRES").value_or(""), ",");
    std::erase_if(tracked, [](const std::string& name) {
      return text::split(name, '/').size() != 2 || !text::made_of(name, "/:_-.@");
    });
    if (slurm::has_gpus(*cluster_) && !cluster_->slurm.is_adopted()) tracked.clear();
    if (tracked.empty() || contains(tracked, "gres/gpu")) return "  await_gpus\n";
    const auto parts = text::split(tracked.front(), '/');
    return fmt::format(
        "  for _ in $(seq 300); do has tres Type={} Name={} && break; sleep 0.2; done\n", parts[0],
        parts[1]);
  }

  void all_qos() {
    const auto records = slurm::qos_records(*cluster_);
    if (!records.empty()) before_ += '\n';
    std::map<std::string, Names> victims;
    for (auto [name, settings] : records) {
      if (name != normal_qos) before_ += fmt::format("  add qos Name={}\n", name);
      // A QOS can be told whom it preempts only once they all exist.
      if (const auto passed = value_of(settings, "Preempt")) victims[name] = {*passed};
      std::erase_if(settings, [](const Setting& each) {
        return text::equal_ignoring_case(each.key, "Preempt");
      });
      modify("qos where Name=" + name, settings);
    }
    for (const auto& qos : cluster_->qos) {
      for (const auto& preemptor : qos.preempted_by) victims[preemptor].push_back(qos.name);
    }
    for (const auto& [preemptor, names] : victims)
      modify("qos where Name=" + preemptor, {{"Preempt", text::join(names, ",")}});
  }

  void accounts() {
    if (slurm::enforces_accounting(*cluster_)) before_ += '\n';
    if (cluster_->accounts.empty() && slurm::enforces_accounting(*cluster_) &&
        !cluster_->slurm.is_adopted()) {
      before_ +=
          fmt::format("  add account Name={} Cluster=\"$cluster\"\n", slurm::fallback_account);
    }
    const slurm::Directory directory(*cluster_);
    std::multimap<std::size_t, const Account*> by_depth;
    for (const auto& account : cluster_->accounts)
      by_depth.emplace(directory.lineage(account.name).size(), &account);
    for (const auto& [depth, account] : by_depth) {
      if (account->name != "root") {
        before_ += fmt::format("  add account Name={} Cluster=\"$cluster\" Parent={}\n",
                               account->name, account->parent);
      }
      Settings about;
      if (!account->description.empty()) about.push_back({"Description", account->description});
      if (!account->organization.empty()) about.push_back({"Organization", account->organization});
      modify("account where Name=" + account->name, about);
      modify(fmt::format("account where Name={} Cluster=\"$cluster\"", account->name),
             slurm::account_settings(*cluster_, *account));
    }
  }

  void users() {
    std::map<std::string, Names> members;
    std::map<std::string, Names> by_default;
    for (const auto& user : cluster_->users) {
      for (const auto& account : user.accounts) {
        if (has_general_association(user, account)) members[account].push_back(user.name);
      }
      if (user.accounts.size() > 1 || user.name == "root")
        by_default[user.accounts.front()].push_back(user.name);
    }
    if (!members.empty()) before_ += '\n';
    for (const auto& [account, names] : members)
      before_ += fmt::format("  add_users {} {}\n", account, text::join(names, " "));
    for (const auto& user : cluster_->users) {
      for (const auto& each : user.associations) {
        if (!each.partition.empty())
          before_ +=
              fmt::format("  add_to_partition {} {} {}\n", each.account, each.partition, user.name);
      }
    }
    for (const auto& [account, names] : by_default) {
      modify(fmt::format("user where Name={} Cluster=\"$cluster\"", text::join(names, ",")),
             {{"DefaultAccount", account}});
    }
    for (const auto& user : cluster_->users) {
      if (user.admin != AdminLevel::none) {
        modify(
            "user where Name=" + user.name,
            {{"AdminLevel", user.admin == AdminLevel::is_operator ? "Operator" : "Administrator"}});
      }
      associations(user);
    }
  }

  void associations(const User& user) {
    if (user.associations.empty()) return association(user);
    for (const auto& account : user.accounts) {
      if (slurm::Directory::association(user, account) == &user)
        association(user, " Account=" + account);
    }
    // To sacctmgr, an empty partition means the association that has none; no partition means all.
    for (const auto& each : user.associations)
      association(each, fmt::format(" Account={} Partition={}", each.account,
                                    each.partition.empty() ? "'\"\"'" : each.partition));
  }

  void coordinators() {
    for (const auto& account : cluster_->accounts) {
      for (const auto& user : account.coordinators)
        before_ += fmt::format("  add_coordinator {} {}\n", account.name, user);
    }
  }

  void association(const Association& item, std::string_view narrowing = "") {
    modify(fmt::format("user where Name={} Cluster=\"$cluster\"{}", item.name, narrowing),
           slurm::association_settings(*cluster_, item));
  }

  /// What counts GPUs, or any other resource that slurmctld must announce, waits for the second
  /// run.
  void modify(const std::string& target, const Settings& all) {
    Settings settings;
    Settings later;
    for (const auto& setting : all) {
      const bool needs_controller = text::lower(setting.value).find("gres/") != std::string::npos ||
                                    (setting.key.find("TRES") != std::string::npos &&
                                     setting.value.find('/') != std::string::npos);
      (needs_controller ? later : settings).push_back(setting);
    }
    if (!settings.empty()) before_ += fmt::format("  modify {} set{}\n", target, words(settings));
    if (!later.empty()) after_ += fmt::format("  modify {} set{}\n", target, words(later));
  }

  const Cluster* cluster_;
  std::string before_;
  std::string after_;
};

}  // namespace

std::string accounting_script(const Cluster& cluster) { return Script(cluster).text(); }

}  // namespace cw::generate
