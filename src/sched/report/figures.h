#pragma once

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "sched/schedule.h"

/// The measures of a schedule, from which reports and goals are both made.
namespace cw::sched {

/// "timed-out".
std::string_view name_of(Run::End how);

/// How one job fared.
struct Fate {
  int first_run = Schedule::none;  ///< In `Schedule::runs`; none for a job that never started.
  Seconds wait = 0;                ///< From when it was eligible to its first start.
  Seconds run = 0;                 ///< The length of its last run.

  Seconds again = 0;  ///< What it waited after it was requeued.

  [[nodiscard]] Seconds whole_wait() const { return wait + again; }
  [[nodiscard]] bool started() const { return first_run != Schedule::none; }

  /// The bound keeps jobs of a few seconds from deciding the mean.
  [[nodiscard]] double bounded_slowdown() const {
    constexpr Seconds bound = 10;
    return std::max(1.0,
                    static_cast<double>(wait + run) / static_cast<double>(std::max(run, bound)));
  }
};

/// On the real cluster, if the trace says.
inline std::optional<Seconds> recorded_wait(const Job& job) {
  if (!job.recorded_start) return std::nullopt;
  return std::max<Seconds>(0, *job.recorded_start - job.eligible);
}

/// By job.
std::vector<Fate> fates_of(const Workload& workload, const Schedule& schedule);

/// The least of `values` that at least `percent` of them do not exceed, or 0 if there are none. It
/// reorders them.
double percentile(std::span<double> values, double percent);

/// All 0 if there are no values.
struct Spread {
  double mean = 0;
  double median = 0;
  double p95 = 0;
  double p99 = 0;
  double most = 0;
};

/// It reorders them.
Spread spread_of(std::span<double> values);

struct Period {
  Seconds from = 0;
  Seconds to = 0;

  [[nodiscard]] Seconds length() const { return to - from; }
  [[nodiscard]] Seconds shared_with(Period other) const {
    return std::max<Seconds>(0, std::min(to, other.to) - std::max(from, other.from));
  }
};

/// From when the first job that ran was eligible, to the last end.
Period whole_period(const Schedule& schedule);

/// `whole_period`, cut at the last submission: it leaves out the time in which the queue drains.
/// It is empty if all jobs come at once.
Period arrival_period(const Workload& workload, const Schedule& schedule);
Period arrival_period(const Workload& workload, Period whole);

/// The fractions of the CPUs and GPUs that jobs held; 0 where there are none.
struct Utilisation {
  double cpus = 0;
  double gpus = 0;
};

Utilisation share_held(double cpu_seconds, double gpu_seconds, const Schedule::Capacity& capacity,
                       Period period);

/// Of the cluster; or of one partition's nodes, by that partition's own jobs.
Utilisation utilisation(const Schedule& schedule, Period period, int partition = Schedule::none);

}  // namespace cw::sched
