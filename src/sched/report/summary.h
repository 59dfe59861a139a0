#pragma once

#include <array>
#include <bit>
#include <optional>
#include <string>
#include <vector>

#include "sched/report/figures.h"

namespace cw::sched {

/// Sizes go up in fours, from 0: 1 CPU, 2-4, 5-16, 17-64 and so on.
inline int size_class(int cpus) {
  return (33 - std::countl_zero(static_cast<std::uint32_t>(std::max(cpus, 1) - 1))) / 2;
}
inline constexpr int size_classes = 17;

/// A number for the run's size in its partition.
inline int cohort_of(const Run& run) {
  return (run.partition * size_classes) + size_class(run.cpus);
}

/// Modelled waits against real ones, for the jobs that have both.
struct Accuracy {
  std::int64_t jobs = 0;
  std::int64_t exact = 0;
  double recorded_mean = 0;
  double modelled_mean = 0;
  double mean_absolute_error = 0;  ///< Of single jobs.

  /// Of the mean, as a fraction of the recorded one; nothing if that is 0.
  [[nodiscard]] std::optional<double> error() const;
};

/// Some of the jobs that ran.
struct Group {
  std::string name;
  std::int64_t jobs = 0;
  Spread wait;
  Spread slowdown;
  double cpu_hours = 0;
  double gpu_hours = 0;

  /// Over the whole period: of its own nodes for a partition, and otherwise of the cluster.
  Utilisation utilisation;
  Accuracy accuracy;
};

/// A way to part jobs into groups. A job goes by its first run.
enum class Axis : std::uint8_t { partition, qos, account, size };
inline constexpr std::array all_axes{Axis::partition, Axis::qos, Axis::account, Axis::size};

/// Jobs that were refused, or would wait for ever, for one reason.
struct LostJobs {
  std::string reason;
  std::int64_t jobs = 0;
  std::vector<int> first;  ///< A few of them.
};

/// What one limit added to the first waits of jobs that ran.
struct LimitCost {
  std::string reason;
  std::int64_t jobs = 0;
  Seconds held = 0;
};

struct Summary {
  Period period;
  Group all;
  std::optional<Utilisation> while_arriving;  ///< Nothing if all jobs came at once.
  Spread recorded_wait;                       ///< Of the jobs in `all.accuracy`.

  // Of runs.
  std::int64_t backfilled = 0;
  std::int64_t timed_out = 0;
  std::int64_t preempted = 0;
  double preempted_cpu_hours = 0;

  std::int64_t lost = 0;
  std::vector<LostJobs> losses;   ///< The commonest first.
  std::vector<LimitCost> limits;  ///< The costliest first.

  /// None is empty. Partitions keep their order, sizes rise, and the others go by name.
  std::array<std::vector<Group>, all_axes.size()> groups;

  [[nodiscard]] const std::vector<Group>& by(Axis axis) const {
    return groups.at(static_cast<std::size_t>(axis));
  }
};

Summary summarise(const Workload& workload, const Schedule& schedule,
                  const std::vector<Fate>& fates);

}  // namespace cw::sched
