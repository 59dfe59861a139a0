#pragma once

#include <optional>
#include <vector>

#include "slurm/request/offer.h"

namespace cw::slurm {

struct Candidate {
  std::size_t index;  ///< Among the controller's hosts.
  const Host* host;
  Offer offer;
  bool required = false;  ///< By --nodelist.

  /// Lighter nodes are used first.
  [[nodiscard]] std::pair<Count, Count> weight() const { return {host->weight, -offer.near_gpus}; }
};

/// Slurm gives `wanted` nodes if it can, and otherwise any count from `least` to `most`.
struct NodeCount {
  Count least;
  Count wanted;
  Count most;
};

/// The count as the job's tasks narrow it.
NodeCount fit_to_tasks(const Job& job, NodeCount count);

/// The nodes that Slurm picks from `candidates`, which are in the controller's order.
std::optional<std::vector<Candidate>> choose_nodes(const Job& job,
                                                   const std::vector<Candidate>& candidates,
                                                   NodeCount count);

}  // namespace cw::slurm
