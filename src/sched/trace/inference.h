#pragma once

#include "sched/trace/resources.h"
#include "sched/workload.h"
#include "slurm/request/options.h"

namespace cw::sched::trace {

/// What a trace tells of a job's request.
struct Evidence {
  Shown shown;
  slurm::Options stated;  ///< By its command line.
  bool complete = false;  ///< Whether `stated` is all that it asked.

  std::int64_t alike = 1;           ///< The jobs that asked as it did, itself included.
  std::int64_t alike_in_nodes = 1;  ///< Those of them that ran on as many nodes as it did.
};

/// The stated options, and those that must have been added to them for the columns to show what
/// they do. On the cluster that ran the job, the result can run.
Ask infer_ask(Evidence evidence);

}  // namespace cw::sched::trace
