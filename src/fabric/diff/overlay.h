#pragma once

#include <vector>

#include "fabric/design/faults.h"
#include "fabric/diff/diff.h"
#include "fabric/diff/match.h"

namespace cw::fabric {

/// Two fabrics with one numbering of their nodes: the design's, and after those the nodes that it
/// lacks. Each cabled port of an adapter is a node, since some tools cannot tell which share one.
struct Overlay {
  Fabric designed;
  Fabric found;                    ///< A node that was not found has no cables.
  std::vector<Socket> sockets;     ///< By node; a switch's has port 0.
  std::vector<Evidence> evidence;  ///< One for each node that is in both.

  Overlay(const Fabric& design, const Fabric& discovered);

  [[nodiscard]] int size() const { return static_cast<int>(sockets.size()); }
  [[nodiscard]] bool is_missing(int node) const { return !has_cables(found, node); }
  [[nodiscard]] bool is_extra(int node) const { return !has_cables(designed, node); }
  [[nodiscard]] Ends ends(const Cable& cable) const;

 private:
  static bool has_cables(const Fabric& fabric, int node);
};

}  // namespace cw::fabric
