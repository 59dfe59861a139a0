#pragma once

#include "compute/workers.h"
#include "fabric/tables.h"

/// Shortest paths in a connected fabric.
namespace cw::fabric {

/// Routes every switch's own LID along shortest paths, and returns the distances:
/// `[to][from]`, in cables.
Grid route_switches(const Graph& graph, Tables& tables, Workers workers);

/// Gives each host's missing entries a shortest path, spreading hosts over equal ones.
void fill_shortest(const Graph& graph, const Grid& distances, Tables& tables, Workers workers);

/// An aggregation node is reached as its switch is.
void route_aggregation_nodes(const Graph& graph, Tables& tables);

}  // namespace cw::fabric
