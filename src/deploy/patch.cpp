#include "deploy/patch.h"

#include <functional>
#include <thread>

#include "deploy/drains.h"
#include "hostlist/hostlist.h"

namespace cw::deploy {
namespace {

constexpr const char* patch_reason = "deploy: patching";
constexpr const char* reservation = "clusterwright-patch";
constexpr std::chrono::seconds between_looks{5};

std::set<std::string> busy_nodes(const std::vector<Job>& jobs) {
  std::set<std::string> busy;
  for (const auto& job : jobs) {
    if (!job.waits) busy.insert(job.hosts.begin(), job.hosts.end());
  }
  return busy;
}

/// The hosts of a batch that are Slurm's nodes.
Names nodes_among(const Inventory& inventory, Names hosts) {
  std::erase_if(hosts,
                [&](const std::string& host) { return inventory.class_of(host) == nullptr; });
  return hosts;
}

/// Whether nobody has taken it out for a reason of their own since we drained it. Slurm's own
/// reasons come from the reboot.
bool is_still_ours(const node::Standing& node) {
  return is_drained_for(node, patch_reason) ||
         (node.is_held() &&
          contains({"Not responding", "Node unexpectedly rebooted"}, node.reason));
}

class Patcher {
 public:
  Patcher(const Workplace& at, const PatchOptions& options)
      : at_(at), options_(options), controller_(controller_host(at.blueprint.cluster)) {}

  /// Slurm starts no job that would run into the window, so the nodes are empty when it opens.
  [[nodiscard]] Result<> await_window(const Names& nodes) const {
    const auto create = shell_line(
        {"scontrol", "create", "reservation", fmt::format("ReservationName={}", reservation),
         "StartTime=" + options_.start, fmt::format("Duration={}", options_.length.minutes()),
         "Users=root", "Flags=MAINT,IGNORE_JOBS", "Nodes=" + hostlist::fold(nodes)});
    end_window();
    if (const auto made = at_.reach.run(controller_, create); !made)
      return failure("Slurm would not reserve the window: {}", made.error().message);
    at_.progress(
        fmt::format("reserved {} from {}; waiting", hostlist::fold(nodes), options_.start));
    while (true) {
      const auto shown = window();
      if (!shown) return failure("the reservation has gone: {}", shown.error().message);
      if (shown->find("State=ACTIVE") != std::string::npos) return {};
      std::this_thread::sleep_for(between_looks);
    }
  }

  [[nodiscard]] bool is_window_open() const {
    return window().value_or("").find("State=ACTIVE") != std::string::npos;
  }

  void end_window() const {
    std::ignore =
        at_.reach.run(controller_, fmt::format("scontrol delete ReservationName={}", reservation));
  }

  Result<> patch_batch(const Names& hosts, Patched& outcome) const {
    auto ours = drain_nodes(at_, nodes_among(at_.blueprint.inventory, hosts), patch_reason);
    CW_TRY(ours);
    CW_TRY(await_empty(hosts));
    at_.progress("patching " + hostlist::fold(hosts));
    const auto failures = run_playbook(at_, {"patch.yml", hosts});
    CW_TRY(failures);
    outcome.failures = *failures;
    const auto has_failed = [&](const std::string& host) {
      return std::ranges::any_of(*failures,
                                 [&](const Remark& each) { return contains(each.hosts, host); });
    };
    std::ranges::remove_copy_if(hosts, std::back_inserter(outcome.done), has_failed);
    std::erase_if(*ours, has_failed);
    auto back = standings_of(at_, *ours);
    CW_TRY(back);
    std::erase_if(*back, std::not_fn(is_still_ours));
    return resume_nodes(at_, names_of(*back));
  }

 private:
  [[nodiscard]] Result<std::string> window() const {
    return at_.reach.run(controller_, fmt::format("scontrol show reservation {}", reservation));
  }

  /// It outwaits a Slurm that does not answer.
  [[nodiscard]] Result<> await_empty(const Names& hosts) const {
    for (Names awaited;; std::this_thread::sleep_for(between_looks)) {
      const auto answer = read_jobs(at_.blueprint, at_.reach);
      CW_TRY(answer);
      const auto& jobs = *answer;
      if (!jobs) continue;
      auto busy = hosts;
      std::erase_if(
          busy, [all = busy_nodes(*jobs)](const std::string& host) { return !all.contains(host); });
      if (busy.empty()) return {};
      if (std::exchange(awaited, busy) == busy) continue;
      at_.progress((options_.spares_jobs ? "waiting for the jobs on " : "ending the jobs on ") +
                   hostlist::fold(busy));
      if (!options_.spares_jobs) CW_TRY(end_jobs(jobs_on(*jobs, busy)));
    }
  }

  /// A batch job goes back into the queue if it may.
  [[nodiscard]] Result<> end_jobs(const Names& ids) const {
    std::string script;
    for (const auto& id : ids) {
      script += fmt::format("{} || {}\n", shell_line({"scontrol", "requeue", id}),
                            shell_line({"scancel", id}));
    }
    return at_.reach.run(controller_, script + "true").map([](const std::string& /*output*/) {});
  }

  const Workplace& at_;
  const PatchOptions& options_;
  std::string controller_;
};

}  // namespace

std::vector<Names> patch_batches(const Blueprint& blueprint, const Scope& scope, const Live& live,
                                 std::size_t batch) {
  const auto controller = controller_host(blueprint.cluster);
  const auto busy = busy_nodes(live.jobs);
  Names nodes;
  Names servers;
  for (const auto* machine : scope.machines)
    (machine->needs_a("slurmd") && machine->name != controller ? nodes : servers)
        .push_back(machine->name);
  std::ranges::stable_partition(nodes,
                                [&](const std::string& host) { return !busy.contains(host); });
  std::ranges::stable_partition(servers,
                                [&](const std::string& host) { return host != controller; });
  std::vector<Names> batches;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (i % batch == 0) batches.emplace_back();
    batches.back().push_back(nodes[i]);
  }
  for (const auto& host : servers) batches.push_back({host});
  return batches;
}

Result<Patched> patch(const Workplace& at, const std::vector<Names>& batches,
                      const PatchOptions& options) {
  const Patcher patcher(at, options);
  Patched outcome;
  for (const auto& hosts : batches)
    outcome.left.insert(outcome.left.end(), hosts.begin(), hosts.end());
  const bool has_window = !options.start.empty();
  if (has_window) CW_TRY(patcher.await_window(nodes_among(at.blueprint.inventory, outcome.left)));
  Result<> went;
  for (const auto& hosts : batches) {
    if (!went || !outcome.failures.empty() || (has_window && !patcher.is_window_open())) break;
    went = patcher.patch_batch(hosts, outcome);
    outcome.left.erase(outcome.left.begin(), outcome.left.begin() + std::ssize(hosts));
  }
  if (has_window) patcher.end_window();
  CW_TRY(went);
  return outcome;
}

}  // namespace cw::deploy
