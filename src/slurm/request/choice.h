#pragma once

#include <optional>
#include <vector>

#include "slurm/request/offer.h"

namespace cw::slurm {

struct Candidate {
  std::size_t host;  ///< Its index in the controller.
  Count weight;
  Offer offer;
  bool required = false;  ///< By --nodelist.
};

/// Slurm gives `wanted` nodes if it can, and otherwise any count from `least` to `most`.
struct NodeCount {
  Count least;
  Count wanted;
  Count most;
};

/// The nodes that cons_tres picks from `candidates`, which are in the controller's order: light
/// ones first, and among those, the smallest run of neighbours that is enough.
std::optional<std::vector<Candidate>> choose_nodes(const Job& job,
                                                   std::vector<Candidate> candidates,
                                                   NodeCount count);

}  // namespace cw::slurm
