#include "deploy/plan.h"

#include "deploy/host_changes.h"
#include "deploy/preflight.h"
#include "deploy/stranded.h"
#include "generate/slurm/files.h"
#include "hostlist/hostlist.h"
#include "slurm/mechanism.h"
#include "slurm/syntax.h"
#include "text/text.h"

namespace cw::deploy {
namespace {

/// Gathers hosts under what is said of them, in the order in which it first comes up.
template <class T>
class Folder {
 public:
  explicit Folder(std::vector<T>& items) : items_(&items) {}

  void add(const std::string& key, T item, const std::string& host) {
    const auto [place, is_new] = places_.emplace(key, items_->size());
    if (is_new) items_->push_back(std::move(item));
    items_->at(place->second).hosts.push_back(host);
  }

 private:
  std::vector<T>* items_;
  std::map<std::string, std::size_t> places_;
};

const Stray* slurm_conf_on(const Observation& seen) {
  const auto file = std::ranges::find(seen.files, slurm_conf_path, &Stray::path);
  return file == seen.files.end() ? nullptr : &*file;
}

class Planner {
 public:
  Planner(const Blueprint& blueprint, const Builds& builds, const Scope& scope,
          const Findings& findings)
      : blueprint_(blueprint),
        builds_(builds),
        scope_(scope),
        findings_(findings),
        live_(findings.live) {
    for (const auto& job : live_.jobs) {
      for (const auto& host : job.waits ? Names{} : job.hosts) jobs_on_[host].push_back(&job);
    }
  }

  Plan run() && {
    if (!live_.other_conf.empty() && scope_.has(Subsystem::slurm)) {
      plan_.refused.push_back(
          {fmt::format("slurmctld reads {}, and we write {}; make its directory a link to ours",
                       live_.other_conf, slurm_conf_path),
           {findings_.controller.host}});
    }
    for (std::size_t i = 0; i < scope_.machines.size(); ++i)
      visit(*scope_.machines[i], findings_.hosts[i]);
    if (is_due_on_controller(Subsystem::users) && !live_.people.empty()) describe_people();
    if (is_due_on_controller(Subsystem::slurm) && !live_.slurm_conf.empty()) describe_slurm_conf();
    describe_accounts();
    look_at_the_queue();
    std::ranges::stable_sort(plan_.changes, {}, &Change::part);
    return std::move(plan_);
  }

 private:
  [[nodiscard]] bool is_due_on_controller(Subsystem part) const {
    return plan_.due.contains(part) && plan_.due.at(part).contains(findings_.controller.host);
  }

  [[nodiscard]] Names due_hosts(Subsystem part) const {
    Names hosts(plan_.due.at(part).begin(), plan_.due.at(part).end());
    std::ranges::sort(hosts, hostlist::precedes);
    return hosts;
  }

  /// Returns whether the host can be worked on.
  bool admit(const Machine& machine, const Observation& seen) {
    if (!seen.silence.empty()) {
      const auto why = text::replace_all(seen.silence, ' ' + machine.name, "");
      unreachable_.add(why, {why}, machine.name);
      return false;
    }
    if (!scope_.checks_machines) return true;
    auto misfits = misfits_of(blueprint_, builds_, machine, seen, scope_.parts);
    if (scope_.has(Subsystem::slurm) && !has_controller_ && slurm_conf_on(seen) != nullptr &&
        slurm_conf_on(findings_.controller) != nullptr)
      misfits.push_back(
          {"its slurm.conf must change with the controller's; add that to --hosts, or leave slurm "
           "out with --only"});
    for (const auto& [why, refuses] : misfits)
      (refuses ? refused_ : warnings_).add(why, {why}, machine.name);
    if (!seen.undone.empty()) {
      const auto text =
          fmt::format("its last change of {} was undone, as no new connection came", seen.undone);
      warnings_.add(text, {text}, machine.name);
    }
    return std::ranges::none_of(misfits, &Misfit::refuses);
  }

  void visit(const Machine& machine, const Observation& seen) {
    if (!admit(machine, seen)) return;
    admitted_.insert(&machine);
    auto changes = changes_on(blueprint_, builds_, machine, seen, findings_.controller);
    std::erase_if(changes, [&](const Change& change) { return !scope_.has(change.part); });
    std::set<Subsystem> held;
    for (auto& change : changes) {
      if (change.effect != Effect::drain) continue;
      if (!machine.needs_a("slurmd")) {
        change.effect = Effect::restart;
      } else if (clear({machine.name}, jobs_on(machine.name), change)) {
        held.insert(change.part);
      }
    }
    // A reconfigure reaches only a node that had what the controller had.
    if (const auto* own = slurm_conf_on(seen); own != nullptr) {
      const auto* controllers = slurm_conf_on(findings_.controller);
      if (controllers == nullptr || controllers->actual != own->actual)
        raise_effect(Effect::restart);
    }
    for (auto& change : changes) {
      change.waits = held.contains(change.part);
      if (!change.waits) plan_.due[change.part].insert(machine.name);
      if (change.part == Subsystem::slurm) raise_effect(change.effect);
      const auto key = fmt::format("{} {} {} {} {}", name_of(change.part), name_of(change.effect),
                                   change.waits, change.destructive, change.what);
      changes_.add(key, std::move(change), machine.name);
    }
  }

  void raise_effect(Effect effect) {
    plan_.slurm_effect = std::max(plan_.slurm_effect, std::min(effect, Effect::restart));
  }

  [[nodiscard]] std::vector<const Job*> jobs_on(const std::string& host) const {
    const auto found = jobs_on_.find(host);
    return found == jobs_on_.end() ? std::vector<const Job*>{} : found->second;
  }

  void hurt(const Job& job, std::string what) {
    if (hurt_.insert(job.id).second) plan_.harms.push_back({job, std::move(what)});
  }

  /// Makes room for a change that `jobs` would not outlive. Returns whether it must wait for them.
  bool clear(const Names& nodes, const std::vector<const Job*>& jobs, Change& change) {
    const bool waits = !jobs.empty() && scope_.spares_jobs;
    change.destructive |=
        (!jobs.empty() && !waits) || (!live_.slurm_answers && !live_.slurm_conf.empty());
    plan_.to_drain.insert(nodes.begin(), nodes.end());
    if (waits) plan_.left_drained.insert(nodes.begin(), nodes.end());
    for (const auto* job : jobs)
      hurt(*job, (waits ? "must end before we " : "may be ended as we ") + change.what);
    return waits;
  }

  void describe_people() {
    for (auto& change : people_changes(live_.people, blueprint_.common_text(people_path))) {
      change.hosts = due_hosts(Subsystem::users);
      plan_.changes.push_back(std::move(change));
    }
  }

  bool clear_for(const ConfChange& conf, Change& change) {
    auto nodes = conf.nodes;
    if (nodes.empty() && conf.partition.empty()) nodes = names_of(live_.nodes);
    std::vector<const Job*> jobs;
    for (const auto& host : nodes) std::ranges::copy(jobs_on(host), std::back_inserter(jobs));
    for (const auto& job : live_.jobs) {
      if (job.waits && conf.loses_queue) hurt(job, "would be lost as we " + conf.what);
      if (conf.partition.empty() || job.partition != conf.partition) continue;
      if (!job.waits) jobs.push_back(&job);
      if (job.waits) hurt(job, "would be cancelled with its partition");
    }
    change.destructive |= conf.loses_queue;
    const bool waits = clear(nodes, jobs, change);
    if (waits && !conf.partition.empty()) {
      plan_.warnings.push_back(
          {fmt::format("to have {0} empty, run 'scontrol update PartitionName={0} State=DRAIN'",
                       conf.partition),
           {findings_.controller.host}});
    }
    return waits;
  }

  /// All hosts must have one slurm.conf, so if any of it waits, all of it does.
  void describe_slurm_conf() {
    const auto hosts = due_hosts(Subsystem::slurm);
    bool waits = false;
    for (const auto& conf :
         slurm_conf_changes(live_.slurm_conf, blueprint_.common_text(slurm_conf_path))) {
      Change change{Subsystem::slurm, conf.what, conf.effect, hosts};
      if (conf.effect == Effect::drain) waits |= clear_for(conf, change);
      raise_effect(conf.effect);
      plan_.changes.push_back(std::move(change));
    }
    if (slurm_conf_on(findings_.controller) != nullptr) warn_of_hosts_left_behind();
    if (!waits) return;
    plan_.due.erase(Subsystem::slurm);
    for (auto& change : plan_.changes) change.waits |= change.part == Subsystem::slurm;
  }

  void warn_of_hosts_left_behind() {
    const auto* text = "it keeps the old slurm.conf, and Slurm will log that it differs";
    for (const auto& machine : blueprint_.machines) {
      if (machine.has(Subsystem::slurm) && scope_.machines.size() < blueprint_.machines.size() &&
          !plan_.due.at(Subsystem::slurm).contains(machine.name))
        warnings_.add(text, {text}, machine.name);
    }
  }

  void describe_accounts() {
    plan_.accounts = plan_accounts(blueprint_, scope_, live_,
                                   is_due_on_controller(Subsystem::slurm)
                                       ? blueprint_.common_text(slurm_conf_path)
                                       : live_.slurm_conf);
    if (!plan_.accounts) return describe_first_accounts();
    for (const auto& step : plan_.accounts->steps) {
      using enum AccountStep::Kind;
      if (step.kind == foreign) {
        plan_.foreign.push_back(step.what);
      } else {
        plan_.changes.push_back({.part = Subsystem::accounts,
                                 .what = step.what,
                                 .destructive = step.kind != change || step.overrules,
                                 .waits = step.kind == waiting});
      }
    }
  }

  /// With no database to ask, the rendered script enters everything.
  void describe_first_accounts() {
    const auto* host = blueprint_.machine(accounting_host(blueprint_.cluster));
    if (live_.records || !findings_.controller.silence.empty() ||
        !scope_.has(Subsystem::accounts) || !admitted_.contains(host) ||
        !host->has(Subsystem::accounts))
      return;
    plan_.changes.push_back(
        {Subsystem::accounts, "enter the QOS, accounts and users, once the database answers"});
    plan_.due[Subsystem::accounts].insert(host->name);
  }

  void look_at_the_queue() {
    if (!findings_.controller.silence.empty() ||
        (!live_.slurm_answers && !live_.slurm_conf.empty()))
      plan_.warnings.push_back(
          {"Slurm does not answer, so its jobs are not known", {findings_.controller.host}});
    const auto alters_policy = [](const Change& change) {
      return change.part == Subsystem::slurm || change.part == Subsystem::accounts;
    };
    if (std::ranges::none_of(plan_.changes, alters_policy)) return;
    // Jobs are put to the whole file, even if this run leaves out its slurm.conf.
    const bool is_partial =
        !scope_.has(Subsystem::slurm) && slurm_conf_on(findings_.controller) != nullptr;
    for (const auto& [job, why] : stranded_jobs(blueprint_.inventory, live_)) {
      hurt(job, fmt::format("would never start{}: {}",
                            is_partial ? " once slurm.conf is deployed too" : "", why));
    }
  }

  const Blueprint& blueprint_;
  const Builds& builds_;
  const Scope& scope_;
  const Findings& findings_;
  const Live& live_;
  std::map<std::string, std::vector<const Job*>> jobs_on_;
  bool has_controller_ =
      std::ranges::count(scope_.machines, findings_.controller.host, &Machine::name) > 0;

  Plan plan_;
  Folder<Remark> unreachable_{plan_.unreachable};
  Folder<Remark> refused_{plan_.refused};
  Folder<Remark> warnings_{plan_.warnings};
  Folder<Change> changes_{plan_.changes};
  std::set<const Machine*> admitted_;
  std::set<std::string> hurt_;
};

}  // namespace

Findings examine(const Blueprint& blueprint, const Builds& builds, const Scope& scope,
                 const Reach& reach, bool with_health) {
  const auto* controller = blueprint.machine(controller_host(blueprint.cluster));
  auto machines = scope.machines;
  const auto place = std::ranges::find(machines, controller) - machines.begin();
  if (place == std::ssize(machines)) machines.push_back(controller);
  Findings findings{survey(blueprint, builds, machines, reach, with_health)};
  auto& seen = findings.hosts[place];
  if (seen.silence.empty()) {
    auto live = read_live(blueprint, reach);
    if (!live) seen.silence = live.error().message;
    findings.live = std::move(live).value_or(Live{});
  }
  // A lab of namespaces got its files from us, and keeps no record of them.
  if (!scope.checks_machines) {
    for (auto& file : seen.files) file.recorded = file.actual;
  }
  findings.controller = seen;
  findings.hosts.resize(scope.machines.size());
  return findings;
}

Plan make_plan(const Blueprint& blueprint, const Builds& builds, const Scope& scope,
               const Findings& findings) {
  return Planner(blueprint, builds, scope, findings).run();
}

std::optional<AccountPlan> plan_accounts(const Blueprint& blueprint, const Scope& scope,
                                         const Live& live, const std::string& slurm_conf) {
  const auto& cluster = blueprint.cluster;
  // The database goes with the controller, through which it is reached.
  if (!scope.has(Subsystem::accounts) || !live.records || !slurm::uses_database(cluster) ||
      std::ranges::count(scope.machines, blueprint.machine(controller_host(cluster))) == 0)
    return std::nullopt;
  std::set<std::string> named;
  for (const auto& line : slurm::read_lines(slurm_conf))
    named.insert(text::lower(value_of(line, "QOS").value_or("")));
  return reconcile({cluster.name, records_in_script(generate::accounting_script(cluster)),
                    *live.records, live.ledger, scope.prunes, scope.ignored, named},
                   live.jobs);
}

}  // namespace cw::deploy
