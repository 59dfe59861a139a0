#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cabling/cabling.h"

namespace cw::cabling {

/// Compute nodes that are close together, or a set of smaller such groups.
struct Neighbourhood {
  std::string name;
  std::vector<std::string> nodes;
  std::vector<std::string> parts;
};

/// The fabric that jobs are placed by: of those that can be built, the first with compute nodes.
std::optional<Wiring> compute_fabric(const Cluster& cluster);

/// That fabric as a tree, from the leaves to the root; empty if there is none. A node with several
/// adapters is where its first is.
std::vector<Neighbourhood> neighbourhoods(const Cluster& cluster);

}  // namespace cw::cabling
