#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

namespace cw::sched {

/// Part of a node: what is free, or what a job holds. No core serves two jobs.
struct Room {
  static constexpr std::size_t gres_kinds = 6;

  int cores = 0;
  int memory = 0;
  std::array<int, gres_kinds> gres{};  ///< In the order of the node's type.

  static constexpr int fit(std::int64_t amount) {
    return static_cast<int>(std::clamp<std::int64_t>(amount, 0, std::numeric_limits<int>::max()));
  }

  Room& operator+=(const Room& other) {
    cores += other.cores;
    memory += other.memory;
    for (std::size_t i = 0; i < gres_kinds; ++i) gres[i] += other.gres[i];
    return *this;
  }

  Room& operator-=(const Room& other) {
    cores -= other.cores;
    memory -= other.memory;
    for (std::size_t i = 0; i < gres_kinds; ++i) gres[i] -= other.gres[i];
    return *this;
  }

  bool operator==(const Room&) const = default;
};

/// Some room on a certain node.
struct Berth {
  int node = 0;
  Room room;
};

}  // namespace cw::sched
