#pragma once

#include "sched/schedule.h"

namespace cw::sched {

/// First come, first served, with EASY backfilling (Lifka, 1995), on one pool of processors.
Schedule simulate_easy(const Workload& workload, std::int64_t processors);

}  // namespace cw::sched
