#pragma once

#include "sched/schedule.h"
#include "sched/tune/space.h"

namespace cw::sched::tune {

/// Backfill and priority. A setting that the file passes through is changed where it stands.
std::vector<Knob> scheduler_knobs(const Cluster& cluster);

/// What one user may hold in the busiest partitions. No value is below what a job of `schedule`
/// held. There are none unless Slurm enforces limits already: turning that on would shut out every
/// user who is not in its database.
std::vector<Knob> limit_knobs(const Cluster& cluster, const Schedule& schedule);

/// Rising, each once.
std::vector<std::int64_t> ladder(std::vector<std::int64_t> values, std::int64_t current);

}  // namespace cw::sched::tune
