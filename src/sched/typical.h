#pragma once

#include "compute/workers.h"
#include "sched/simulate.h"

namespace cw::sched {

/// A small queue is chaotic: a second's difference can move its mean wait by a tenth. So this plays
/// the workload under several timings, and returns the schedule whose waits, overall and by class,
/// are nearest to their average. A large workload averages itself, and is played once.
Schedule simulate_typical(const Cluster& cluster, const Workload& workload, bool keep_bookings,
                          Workers workers);

}  // namespace cw::sched
