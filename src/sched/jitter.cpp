#include "sched/jitter.h"

#include <algorithm>

#include "compute/random.h"

namespace cw::sched {

Workload jittered(Workload workload, std::uint64_t seed) {
  Random random(seed);
  for (auto& job : workload.jobs) {
    const int delay = random.below(3);
    job.submit += delay;
    job.eligible += delay;
    job.runtime = std::max(std::min<Seconds>(job.runtime, 1), job.runtime - random.below(3));
  }
  std::ranges::stable_sort(workload.jobs, {}, &Job::submit);
  return workload;
}

}  // namespace cw::sched
