#include "sched/typical.h"

#include <bit>
#include <map>

#include "sched/report/figures.h"

namespace cw::sched {
namespace {

constexpr std::int64_t most_timings = 31;

/// Jobs times nodes, over all timings: about a second's work.
constexpr std::int64_t budget = 2'000'000;
constexpr std::int64_t nodes_worth_of_overhead = 64;

/// Mean waits by class. The first is that of all jobs.
using Waits = std::map<std::pair<char, std::string>, double>;

Waits mean_waits(const Workload& workload, const Schedule& schedule) {
  Waits sums;
  Waits counts;
  for (const auto& fate : fates_of(workload, schedule)) {
    if (!fate.started()) continue;
    const auto& run = schedule.runs[fate.first_run];
    const auto& owner = schedule.owners[schedule.owner_of[run.job]];
    const auto size = (std::bit_width(static_cast<unsigned>(run.cpus - 1)) + 1) / 2;
    for (const Waits::key_type& key : {Waits::key_type{},
                                       {'a', owner.account},
                                       {'q', owner.qos},
                                       {'p', std::to_string(run.partition)},
                                       {'s', std::to_string(size)}}) {
      sums[key] += static_cast<double>(fate.wait);
      ++counts[key];
    }
  }
  for (auto& [key, sum] : sums) sum /= counts[key];
  return sums;
}

/// The whole counts for as much as all of its classes.
double distance(const Waits& waits, const Waits& average) {
  double sum = 0;
  for (const auto& [key, wait] : waits) {
    const double error = (wait - average.at(key)) / (average.at(key) + 1);
    sum += error * error * (key.first == 0 ? static_cast<double>(waits.size()) : 1);
  }
  return sum;
}

}  // namespace

Schedule simulate_typical(const Cluster& cluster, const Workload& workload, bool keep_bookings,
                          Workers workers) {
  auto nodes = nodes_worth_of_overhead;
  for (const auto& each : cluster.nodes) nodes += std::ssize(each.hosts);
  const auto timings = std::min(budget / (nodes * (std::ssize(workload.jobs) + 1)), most_timings);
  if (timings < 3) return simulate(cluster, workload, {.keep_bookings = keep_bookings});

  std::vector<Schedule> schedules(timings);
  std::vector<Waits> waits(timings);
  workers.each(static_cast<int>(timings), [&](int i, int) {
    schedules[i] =
        simulate(cluster, workload,
                 {.keep_bookings = keep_bookings, .timing = static_cast<std::uint64_t>(i)});
    waits[i] = mean_waits(workload, schedules[i]);
  });
  Waits average;
  for (const auto& each : waits) {
    for (const auto& [key, wait] : each) average[key] += wait / static_cast<double>(timings);
  }
  const auto nearest = std::ranges::min_element(
      waits, {}, [&](const Waits& each) { return distance(each, average); });
  return std::move(schedules[nearest - waits.begin()]);
}

}  // namespace cw::sched
