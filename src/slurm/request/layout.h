#pragma once

#include "slurm/request/choice.h"

namespace cw::slurm {

/// What a job holds on one node.
struct Allotment {
  const Host* host = nullptr;
  Count tasks = 0;
  Count cpus = 0;
  Count memory = 0;
  std::vector<NodeGres> gres;
};

/// Deals the job's tasks to the chosen nodes, and rounds each node's part up to what Slurm gives
/// out. It fails if the rounded part no longer fits, which leaves the job waiting.
Allowed<std::vector<Allotment>> lay_out(const Job& job, const std::vector<Candidate>& nodes);

}  // namespace cw::slurm
