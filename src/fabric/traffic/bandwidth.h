#pragma once

#include <optional>
#include <vector>

#include "fabric/traffic/network.h"
#include "fabric/traffic/patterns.h"

namespace cw::fabric {

/// What a rank that sends gets, as a share of a host's link.
struct Bandwidth {
  /// The flows' fair rates, summed and divided among the senders; then the mean over the steps.
  /// It is left out if a step has too many flows to hold.
  std::optional<double> mean;
  /// For a program that waits after each step until its slowest flow has ended.
  double lockstep = 0;
  std::vector<double> by_step;  ///< `lockstep`, for each step alone.
};

inline constexpr int most_flows_shared = 1 << 22;

/// Plays the pattern on the network, whose ranks must be the job's. Gives nothing if so few ranks
/// have no flow in it.
std::optional<Bandwidth> model(const Network& network, const Pattern& pattern, const Job& job,
                               int most_flows = most_flows_shared);

}  // namespace cw::fabric
