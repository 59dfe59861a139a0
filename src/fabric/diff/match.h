#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "fabric/fabric.h"

namespace cw::fabric {

enum class Evidence : std::uint8_t { guid, name, cabling };

/// Which node of one fabric is which of another. In both, every adapter has one port.
struct Matching {
  static constexpr int none = -1;

  std::vector<int> found;          ///< By node of the design.
  std::vector<int> designed;       ///< By node that was found.
  std::vector<Evidence> evidence;  ///< By node of the design.

  Matching(const Fabric& design, const Fabric& discovered)
      : found(design.nodes.size(), none),
        designed(discovered.nodes.size(), none),
        evidence(design.nodes.size(), Evidence::cabling) {}

  /// Either may be `none`.
  void pair(int design_node, int found_node) {
    if (design_node != none) found[design_node] = found_node;
    if (found_node != none) designed[found_node] = design_node;
  }
};

/// The machine of an adapter: "node01" for "Node01.example.org mlx5_0". Empty if the adapter still
/// has its maker's description.
std::string machine_of(const Node& adapter);

/// Pairs the nodes that have the same GUID, and then those that have the same name.
Matching match_by_identity(const Fabric& design, const Fabric& discovered);

/// Pairs the rest so that many cables are as designed.
void match_by_cabling(const Fabric& design, const Fabric& discovered, Matching& matching);

}  // namespace cw::fabric
