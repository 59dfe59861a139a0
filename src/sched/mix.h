#pragma once

#include "diag/result.h"
#include "model/cluster.h"
#include "sched/workload.h"

namespace cw::sched {

/// Jobs that arrive at random during `span`, from the cluster file's classes, or if it has none
/// from a mix that suits its partitions and hardware. The cluster accepts every one of them.
Result<Workload> generate_workload(const Cluster& cluster, Seconds span, std::uint64_t seed);

}  // namespace cw::sched
