#pragma once

#include <vector>

#include "sched/report/figures.h"

namespace cw::sched {

/// The mean of each figure in each of the equal steps of a period.
struct History {
  std::vector<double> waiting;  ///< Jobs that are eligible, and will run.
  std::vector<double> cpus;     ///< Fractions, as in `Utilisation`.
  std::vector<double> gpus;
};

/// Of the cluster, or of one partition. The period is not empty, and holds every run.
History history_of(const Schedule& schedule, Period period, int steps,
                   int partition = Schedule::none);

}  // namespace cw::sched
