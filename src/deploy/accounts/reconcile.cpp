#include "deploy/accounts/reconcile.h"

#include <algorithm>
#include <ranges>

#include <fmt/core.h>

#include "deploy/conf_changes.h"
#include "generate/quoting.h"
#include "model/cluster.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::deploy {
namespace {

using Kind = RecordId::Kind;
using Step = AccountStep::Kind;
using Words = std::vector<std::string>;

constexpr std::string_view coordinator = "Coordinator=";

/// To sacctmgr, an empty partition means the association that has none; no partition means all.
constexpr const char* no_partition = R"(Partition="")";

/// What a user who is on the way out is given.
constexpr const char* submissions = "MaxSubmitJobs";

std::string entry(const RecordId& id, const std::string& key) { return to_string(id) + ": " + key; }

std::string entry(const RecordId& id, const std::string& key, const std::string& value) {
  return entry(id, key) + " = " + text::lower(value);
}

std::string shown(const std::string& key) { return text::replace_all(key, "=", " "); }

std::string phrase(const std::string& key, const std::string& from, const std::string& to) {
  if (key.starts_with(coordinator))
    return fmt::format("{} the coordinator {}", to.empty() ? "remove" : "add",
                       key.substr(coordinator.size()));
  return describe_change(shown(key), from, to);
}

/// The database has its own value for these, which is no one's doing.
bool is_filled_in(const RecordId& id, const std::string& key) {
  return contains({"Description", "Organization", "DefaultAccount"}, key) ||
         (id.kind == Kind::account && id.name == "root" && key == "QOS");
}

bool holds_on_every_cluster(const std::string& key) {
  return contains({"Description", "Organization", "AdminLevel"}, key);
}

int depth_of(const RecordId& id, const Records& records) {
  constexpr int deepest = 64;
  int depth = 0;
  for (auto at = records.find(id);
       at != records.end() && at->second.contains("Parent") && depth < deepest; ++depth)
    at = records.find({Kind::account, at->second.at("Parent")});
  return depth;
}

/// Parents before their children.
std::vector<RecordId> in_order(const Records& records) {
  std::vector<std::tuple<Kind, int, RecordId>> keyed;
  for (const auto& [id, values] : records) keyed.emplace_back(id.kind, depth_of(id, records), id);
  std::ranges::sort(keyed);
  const auto ids = std::views::elements<2>(keyed);
  return {ids.begin(), ids.end()};
}

bool uses(const Job& job, const RecordId& id) {
  if (id.kind == Kind::qos) return job.qos == id.name;
  if (id.kind == Kind::account) return job.account == id.name;
  return text::equal_ignoring_case(job.user, id.name) &&
         (id.kind == Kind::user || job.account == id.account) &&
         (id.partition.empty() || contains(text::words(job.partition, ","), id.partition));
}

class Reconciler {
 public:
  Reconciler(const Reconciliation& sides, const std::vector<Job>& jobs)
      : sides_(sides), jobs_(jobs), here_("Cluster=" + sides.cluster) {}

  AccountPlan run() && {
    plan_.ledger = ledger_of(sides_.wanted);
    const auto wanted = in_order(sides_.wanted);
    // A QOS can be told whom it preempts only once they all exist.
    for (const auto& id : wanted) {
      if (id.kind == Kind::qos) add(id);
    }
    for (const auto& id : wanted) {
      if (is_ignored(id)) continue;
      if (id.kind != Kind::qos) add(id);
      revise(id);
    }
    const auto live = in_order(sides_.live);
    for (const auto& id : std::views::reverse(live)) {
      if (!sides_.wanted.contains(id) && !is_slurms_own(id)) remove(id);
    }
    return std::move(plan_);
  }

 private:
  [[nodiscard]] bool is_slurms_own(const RecordId& id) const {
    if (id.kind == Kind::qos) return id.name == normal_qos;
    return id.name == "root" || is_ignored(id);
  }

  [[nodiscard]] bool is_ignored(const RecordId& id) const {
    return contains(sides_.ignored, to_string({std::min(id.kind, Kind::membership), id.name}));
  }

  [[nodiscard]] bool is_ours(const std::string& text) const { return sides_.ledger.contains(text); }

  [[nodiscard]] Words selecting(const char* verb, const RecordId& id,
                                bool on_this_cluster = true) const {
    constexpr std::array entities{"qos", "account", "user", "user"};
    Words words{verb, entities.at(static_cast<std::size_t>(id.kind)), "where", "Name=" + id.name};
    if (id.kind != Kind::qos && on_this_cluster) words.push_back(here_);
    if (id.kind == Kind::membership)
      words.insert(words.end(),
                   {"Account=" + id.account,
                    id.partition.empty() ? no_partition : "Partition=" + id.partition});
    return words;
  }

  void add(const RecordId& id) {
    const bool is_built_in = id.kind == Kind::qos ? id.name == normal_qos
                                                  : id.kind == Kind::account && id.name == "root";
    if (sides_.live.contains(id) || id.kind == Kind::user || is_built_in) return;
    auto words = selecting("add", id);
    std::erase(words, "where");
    std::erase(words, no_partition);
    if (const auto& values = sides_.wanted.at(id); values.contains("Parent"))
      words.push_back("Parent=" + values.at("Parent"));
    plan_.steps.push_back({Step::change, "add " + to_string(id), {std::move(words)}});
  }

  [[nodiscard]] std::vector<Words> setting(const RecordId& id, const Values& values) const {
    std::vector<Words> commands;
    std::map<bool, Words> by_scope;
    for (const auto& [key, value] : values) {
      if (key.starts_with(coordinator)) {
        commands.push_back({value == "yes" ? "add" : "remove", "coordinator", "Account=" + id.name,
                            "Names=" + key.substr(coordinator.size())});
      } else {
        by_scope[!holds_on_every_cluster(key)].push_back(generate::sacctmgr_word(key, value));
      }
    }
    for (const auto& [on_this_cluster, words] : by_scope) {
      auto& command = commands.emplace_back(selecting("modify", id, on_this_cluster));
      command.emplace_back("set");
      command.insert(command.end(), words.begin(), words.end());
    }
    return commands;
  }

  /// A coordinator of an account is shown for those beneath it too.
  [[nodiscard]] bool is_inherited(const RecordId& id, const std::string& key) const {
    const auto& values = sides_.live.at(id);
    const auto parent =
        sides_.live.find({Kind::account, values.contains("Parent") ? values.at("Parent") : "root"});
    return key.starts_with(coordinator) && id.name != "root" && parent != sides_.live.end() &&
           parent->second.contains(key);
  }

  void revise(const RecordId& id) {
    const auto& wanted = sides_.wanted.at(id);
    const bool is_new = !sides_.live.contains(id);
    const auto live = is_new ? Values{} : sides_.live.at(id);
    Values changes;
    Words phrases;
    bool overrules = false;
    for (const auto& [key, value] : wanted) {
      const auto has = live.find(key);
      if (is_new ? key == "Parent" : !is_shown(id.kind, key)) continue;
      if (has != live.end() && text::equal_ignoring_case(has->second, value)) continue;
      overrules |=
          has != live.end() && is_ours(entry(id, key)) && !is_ours(entry(id, key, has->second));
      changes[key] = value;
      phrases.push_back(phrase(key, has == live.end() ? "" : has->second, value));
    }
    for (const auto& [key, value] : live) {
      if (wanted.contains(key) || is_filled_in(id, key) || is_inherited(id, key)) continue;
      if (key == "Parent" || sides_.prunes || is_ours(entry(id, key))) {
        overrules |= key != "Parent" && !is_ours(entry(id, key));
        changes[key] = cleared(id.kind, key);
        phrases.push_back(phrase(key, value, ""));
        plan_.ledger.insert(entry(id, key));
      } else if (id.name != "root") {
        plan_.steps.push_back(
            {Step::foreign, fmt::format("{} has {} {}", to_string(id), shown(key), value)});
      }
    }
    if (changes.empty() || (is_new && is_only_first_account(id, changes))) return;
    plan_.steps.push_back({Step::change,
                           fmt::format("{}: {}", to_string(id), text::join(phrases, "; ")),
                           setting(id, changes), overrules});
  }

  /// A new user's first account is their default without a word.
  [[nodiscard]] bool is_only_first_account(const RecordId& id, const Values& changes) const {
    const auto first = sides_.wanted.lower_bound({Kind::membership, id.name});
    return id.kind == Kind::user && first != sides_.wanted.end() &&
           changes == Values{{"DefaultAccount", first->first.account}};
  }

  /// Why the record cannot go yet; empty if it can.
  [[nodiscard]] std::string obstacle(const RecordId& id) const {
    if (id.kind == Kind::qos && sides_.qos_of_partitions.contains(id.name))
      return "slurm.conf no longer names it";
    Words ids;
    for (const auto& job : jobs_) {
      if (uses(job, id)) ids.push_back(job.id);
    }
    if (!ids.empty())
      return fmt::format("job{} {} end{}", ids.size() == 1 ? "" : "s", text::series(ids),
                         ids.size() == 1 ? "s" : "");
    const auto kept = id.kind == Kind::account ? kept_within_.find(id.name) : kept_within_.end();
    return kept == kept_within_.end() ? "" : kept->second + " has gone";
  }

  void keep(const RecordId& id) {
    const auto& values = sides_.live.at(id);
    kept_within_.emplace(values.contains("Parent") ? values.at("Parent") : id.account,
                         to_string(id));
  }

  [[nodiscard]] std::vector<RecordId> memberships_of(const std::string& user) const {
    std::vector<RecordId> ids;
    for (auto at = sides_.live.lower_bound({Kind::membership, user});
         at != sides_.live.end() && at->first.kind == Kind::membership && at->first.name == user;
         ++at)
      ids.push_back(at->first);
    return ids;
  }

  /// Slurm lets go of a user's default account only when it is their last.
  [[nodiscard]] std::vector<Words> deleting(const RecordId& id) const {
    std::vector<Words> commands;
    const auto& values = sides_.live.at(id);
    for (const auto& each :
         id.kind == Kind::user ? memberships_of(id.name) : std::vector<RecordId>{}) {
      if (values.contains("DefaultAccount") && each.account != values.at("DefaultAccount"))
        commands.push_back(selecting("delete", each));
    }
    commands.push_back(selecting("delete", id));
    return commands;
  }

  /// A user who has left the file goes whole, so their memberships need no steps of their own.
  void remove(const RecordId& id) {
    const RecordId user{Kind::user, id.name};
    if (id.kind == Kind::membership && !sides_.wanted.contains(user)) return;
    const auto members = id.kind == Kind::user ? memberships_of(id.name) : std::vector{id};
    if (!sides_.prunes && !is_ours(to_string(id))) {
      plan_.steps.push_back({Step::foreign, "the database has " + to_string(id)});
      for (const auto& each : members) keep(each);
      return;
    }
    plan_.ledger.insert(to_string(id));
    const auto why = obstacle(id);
    if (why.empty()) {
      plan_.steps.push_back({Step::removal,
                             fmt::format("remove {}; the history stays", to_string(id)),
                             deleting(id)});
      return;
    }
    plan_.steps.push_back({Step::waiting, fmt::format("remove {}, once {}", to_string(id), why)});
    for (const auto& each : members) {
      keep(each);
      if (each.kind == Kind::membership && !stays_in_account(each)) bar(each);
    }
  }

  /// If so, the association that is to go may be the one that the user's new jobs still get.
  [[nodiscard]] bool stays_in_account(const RecordId& id) const {
    const auto next = sides_.wanted.lower_bound({Kind::membership, id.name, id.account});
    return next != sides_.wanted.end() && next->first.name == id.name &&
           next->first.account == id.account;
  }

  void bar(const RecordId& id) {
    plan_.ledger.insert(entry(id, submissions));
    const auto& values = sides_.live.at(id);
    if (values.contains(submissions) && values.at(submissions) == "0") return;
    plan_.steps.push_back(
        {Step::change, to_string(id) + ": take no new jobs", setting(id, {{submissions, "0"}})});
  }

  const Reconciliation& sides_;
  const std::vector<Job>& jobs_;
  std::string here_;
  std::map<std::string, std::string> kept_within_;  ///< By account, a record in it that stays.
  AccountPlan plan_;
};

}  // namespace

Ledger ledger_of(const Records& records) {
  Ledger ledger;
  for (const auto& [id, values] : records) {
    ledger.insert(to_string(id));
    for (const auto& [key, value] : values) ledger.insert({entry(id, key), entry(id, key, value)});
  }
  return ledger;
}

AccountPlan reconcile(const Reconciliation& sides, const std::vector<Job>& jobs) {
  return Reconciler(sides, jobs).run();
}

}  // namespace cw::deploy
