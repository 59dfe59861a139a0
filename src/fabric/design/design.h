#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "diag/result.h"
#include "fabric/fabric.h"

namespace cw::fabric {

/// A k-ary n-direct s-indirect KNS (Peñaranda et al., 2012): a grid of k^n routers, each line of
/// which is joined by a crossbar (s = 1) or by a fat-tree of s stages.
struct KnsDesign {
  int k = 2;
  int n = 2;
  int s = 1;
  int hosts_per_router = 1;
  int radix = 0;  ///< The ports of every switch; 0 gives each as many as it needs.
  int hosts = 0;  ///< They fill the routers in order; 0 fills them all.

  bool operator==(const KnsDesign&) const = default;
};

/// A folded Clos network of like switches. Hosts fill the leaves in order.
struct FatTreeDesign {
  int hosts = 0;
  int radix = 36;
  int levels = 0;               ///< 1 to 3; 0 takes the fewest that hold the hosts.
  double oversubscription = 1;  ///< The most hosts on a leaf for each of its cables up.
  /// Cables from a switch to each top switch above it; 0 takes what saves most switches.
  int parallel = 0;

  bool operator==(const FatTreeDesign&) const = default;
};

using Design = std::variant<KnsDesign, FatTreeDesign>;

/// Why a design cannot be built.
struct Obstacle {
  std::string reason;
  std::optional<Design> nearest;  ///< One that can.
};

std::optional<Obstacle> obstacle_to(const Design& design);

/// The hosts come first, in order, and then the switches, from those with hosts upwards. Each has
/// the GUID that ibsim would give it in that place. The error names the nearest design that works.
Result<Fabric> build(const Design& design);

/// Switches that do the same job.
struct Tier {
  std::string role;  ///< "router", "crossbar", "stage switch", "leaf", "spine", "core" or "switch".
  int switches = 0;
  int ports_used = 0;  ///< On the fullest.
};

/// "6 leaves and 3 spines".
std::string describe(const std::vector<Tier>& tiers);

/// What follows from a design by arithmetic. Hosts' cables count only in `host_capacity`.
struct Figures {
  std::string topology;  ///< "kns" or "fat-tree".
  std::string shape;     ///< For people: "16-ary 2-direct 1-indirect KNS".
  int hosts = 0;
  int host_capacity = 0;  ///< Without another switch.
  std::vector<Tier> tiers;
  int cables = 0;
  int diameter = 0;  ///< Between hosts, once every place is filled.
  /// The cables that part half of a dimension, or half of the leaves, from the rest. No smaller cut
  /// is sought, so this is an upper bound on the least bisection.
  int bisection = 0;
  double oversubscription = 1;
  /// No routing puts fewer all-to-all routes on its busiest link. A full design can reach it.
  std::int64_t optimal_load = 0;

  [[nodiscard]] int switches() const;
};

/// The design must meet no obstacle.
Figures figures_of(const Design& design);

/// The ever larger parts of the fabric that hold a host, as a scheduler's tree would have them: its
/// leaf, its pod and the whole; or its router, its line in dimension 0, its plane and so on.
std::vector<std::string> parts_around(const Design& design, int host);

}  // namespace cw::fabric
