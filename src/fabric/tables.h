#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fabric/graph.h"

namespace cw::fabric {

inline constexpr std::uint8_t no_port = 255;
inline constexpr int most_lanes = 8;

/// Each switch's port for one endpoint.
using Entries = std::span<const std::uint8_t>;

/// A byte for each switch, in each of several rows.
class Grid {
 public:
  Grid() = default;
  Grid(int rows, int switches, std::uint8_t fill) : width_(switches), bytes_(rows * width_, fill) {}

  [[nodiscard]] bool empty() const { return bytes_.empty(); }
  [[nodiscard]] std::span<std::uint8_t> operator[](int row) {
    return {bytes_.data() + row * width_, width_};
  }
  [[nodiscard]] std::span<const std::uint8_t> operator[](int row) const {
    return {bytes_.data() + row * width_, width_};
  }
  bool operator==(const Grid&) const = default;

 private:
  std::size_t width_ = 0;
  std::vector<std::uint8_t> bytes_;
};

/// The forwarding tables of every switch.
struct Tables {
  /// `ports[endpoint][switch]` is where that switch sends packets for that endpoint.
  Grid ports;
  /// `lanes[host][switch]` has a bit for each lane on which that switch's hosts send to that host.
  /// A packet keeps its lane: SL n is VL n. Empty if all traffic is on lane 0.
  Grid lanes;

  /// With no route at all.
  static Tables blank(const Graph& graph) {
    return {{static_cast<int>(graph.endpoints().size()), graph.switches(), no_port}, {}};
  }
  bool operator==(const Tables&) const = default;
};

bool equal_but_at(int sw, Entries a, Entries b);

/// Whether a host is reached exactly as the one before it, as those of a KNS router are.
bool repeats_previous(const Graph& graph, const Tables& tables, int host);

}  // namespace cw::fabric
