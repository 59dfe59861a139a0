#pragma once

#include <deque>
#include <queue>

#include "compute/random.h"
#include "sched/simulate.h"
#include "sched/slurm/waiting_list.h"

namespace cw::sched {

/// A job that runs.
struct Tenant {
  int run = Schedule::none;  ///< In the schedule; none for a slot that is free.
  const Option* option = nullptr;
  Seconds planned_end = 0;  ///< By its time limit, which is all that the scheduler knows.
  std::vector<Berth> berths;
  std::vector<Count> metered;
  double rate = 0;
  bool doomed = false;  ///< It has been told that it is preempted.
};

/// What came of trying to start a job.
enum class Attempt : std::uint8_t { started, busy, held, preempting };

/// What slurmctld knows at one moment, and the ways in which that changes.
class State {
 public:
  State(const slurm::Controller& source, const Workload& jobs, const SimulateOptions& options);

  /// Queues a job, unless it can never run or its owner has queued too many.
  void submit(int job);

  /// The first limit that holds the job now, or null.
  const Cap* limit_on(const Entry& entry) {
    return entry.standing().oversight.caps.empty() ? nullptr : find_limit(entry);
  }

  /// Starts the job on some of the `allowed` nodes, or has others make way for it there.
  Attempt attempt(const Entry& entry, const NodeMask& allowed, bool backfilling);

  /// What the last attempt got, or will get once its victims have gone.
  [[nodiscard]] const std::vector<Berth>& last_berths() const { return last_berths_; }

  /// Whether a job that cannot start may keep nodes from those behind it.
  [[nodiscard]] bool may_hold_nodes(const Entry& entry) const {
    return now - entry.since >= policy.backfill.least_age &&
           entry.priority() >= policy.backfill.least_priority;
  }

  /// Whether they are tasks of one array, in one partition.
  [[nodiscard]] bool are_siblings(const Entry& a, const Entry& b) const {
    return a.option == b.option && arrays_[a.job] >= 0 && arrays_[a.job] == arrays_[b.job];
  }

  [[nodiscard]] bool is_prey(const Tenant& tenant, const Standing& preemptor) const;
  void note_block(int partition, int job);

  /// Gives up on the first job in the queue.
  void lose_first();

  /// When the next job ends, or comes back from being requeued.
  [[nodiscard]] std::optional<Seconds> next_event() const;

  /// Does those that are due. Returns whether any job ended.
  bool settle();

  const slurm::Controller& controller;
  const Workload& workload;
  Policy policy;
  Schedule schedule;
  Nodes nodes;
  Intake intake;
  WaitingList waiting;
  Seconds now = 0;

  std::vector<Tenant> tenants;
  std::vector<std::pair<Seconds, int>> by_planned_end;  ///< Of the tenants.
  std::vector<std::vector<int>> tenants_on;             ///< By node, if there is preemption.
  std::int64_t changes = 0;                             ///< A count of all that has happened.

 private:
  struct Progress {
    Seconds runtime = 0;  ///< What is left of it.
    Seconds queued = 0;
    Seconds since = 0;
    Seconds patient_until = std::numeric_limits<Seconds>::min();
    int hold = Schedule::none;
    int holds = 0;
  };

  /// The end of a run, or without one the return of a job.
  struct Event {
    Seconds time = 0;
    int run = 0;
    int subject = 0;  ///< The tenant, or the job.

    auto operator<=>(const Event&) const = default;
  };

  const Cap* find_limit(const Entry& entry);
  void note_hold(int job, int reason);
  Seconds completing();
  void enqueue(int job);
  void leave(int job);
  void start(const Entry& entry, Allocation allocation, std::vector<Count> metered,
             bool backfilled);
  int record_run(const Entry& entry, const Allocation& allocation, bool backfilled);
  void doom(int slot);
  void finish(int slot);

  bool keeps_bookings_;
  std::optional<Random> noise_;

  std::vector<Progress> progress_;  ///< By job.
  std::vector<int> arrays_;         ///< Likewise.

  std::priority_queue<Event, std::vector<Event>, std::greater<>> events_;
  std::vector<int> free_slots_;
  std::vector<int> blockers_;                ///< By partition.
  std::map<int, std::deque<int>> backlogs_;  ///< By meter: the jobs that it keeps out of the queue.
  std::vector<Berth> last_berths_;
  NodeMask mask_;
};

/// The room that a job could have if some tenants left, and which ones.
struct Eviction {
  Allocation allocation;
  std::vector<int> victims;
};

std::optional<Eviction> plan_eviction(State& state, const Entry& entry, const NodeMask& allowed);

/// The main scheduler. A short pass looks only at the head of the queue.
void schedule_in_order(State& state, bool is_short);

}  // namespace cw::sched
