#include "deploy/rollout.h"

#include "deploy/drains.h"
#include "text/prose.h"

namespace cw::deploy {
namespace {

using Step = AccountStep::Kind;

/// Gives what sacctmgr refused. The ledger goes first, so that a run that is cut short forgets
/// nothing that it may have entered.
Result<Names> change_accounts(const Workplace& at, const AccountPlan& plan, bool with_removals) {
  std::vector<os::Words> commands;
  for (const auto& step : plan.steps) {
    if (step.kind == Step::change || (step.kind == Step::removal && with_removals))
      commands.insert(commands.end(), step.commands.begin(), step.commands.end());
  }
  CW_TRY(save_ledger(at.blueprint, at.reach, plan.ledger));
  if (!commands.empty()) at.progress("accounts: " + text::count(std::ssize(commands), "command"));
  return run_sacctmgr(at.blueprint, at.reach, commands);
}

/// `live` is what the plan was made from.
Result<> drain(const Workplace& at, const Live& live, const Plan& plan) {
  auto nodes = names_of(live.nodes);
  std::erase_if(nodes, [&](const std::string& node) { return !plan.to_drain.contains(node); });
  if (nodes.empty()) return {};
  CW_TRY(drain_nodes(at, nodes, drain_reason));

  const auto now = read_jobs(at.blueprint, at.reach);
  CW_TRY(now);
  const auto& jobs = *now;
  if (!jobs) return failure("Slurm stopped answering after the plan was made; run deploy again");
  std::set<std::string> known;
  for (const auto& job : live.jobs) {
    if (!job.waits) known.insert(job.id);
  }
  const auto is_in_the_way = [&](const std::string& host) {
    return plan.to_drain.contains(host) && !plan.left_drained.contains(host);
  };
  for (const auto& job : *jobs) {
    if (!job.waits && !known.contains(job.id) && std::ranges::any_of(job.hosts, is_in_the_way))
      return failure("job {} started after the plan was made; run deploy again", job.id);
  }
  return {};
}

Result<std::vector<Remark>> run_site(const Workplace& at, const Plan& plan) {
  std::set<std::string> hosts;
  for (const auto& [part, some] : plan.due) hosts.insert(some.begin(), some.end());
  if (hosts.empty()) return std::vector<Remark>{};
  return run_playbook(at,
                      {"site.yml",
                       {hosts.begin(), hosts.end()},
                       &plan.due,
                       {{"cluster_slurm_action", fmt::format("\"{}\"", name_of(plan.slurm_effect))},
                        {"cluster_runs_accounting_script", plan.accounts ? "false" : "true"}}});
}

/// With slurmctld running as the file says, the database knows of GPUs, and no partition names a
/// QOS that is to go. Nothing goes that was not `shown`: that plan's ledger holds all that it would
/// take away, and what others have added since is left.
Result<Names> finish_accounts(const Workplace& at, Scope scope,
                              const std::optional<AccountPlan>& shown) {
  auto live = read_live(at.blueprint, at.reach);
  CW_TRY(live);
  scope.prunes = false;
  if (shown) live->ledger = shown->ledger;
  const auto rest = plan_accounts(at.blueprint, scope, *live, live->slurm_conf);
  return rest ? change_accounts(at, *rest, shown.has_value()) : Names{};
}

}  // namespace

Result<std::vector<Remark>> roll_out(const Workplace& at, const Scope& scope,
                                     const Findings& findings, const Plan& plan) {
  CW_TRY(drain(at, findings.live, plan));
  // What slurm.conf will name must be there first. What fails now is tried again at the end.
  if (plan.accounts) CW_TRY(change_accounts(at, *plan.accounts, false));
  auto failures = run_site(at, plan);
  CW_TRY(failures);
  if (!scope.has(Subsystem::accounts)) return failures;

  const auto controller = controller_host(at.blueprint.cluster);
  const auto is_controllers = [&](const Remark& failed) {
    return contains(failed.hosts, controller);
  };
  if (std::ranges::any_of(*failures, is_controllers)) return failures;
  const auto refusals = finish_accounts(at, scope, plan.accounts);
  CW_TRY(refusals);
  for (const auto& said : *refusals) failures->push_back({said, {controller}});
  return failures;
}

Result<Names> release_nodes(const Workplace& at, const Scope& scope,
                            const std::set<std::string>& drained, const Live& live,
                            const Plan& plan) {
  const auto is_left_out = [&](Subsystem part) {
    return manages(at.blueprint.cluster, part) && !scope.has(part);
  };
  auto free = drained;
  if (std::ranges::none_of(
          std::array{Subsystem::packages, Subsystem::network, Subsystem::storage, Subsystem::slurm},
          is_left_out)) {
    for (const auto* machine : scope.machines) free.insert(machine->name);
  }
  for (const auto* remarks : {&plan.unreachable, &plan.refused}) {
    for (const auto& remark : *remarks) {
      for (const auto& host : remark.hosts) free.erase(host);
    }
  }
  Names nodes;
  for (const auto& node : live.nodes) {
    if (is_drained_for(node, drain_reason) && free.contains(node.name) &&
        !plan.to_drain.contains(node.name))
      nodes.push_back(node.name);
  }
  CW_TRY(resume_nodes(at, nodes));
  return nodes;
}

}  // namespace cw::deploy
