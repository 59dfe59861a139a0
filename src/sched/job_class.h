#pragma once

#include "sched/workload.h"
#include "slurm/request/controller.h"

namespace cw::sched {

/// A class of jobs that the cluster runs, whichever of its owners submits and at any limit up to
/// `longest_limit`.
struct RunnableClass {
  JobClass source;
  Ask ask;  ///< Its processors are those that a job holds, which may be more than it asks for.
  std::vector<Owner> owners;
  Seconds stated_limit = 0;  ///< As `Job::limit`; 0 if the request has no --time.
  Seconds longest_limit = 0;

  /// Runtimes are even on a logarithmic scale, as those of real logs roughly are.
  [[nodiscard]] double mean_runtime() const;
};

/// The error's path starts within the class.
tl::expected<RunnableClass, Diagnostic> admit_class(const slurm::Controller& controller,
                                                    const JobClass& job_class);

}  // namespace cw::sched
