#include "deliver/proof.h"

#include <unistd.h>

#include "accept/lab_checks.h"
#include "deliver/acceptance.h"
#include "lab/launch.h"

namespace cw::deliver {
namespace {

using accept::Status;
using accept::Verdict;

Proof proof_of(accept::Finding boot, std::vector<Verdict> checks, std::vector<Verdict> acceptance) {
  checks.insert(checks.begin(), {std::move(boot), "boot", boot_claim, accept::Origin::lab});
  std::ranges::move(acceptance, std::back_inserter(checks));
  return {std::move(checks)};
}

Proof skip(const Cluster& cluster, const Options& options, accept::Finding boot,
           const std::string& why) {
  return proof_of(std::move(boot), accept::skip_lab_checks(cluster, options.max_nodes, why),
                  skip_acceptance(cluster, options.max_nodes, why));
}

Result<Proof> examine(const Cluster& cluster, const lab::Lab& lab, const lab::Plan& plan,
                      const Progress& progress) {
  // First, since the lab's checks end by killing the controller.
  auto acceptance = rehearse_acceptance(cluster, lab, progress);
  CW_TRY(acceptance);
  auto checks = accept::run_lab_checks(cluster, lab, {}, [&](const Verdict& verdict) {
    progress(fmt::format("{}: {}", name_of(verdict.status), verdict.name));
  });
  auto proof =
      proof_of({Status::pass, plan.summary()}, std::move(checks), std::move(acceptance->checks));
  proof.outputs = std::move(acceptance->files);
  return proof;
}

}  // namespace

Result<Proof> prove(const Cluster& cluster, const Options& options, const Progress& progress,
                    const std::function<void()>& meanwhile) {
  const auto installation =
      options.use_lab ? lab::find_installation() : failure("--no-lab was given");
  if (!installation) {
    meanwhile();
    const auto& why = installation.error().message;
    return skip(cluster, options, accept::not_run(why), why);
  }
  const auto plan = lab::make_plan(cluster, *installation,
                                   {fmt::format("deliver-{}", getpid()), options.max_nodes});
  CW_TRY(plan);
  progress("lab: starting " + plan->summary());
  auto launch = lab::Launch::begin(*plan);
  CW_TRY(launch);
  meanwhile();
  const auto running =
      launch->await_ready([&](const std::string& step) { progress("lab: " + step); }).and_then([&] {
        return lab::Lab::open(plan->name);
      });
  auto proof = running ? examine(cluster, *running, *plan, progress)
                       : skip(cluster, options, {Status::fail, running.error().message},
                              "the lab did not start");
  CW_TRY(proof);
  proof->differences = plan->differences;
  proof->logs = lab::read_logs(plan->name).value_or(os::FileTree{});
  return proof;
}

}  // namespace cw::deliver
