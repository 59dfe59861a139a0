#pragma once

#include <optional>

#include "fabric/routing/channel_order.h"

/// Several lanes. Lane 0 has the routes that climb a given order, and those between any other two
/// switches take the first lane in which they close no loop. Results are as in `Tables::lanes`.
namespace cw::fabric {

/// Gives both directions of a pair one lane, since the connection manager takes one SL from one
/// path record and uses it both ways. Nothing if `count` lanes are too few for that.
std::optional<Grid> two_way_lanes(const Graph& graph, const Tables& tables,
                                  const ChannelOrder& order, int count);

struct OneWayLanes {
  Grid lanes;
  std::vector<int> unplaced;  ///< The hosts to which some route found no lane.
};

/// Gives each direction its own lane, as OpenSM's dfsssp and nue do. That needs far fewer.
OneWayLanes one_way_lanes(const Graph& graph, const Tables& tables, const ChannelOrder& order,
                          int count);

}  // namespace cw::fabric
