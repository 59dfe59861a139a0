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

  /// The switches that hang off one router, and those of lines that have hosts. Hybrid-DOR has no
  /// rule for the first, nor for the hosts of either.
  std::vector<int> annexes;
  int hosts_off_grid = 0;

  [[nodiscard]] std::int64_t lost_routers() const;
  /// Between the routers that are left and their lines.
  [[nodiscard]] std::int64_t lost_cables() const;

  /// "16-ary 2-direct 1-indirect, less 5 router cables".
  [[nodiscard]] std::string describe() const;
};

/// Finds the grid from the cabling of a connected fabric, which may have lost cables and switches.
std::optional<Kns> recognise_kns(const Graph& graph);

/// The same for a KNS whose spare ports have been put to use: it has annexes.
std::optional<Kns> recognise_annexed_kns(const Graph& graph);

}  // namespace cw::fabric
