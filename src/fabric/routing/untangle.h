#pragma once

#include <cstdint>

#include "compute/workers.h"
#include "fabric/routing/wishes.h"

namespace cw::fabric {

/// Host traffic on one lane, and the order that proves it free of loops.
struct Untangled {
  Tables tables;
  ChannelOrder order;
  std::int64_t max_load = 0;
};

/// Changes `ideal`, whose routes all arrive but form credit loops, until they form none. Routes in
/// `pinned`, if given, are the last to give way. It always succeeds on a connected fabric.
///
/// Each attempt fixes a few escape routes that obey up*/down* from some root, so they cannot
/// conflict; admits the ideal routes' turns around them, busiest first; and adds escapes until
/// every pair has a way. The ideal routes that lost a turn are then mended, and the load balanced.
/// The best attempt wins.
Untangled untangle(const Graph& graph, const Tables& ideal, const Wishes& wishes,
                   const Grid* pinned, Workers workers);

/// Ordered pairs of hosts.
struct Detours {
  std::int64_t broken = 0;     ///< Without a pinned route.
  std::int64_t displaced = 0;  ///< With one, and not on it.
};

Detours count_detours(const Graph& graph, const Tables& tables, const Grid& pinned);

}  // namespace cw::fabric
