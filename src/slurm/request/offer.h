#pragma once

#include <vector>

#include "slurm/request/job.h"

namespace cw::slurm {

/// The most that one idle node can give a job.
struct Offer {
  struct Gres {
    Count count = 0;  ///< Those that the job can pay for in CPUs and memory.
    Count installed = 0;
    Count most = 0;  ///< A bound from the request, or zero.
  };

  const NodeType* type = nullptr;
  Count cpus = 0;
  Count cores = 0;
  std::vector<Gres> gres;  ///< For each of the job's requests.
  Count near_gpus = 0;     ///< Slurm prefers the node that has most of the GPUs that are wanted.

  // Set by `fit_tasks`.
  Count most_tasks = 0;
  Count least_cpus = 0;

  [[nodiscard]] Count gpus(const Job& job) const;
};

/// What the controller holds against a node's configuration before it thinks of cores.
std::optional<Objection> rule_out(const Job& job, const NodeType& type);

Allowed<Offer> make_offer(const Job& job, const NodeType& type);

/// Narrows the offer to whole tasks, each with its GPUs, and gives the CPUs that those can use.
/// `found` is how many of each resource the job has from other nodes.
Count fit_tasks(const Job& job, Offer& offer, const std::vector<Count>& found, Count nodes_left);

}  // namespace cw::slurm
