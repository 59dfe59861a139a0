#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fabric/graph.h"

namespace cw::fabric {

/// A k-ary n-direct s-indirect topology (Peñaranda et al., 2012): routers stand on a grid, and each
/// line of the grid is joined by a crossbar or a small fat-tree.
struct Kns {
  struct Router {
    int sw = 0;
    std::vector<int> coordinates;
  };

  struct Line {
    int dimension = 0;
    std::vector<int> switches;
    std::vector<int> routers;  ///< Indices into `Kns::routers`.
  };

  std::vector<int> radices;  ///< By dimension.
  std::vector<Router> routers;
  std::vector<Line> lines;
  int stages = 1;

  [[nodiscard]] std::int64_t lost_routers() const;
  /// Between the routers that are left and their lines.
  [[nodiscard]] std::int64_t lost_cables() const;

  /// "16-ary 2-direct 1-indirect, less 5 router cables".
  [[nodiscard]] std::string describe() const;
};

/// Finds the grid from the cabling of a connected fabric, which may have lost cables and switches.
std::optional<Kns> recognise_kns(const Graph& graph);

}  // namespace cw::fabric
