#include "sched/simulate.h"

#include "compute/random.h"
#include "sched/slurm/backfill.h"

namespace cw::sched {
namespace {

constexpr Seconds never = std::numeric_limits<Seconds>::max();

/// When each job reaches the queue, in that order.
std::vector<std::pair<Seconds, int>> arrivals_of(const Workload& workload, std::uint64_t seed) {
  std::vector<std::pair<Seconds, int>> arrivals;
  arrivals.reserve(workload.jobs.size());
  for (const auto& job : workload.jobs)
    arrivals.emplace_back(job.eligible, static_cast<int>(arrivals.size()));
  std::ranges::sort(arrivals);
  Random random(seed);
  for (std::size_t i = 1; i < arrivals.size() && seed != 0; ++i)
    arrivals[i].first = std::max(arrivals[i - 1].first, arrivals[i].first + random.below(2));
  return arrivals;
}

/// slurmctld's timers. A pass that could only repeat the last is left out.
class Clock {
 public:
  Clock(State& state, const SimulateOptions& options)
      : state_(state),
        policy_(state.policy),
        backfill_(state),
        arrivals_(arrivals_of(state.workload, options.perturbation + options.timing)),
        arrival_(arrivals_.begin()) {
    const auto start = arrivals_.empty() ? 0 : arrival_->first;
    // The controller's timers all start with it. No trace says when; in the lab it is just before.
    auto boot = start - 2;
    if (options.timing != 0) boot += Random(options.timing << 32).below(3) - 1;
    if (options.perturbation != 0) boot -= Random(options.perturbation << 32).below(3600);
    state.intake.shares.begin(boot);
    full_pass_ = boot + policy_.main.interval;
    last_pass_ = boot - policy_.main.submit_delay;
    last_cycle_ = boot;
  }

  void run() {
    for (auto next = next_time(); next != never; next = next_time()) step(next);
  }

 private:
  [[nodiscard]] bool backfill_has_work() const {
    return policy_.backfill.enabled && seen_by_backfill_ != state_.changes;
  }

  [[nodiscard]] Seconds next_time() const {
    auto next = std::min({state_.next_event().value_or(never), short_pass_,
                          arrival_ != arrivals_.end() ? arrival_->first : never});
    if (backfill_has_work())
      next = std::min(next, std::max(state_.now + 1, last_cycle_ + policy_.backfill.interval));
    if (state_.waiting.empty()) return next;
    if (seen_in_full_ != state_.changes) next = std::min(next, full_pass_);
    if (depends_on_time()) next = std::min(next, state_.intake.shares.next_period());
    return next;
  }

  [[nodiscard]] bool depends_on_time() const {
    return state_.waiting.drifts() || policy_.backfill.least_age > 0 ||
           !state_.tenants_on.empty() || state_.intake.meters.counts_minutes();
  }

  void step(Seconds now) {
    state_.now = now;
    if (now >= state_.intake.shares.next_period() && depends_on_time()) ++state_.changes;
    state_.intake.shares.advance(now);
    const bool is_full_due = catch_up_full_passes(now);

    if (state_.settle()) policy_.main.defers ? ask_for_pass() : schedule_in_order(state_, true);
    for (; arrival_ != arrivals_.end() && arrival_->first <= now; ++arrival_) {
      state_.submit(arrival_->second);
      ask_for_pass();
    }
    if (is_full_due || short_pass_ <= now) pass(is_full_due);
    if (backfill_has_work() && now >= last_cycle_ + policy_.backfill.interval) {
      backfill_.cycle();
      last_cycle_ = now;
      seen_by_backfill_ = state_.changes;
    }
  }

  /// Returns whether one falls on this second.
  bool catch_up_full_passes(Seconds now) {
    if (now < full_pass_) return false;
    const auto latest = now - ((now - full_pass_) % policy_.main.interval);
    full_pass_ = latest + policy_.main.interval;
    last_pass_ = std::max(last_pass_, latest);
    return latest == now;
  }

  void ask_for_pass() {
    short_pass_ =
        std::min(short_pass_, std::max(state_.now, last_pass_ + policy_.main.submit_delay));
  }

  void pass(bool is_full) {
    last_pass_ = state_.now;
    short_pass_ = never;
    if (is_full) seen_in_full_ = state_.changes;
    schedule_in_order(state_, !is_full);
    if (is_full && state_.by_planned_end.empty() && !state_.waiting.empty()) state_.lose_first();
  }

  State& state_;
  const Policy& policy_;
  Backfiller backfill_;
  std::vector<std::pair<Seconds, int>> arrivals_;
  std::vector<std::pair<Seconds, int>>::iterator arrival_;
  Seconds full_pass_ = 0;
  Seconds short_pass_ = never;
  Seconds last_pass_ = 0;
  Seconds last_cycle_ = 0;
  std::int64_t seen_in_full_ = 0;
  std::int64_t seen_by_backfill_ = 0;
};

void describe_capacity(const slurm::Controller& controller, const Nodes& nodes,
                       Schedule& schedule) {
  const auto add = [&](Schedule::Capacity& capacity, std::size_t host) {
    if (!nodes.working().has(static_cast<int>(host))) return;
    capacity.cpus += controller.hosts[host].type->job_cpus();
    capacity.gpus += controller.hosts[host].type->gres_count("gpu");
  };
  schedule.cluster.name = controller.cluster().name;
  for (std::size_t host = 0; host < controller.hosts.size(); ++host) add(schedule.cluster, host);
  for (const auto& queue : controller.queues) {
    auto& capacity = schedule.partitions.emplace_back(Schedule::Capacity{queue.name});
    for (const auto host : queue.hosts) add(capacity, host);
    for (int other = 0; other < std::ssize(controller.queues); ++other) {
      if (controller.inventory->overlap(*queue.source, *controller.queues[other].source))
        capacity.overlaps.push_back(other);
    }
  }
}

}  // namespace

Schedule simulate(const Cluster& cluster, const Workload& workload,
                  const SimulateOptions& options) {
  const Inventory inventory(cluster);
  const slurm::Controller controller(inventory);
  State state(controller, workload, options);
  describe_capacity(controller, state.nodes, state.schedule);
  Clock(state, options).run();
  std::ranges::move(unmodelled_settings(controller), std::back_inserter(state.schedule.notes));
  return std::move(state.schedule);
}

}  // namespace cw::sched
