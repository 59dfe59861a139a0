#pragma once

#include <cstdint>
#include <vector>

#include "compute/workers.h"
#include "fabric/routing/channel_order.h"

namespace cw::fabric {

/// By channel: the routes between hosts that cross it.
using Loads = std::vector<std::int64_t>;

Loads count_loads(const Graph& graph, const Tables& tables, Workers workers);

/// What a change of route must respect.
struct Freedom {
  /// New routes climb this order.
  const ChannelOrder* order = nullptr;
  /// An entry that equals its entry here stays.
  const Grid* pinned = nullptr;
  bool may_lengthen = false;
  /// Changes are kept only if they take this share off the highest load.
  double least_gain = 0.004;
  /// A load that need not be bettered.
  std::int64_t low_enough = 0;
};

/// Moves routes off the busiest links, an entry at a time, until none can go anywhere quieter.
/// `loads` are those of `tables`, before and after. Returns whether it changed anything.
bool balance(const Graph& graph, Tables& tables, Loads& loads, const Freedom& freedom);

}  // namespace cw::fabric
