#pragma once

#include <array>

#include "forecast/forecast.h"

/// Each figure of a group of jobs, declared once for the tables, the JSON and the ranges.
namespace cw::forecast {

enum class Unit : std::uint8_t { seconds, ratio, fraction, hours };

struct Measure {
  const char* key;
  Unit unit;
  double (*of)(const sched::Group&);
};

namespace measure {

using G = const sched::Group&;
using enum Unit;

inline constexpr Measure mean_wait{"mean_wait_s", seconds, [](G g) { return g.wait.mean; }};
inline constexpr Measure median_wait{"median_wait_s", seconds, [](G g) { return g.wait.median; }};
inline constexpr Measure p95_wait{"p95_wait_s", seconds, [](G g) { return g.wait.p95; }};
inline constexpr Measure p99_wait{"p99_wait_s", seconds, [](G g) { return g.wait.p99; }};
inline constexpr Measure max_wait{"max_wait_s", seconds, [](G g) { return g.wait.most; }};
inline constexpr Measure mean_slowdown{"mean_bounded_slowdown", ratio,
                                       [](G g) { return g.slowdown.mean; }};
inline constexpr Measure p95_slowdown{"p95_bounded_slowdown", ratio,
                                      [](G g) { return g.slowdown.p95; }};
inline constexpr Measure cpu_hours{"cpu_hours", hours, [](G g) { return g.cpu_hours; }};
inline constexpr Measure gpu_hours{"gpu_hours", hours, [](G g) { return g.gpu_hours; }};
inline constexpr Measure cpus{"cpu_utilisation", fraction, [](G g) { return g.utilisation.cpus; }};
inline constexpr Measure gpus{"gpu_utilisation", fraction, [](G g) { return g.utilisation.gpus; }};

inline constexpr std::array all{mean_wait, median_wait,   p95_wait,     p99_wait,
                                max_wait,  mean_slowdown, p95_slowdown, cpu_hours,
                                gpu_hours, cpus,          gpus};

}  // namespace measure

/// One group in each trial that has it, the unperturbed one first.
using Versions = std::vector<const sched::Group*>;

/// Of all jobs.
Versions versions_of(const Side& side);

/// Of each group of the unperturbed trial, in its order.
std::vector<Versions> versions_of(const Side& side, sched::Axis axis);

struct Extent {
  double least = 0;
  double most = 0;
};

Extent extent_of(const Measure& measure, const Versions& versions);

/// In how many of the side's trials that goal is met.
std::int64_t times_met(const Side& side, std::size_t goal);

}  // namespace cw::forecast
