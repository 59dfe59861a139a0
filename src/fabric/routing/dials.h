#pragma once

#include <vector>

#include "fabric/routing/tree.h"

namespace cw::fabric {

/// How a switch reads a host's number. Going up, its digit is `number / divisor % slots.size()`.
struct Dial {
  static constexpr Channel gap = -1;

  std::vector<Channel> slots;  ///< Its links up, and the gaps that lost ones leave.
  int planes = 0;              ///< How many they lead into.
  int divisor = 1;
  /// The same, had the levels below chosen only among planes.
  int plane_divisor = 1;
  /// For choosing among children. There is a choice where leaves have several parents in one plane,
  /// such as a director's line cards; this repeats the digit by which a leaf picks among those.
  int child_divisor = 1;
};

/// By switch.
std::vector<Dial> set_dials(const Graph& graph, const Tree& tree);

}  // namespace cw::fabric
