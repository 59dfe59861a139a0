#include "cli/deploy.h"

#include <ctime>

#include <nlohmann/json.hpp>
#include <unistd.h>

#include "cli/deploy_view.h"
#include "deploy/controller.h"
#include "deploy/rollout.h"
#include "hostlist/hostlist.h"
#include "text/prose.h"

namespace cw::cli {
namespace {

using text::Colour;

struct Look {
  deploy::Findings findings;
  deploy::Plan plan;
};

Look look_at(const Destination& to) {
  auto findings = deploy::examine(*to.blueprint, to.builds, to.scope, to.reach);
  auto plan = deploy::make_plan(*to.blueprint, to.builds, to.scope, findings);
  return {std::move(findings), std::move(plan)};
}

Json cpu_seconds(const deploy::Findings& findings) {
  double reaching = 0;
  for (const auto& seen : findings.hosts) reaching += seen.cpu_seconds;
  return {{"reaching", reaching},
          {"planning", (static_cast<double>(std::clock()) / CLOCKS_PER_SEC) - reaching}};
}

/// What must hold before anything is touched.
Result<> may_begin(const Destination& to, const Look& before, const DeployOptions& options) {
  const auto controller = controller_host(to.blueprint->cluster);
  for (const auto& [why, hosts] : before.plan.refused) {
    if (contains(hosts, controller))
      return failure("nothing was changed, since the controller is refused: {}", why);
  }
  if (to.namespaces && !before.plan.due.empty()) {
    return failure(
        "a lab of namespaces keeps the files that it started with; add '--only accounts', or start "
        "it again, or use 'lab up --vm'");
  }
  if (!before.findings.controller.silence.empty())
    return failure("nothing was changed, since the controller stopped answering: {}",
                   before.findings.controller.silence);
  if (!before.plan.is_destructive()) return {};
  return confirm("this removes something, undoes a hand edit or hurts a job", options.yes);
}

/// A host that has locked us out comes back when its timer has run.
void await_undoing(const Destination& to, const std::vector<deploy::Remark>& failures) {
  const auto patience =
      Duration{(deployment_of(to.blueprint->cluster).undo_after.seconds * 2) + 60};
  for (const auto& [why, hosts] : failures) {
    if (why.find("on trial") == std::string::npos || why.find("connect") == std::string::npos)
      continue;
    to.progress(
        fmt::format("no new connection to {} succeeds; waiting for the change to undo itself",
                    hostlist::fold(hosts)));
    os::wait_until(patience, [&] {
      const auto script = fmt::format("flock {}/files.lock true", to.reach.state);
      return to.reach.run(hosts.back(), script).has_value() || sleep(3) != 0;
    });
  }
}

void print_ending(const Destination& to, int release, bool is_done,
                  const std::vector<deploy::Remark>& failures, const deploy::Plan& rest) {
  if (is_done) return print(fmt::format("Release {} is deployed to {}.\n", release, to.name));
  print("\n");
  print_remarks("failed", Colour::red, failures);
  print_plan(rest);
  print(fmt::format("Release {} is not whole yet; the same command does what is left.\n", release));
}

Result<deliver::Design> earlier_design(Destination& to, const Cluster& cluster,
                                       const DeployOptions& options) {
  const auto release =
      deploy::find_release(to.reach, controller_host(cluster),
                           options.release > 0 ? std::optional(options.release) : std::nullopt);
  CW_TRY(release);
  to.restores = release->number;
  note(fmt::format("this is release {} of {}, and {} is not changed", release->number, cluster.name,
                   options.spec));
  auto design = deliver::read_design(fmt::format("release {}", release->number), release->source);
  if (design.sound() == nullptr && !options.json)
    show_diagnostics(design.diagnostics, design.file, design.source);
  return design;
}

Result<Exit> run_deploy(const DeployOptions& options) {
  auto design = load(options);
  CW_TRY(design);
  const bool restores = options.restore || options.release > 0;
  // A mistake in today's file must not stand in the way of going back from it.
  if (restores ? !design->cluster : design->sound() == nullptr) return refuse(*design, options);
  const auto to = Destination::find(*design->cluster, options);
  CW_TRY(to);
  const auto controller = controller_host(*design->cluster);
  if (restores) design = earlier_design(**to, *design->cluster, options);
  CW_TRY(design);
  if (design->sound() == nullptr) return refuse(*design, options);
  CW_TRY((*to)->describe(*design->sound()));

  std::optional<os::Child> lock;
  if (!options.plan) {
    auto held = deploy::take_lock((*to)->reach, controller);
    CW_TRY(held);
    lock.emplace(std::move(*held));
  }
  Json report{{"cluster", design->cluster->name}, {"target", (*to)->name}};
  const auto exit = options.patch ? patch_hosts(**to, options, report)
                                  : deploy_to(**to, *design, options, report);
  if (exit && options.json) print_json(report);
  return exit;
}

}  // namespace

Result<Exit> deploy_to(Destination& to, const deliver::Design& design, const DeployOptions& options,
                       Json& report) {
  to.scope.prunes = options.prune;
  to.scope.spares_jobs = !options.now;
  to.progress(fmt::format("looking at {} of {}", text::count(std::ssize(to.scope.machines), "host"),
                          to.name));
  auto look = look_at(to);
  report.update(json_of(look.plan));
  report["cpu_s"] = cpu_seconds(look.findings);
  if (!options.json) print_plan(look.plan);
  const bool has_work = !look.plan.changes.empty();
  if (!has_work && !options.json)
    print(look.plan.leaves_hosts_out() ? "Nothing to change on the others.\n"
                                       : "Nothing to change.\n");
  if (options.plan) return look.plan.leaves_hosts_out() ? Exit::wrong : Exit::well;

  std::vector<deploy::Remark> failures;
  const auto at = to.workplace();
  if (has_work) CW_TRY(may_begin(to, look, options));
  const auto controller = controller_host(at.blueprint.cluster);
  const auto release =
      to.restores ? *to.restores : deploy::save_release(to.reach, controller, design.source);
  CW_TRY(release);
  const auto drained = look.plan.to_drain;
  if (has_work) {
    auto failed = deploy::roll_out(at, to.scope, look.findings, look.plan);
    CW_TRY(failed);
    failures = std::move(*failed);
    await_undoing(to, failures);
    to.progress("looking again");
    look = look_at(to);
  }
  const auto resumed = deploy::release_nodes(at, to.scope, drained, look.findings.live, look.plan);
  CW_TRY(resumed);

  const bool is_done =
      failures.empty() && look.plan.changes.empty() && !look.plan.leaves_hosts_out();
  if (to.restores && is_done) CW_TRY(deploy::make_current(to.reach, controller, *release));
  report.update({{"release", *release},
                 {"done", is_done},
                 {"failures", json_of(failures)},
                 {"resumed", *resumed},
                 {"remaining", json_of(look.plan)}});
  if (options.json) return is_done ? Exit::well : Exit::wrong;
  if (!resumed->empty()) print(fmt::format("Resumed {}.\n", hostlist::fold(*resumed)));
  if (has_work) print_ending(to, *release, is_done, failures, look.plan);
  return is_done ? Exit::well : Exit::wrong;
}

void declare_deploy(Command parent) {
  auto [command, options] =
      parent.add("deploy", run_deploy, "Make the machines what the file describes",
                 "deploy cluster.yaml --plan");
  declare_reach_options(command, options);
  command.flag("--plan,--dry-run", options.plan,
               "Only show what would change, and which jobs it would hurt");
  command.flag("-y,--yes", options.yes, "Do not ask before a destructive change");
  command.flag("--now", options.now,
               "Do not wait for the jobs that are in the way; they may be ended");
  const auto prune =
      command.flag("--prune", options.prune,
                   "Remove the accounts, users, QOS and limits that others have added");
  const auto restore =
      command.flag("--restore", options.restore,
                   "Deploy the release before the current one, in place of the file");
  const auto release =
      command.option("--release", options.release, "Deploy that release, in place of the file")
          .type("N")
          .range(1, 1'000'000'000);
  command
      .option("--state", options.state,
              "For the secrets and the log [~/.local/state/clusterwright/NAME]")
      .type("DIR");
  const auto patch = command
                         .flag("--patch", options.patch,
                               "Drain, update, reboot, check and resume hosts, in batches")
                         .excludes(prune)
                         .excludes(restore)
                         .excludes(release);
  command.option("--batch", options.batch, "Nodes to patch at a time [a tenth]")
      .type("N")
      .range(1, 100'000)
      .needs(patch);
  const auto at =
      command
          .option("--at", options.window_start,
                  "Patch in a window reserved from then: 22:00, now+1hour, 2027-03-01T06:00")
          .type("TIME")
          .needs(patch);
  command.option("--for", options.window_length, "The window's length")
      .type("DURATION")
      .shows_default()
      .needs(at);
}

}  // namespace cw::cli
