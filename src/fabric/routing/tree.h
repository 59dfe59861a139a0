#pragma once

#include <vector>

#include "fabric/tables.h"

namespace cw::fabric {

/// A connected fabric seen as a tree: which way is up, and how far each host is by going up and
/// then down. Such routes can form no credit loop.
class Tree {
 public:
  static constexpr std::uint8_t no_way = 254;

  Tree(const Graph& graph, const Grid& distances);

  /// Whether the fabric is one: nearly all its cables join two levels, and nearly all its hosts
  /// are as close by going up and down as by any path.
  [[nodiscard]] bool fits(const Grid& distances) const;

  /// Leaves are at level 0.
  [[nodiscard]] int level(int sw) const { return levels_[sw]; }
  [[nodiscard]] int levels() const { return levels_[rising_.back()] + 1; }
  /// The switches from the bottom; every link that goes up leads to a later one.
  [[nodiscard]] const std::vector<int>& rising() const { return rising_; }
  /// Each switch's place in `rising`.
  [[nodiscard]] const std::vector<int>& heights() const { return heights_; }
  [[nodiscard]] bool goes_up(Channel link) const {
    return heights_[graph_.head(link)] > heights_[graph_.tail(link)];
  }

  /// For each of `Graph::sources`: the cables from `sw` going only down, or `no_way`.
  [[nodiscard]] Entries descent(int sw) const { return descents_[sw]; }
  /// Likewise, going up first unless it can go down at once.
  [[nodiscard]] Entries trip(int sw) const { return trips_[sw]; }

  /// The links up that the switch's traffic has a use for. One to an empty leaf is not.
  [[nodiscard]] const std::vector<Channel>& uplinks(int sw) const { return uplinks_[sw]; }

 private:
  void find_levels(const Grid& distances);
  void measure_trips();
  void choose_uplinks(int sw);

  const Graph& graph_;
  std::vector<int> levels_;
  std::vector<int> rising_;
  std::vector<int> heights_;
  Grid descents_;
  Grid trips_;
  std::vector<std::vector<Channel>> uplinks_;
};

}  // namespace cw::fabric
