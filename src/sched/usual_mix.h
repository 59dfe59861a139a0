#pragma once

#include "sched/job_class.h"

namespace cw::sched {

/// Classes for a cluster whose file has none: on every node that a job can reach, many small jobs
/// and a few large ones, with GPUs where there are any. A class's share is the number of CPUs that
/// it would keep busy at full load.
std::vector<RunnableClass> usual_mix(const slurm::Controller& controller);

}  // namespace cw::sched
