#include <nlohmann/json.hpp>

#include "cli/deploy.h"
#include "cli/deploy_view.h"
#include "deploy/patch.h"
#include "hostlist/hostlist.h"
#include "report/table.h"
#include "text/prose.h"

namespace cw::cli {
namespace {

using deploy::Names;

Json show_batches(const std::vector<Names>& batches, const deploy::Live& live,
                  const DeployOptions& options) {
  auto json = Json::array();
  std::vector<report::Row> rows;
  for (const auto& hosts : batches) {
    const auto jobs = deploy::jobs_on(live.jobs, hosts);
    json.push_back({{"hosts", hosts}, {"jobs", jobs}});
    rows.push_back(
        {{std::to_string(rows.size() + 1)}, {hostlist::fold(hosts)}, {text::series(jobs)}});
  }
  if (!options.json)
    print(report::table({"BATCH", "HOSTS", options.now ? "JOBS TO END" : "JOBS TO WAIT FOR"}, rows,
                        result_painter()));
  return json;
}

/// Without --hosts, that is the compute nodes. One that cannot be reached is left out.
deploy::Scope hosts_to_patch(const Destination& to, const deploy::Findings& findings,
                             const DeployOptions& options,
                             std::vector<deploy::Remark>& unreachable) {
  deploy::Scope scope;
  for (std::size_t i = 0; i < findings.hosts.size(); ++i) {
    const auto* machine = to.scope.machines[i];
    if (options.hosts.empty() && !machine->needs_a("slurmd")) continue;
    if (findings.hosts[i].silence.empty()) {
      scope.machines.push_back(machine);
    } else {
      unreachable.push_back({findings.hosts[i].silence, {machine->name}});
    }
  }
  return scope;
}

}  // namespace

Result<Exit> patch_hosts(const Destination& to, const DeployOptions& options, Json& report) {
  if (to.namespaces) return failure("a lab of namespaces has nothing to reboot; use 'lab up --vm'");
  const auto length = value_of("--for", parse_duration(options.window_length));
  CW_TRY(length);
  const auto findings = deploy::examine(*to.blueprint, to.builds, to.scope, to.reach);
  if (!findings.live.slurm_answers)
    return failure("Slurm does not answer, so no node can be drained");
  std::vector<deploy::Remark> unreachable;
  const auto scope = hosts_to_patch(to, findings, options, unreachable);
  const std::size_t size = options.batch > 0 ? options.batch : (scope.machines.size() / 10) + 1;
  const auto batches = deploy::patch_batches(*to.blueprint, scope, findings.live, size);
  if (!options.json) print_remarks("unreachable", text::Colour::red, unreachable);
  report.update({{"batches", show_batches(batches, findings.live, options)},
                 {"unreachable", json_of(unreachable)}});
  if (options.plan) return unreachable.empty() ? Exit::well : Exit::wrong;

  CW_TRY(confirm(options.now ? "these hosts are rebooted, and their jobs requeued or cancelled"
                             : "these hosts are rebooted",
                 options.yes));
  const auto outcome =
      deploy::patch(to.workplace(), batches, {!options.now, options.window_start, *length});
  CW_TRY(outcome);
  report.update({{"patched", outcome->done},
                 {"failures", json_of(outcome->failures)},
                 {"left", outcome->left}});
  if (!options.json) {
    print_remarks("failed", text::Colour::red, outcome->failures);
    if (!outcome->done.empty()) print(fmt::format("Patched {}.\n", hostlist::fold(outcome->done)));
    if (!outcome->left.empty()) {
      print(fmt::format(
          "Stopped before {}, since {}.\n", hostlist::fold(outcome->left),
          outcome->failures.empty() ? "the window has closed" : "the update may be at fault"));
    }
  }
  return outcome->failures.empty() && outcome->left.empty() && unreachable.empty() ? Exit::well
                                                                                   : Exit::wrong;
}

}  // namespace cw::cli
