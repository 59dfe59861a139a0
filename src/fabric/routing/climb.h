#pragma once

#include <limits>
#include <vector>

#include "compute/random.h"
#include "fabric/routing/channel_order.h"

namespace cw::fabric {

/// Finds routes to one switch that climb an order. No priority queue is needed, since the order
/// itself says which links to settle first.
class Climber {
 public:
  Climber(const Graph& graph, const ChannelOrder& order);

  /// Measures the ways to `home`. Those that overrule an entry of `pinned`, if given, count as
  /// much longer.
  void aim(int home, Entries pinned = {});

  /// The turns of a shortest route. There must be one.
  std::vector<Turn> route_from(int from, Random& random) const;

  /// Rewrites a host's entries so that every source's route climbs, keeping what already does.
  /// Each source must have some route. Switches that no traffic needs may be left with `idle`'s
  /// entry.
  void mend(int host, std::span<std::uint8_t> entries, Entries idle, Random& random);

 private:
  static constexpr int no_way = std::numeric_limits<int>::max() / 2;

  template <class Allowed>
  Channel cheapest(int sw, Random& random, Allowed allowed) const;
  void connect(int from, std::span<std::uint8_t> entries, Random& random);

  const Graph& graph_;
  const ChannelOrder& order_;
  int home_ = 0;
  std::vector<int> costs_;  ///< By link: of the best route that starts with it.
  Funnel funnel_;
  std::vector<std::uint8_t> climbing_;
};

/// Pairs of sources between which no route climbs `order`: one for each source that has any.
std::vector<std::pair<int, int>> stranded_pairs(const Graph& graph, const ChannelOrder& order,
                                                Random& random);

}  // namespace cw::fabric
