#pragma once

#include "sched/workload.h"

namespace cw::sched {

/// The workload with each submission up to two seconds later and each run up to two seconds
/// shorter, for a policy that has no cycles of its own to perturb. Jobs may change places.
Workload jittered(Workload workload, std::uint64_t seed);

}  // namespace cw::sched
