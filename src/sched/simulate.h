#pragma once

#include "model/cluster.h"
#include "sched/schedule.h"

namespace cw::sched {

struct SimulateOptions {
  /// 0 plays the workload as it is. Any other seed shifts the scheduler's cycles, each submission
  /// by up to a second and each runtime by up to 1%, as a repeat on a real cluster would.
  std::uint64_t perturbation = 0;
  bool keep_bookings = false;

  /// Any but 0 draws only what a trace in whole seconds leaves open: on which side of a second each
  /// job arrives and its nodes come free, and the moment at which the controller started.
  std::uint64_t timing = 0;
};

/// Plays the workload on a model of the cluster's Slurm. The result depends only on the arguments,
/// and several may run at once.
Schedule simulate(const Cluster& cluster, const Workload& workload,
                  const SimulateOptions& options = {});

}  // namespace cw::sched
