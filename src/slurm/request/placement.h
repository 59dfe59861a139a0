#pragma once

#include "slurm/request/constraint.h"
#include "slurm/request/layout.h"

namespace cw::slurm {

struct Placement {
  std::vector<Candidate> nodes;
  std::vector<const NodeType*> possible;  ///< All that could serve, had those been busy.
};

/// Finds nodes for the job in its partition, with the whole cluster idle.
Allowed<Placement> place(const Controller& controller, const Job& job, NodeCount count);

/// What the controller has against the job in every kind of node, before it counts them.
std::optional<Objection> no_node_suits(const Controller& controller, const Job& job);

}  // namespace cw::slurm
