#pragma once

#include <cstdint>
#include <vector>

#include "compute/workers.h"
#include "fabric/tables.h"

namespace cw::fabric {

/// The traffic that is searched for credit loops.
enum class Coverage : std::uint8_t {
  hosts,     ///< From every host to every other.
  all_lids,  ///< Also to and from switches and aggregation nodes, on lane 0.
};

/// A route that does not arrive.
struct LostRoute {
  enum class Fate : std::uint8_t { no_entry, dead_port, wrong_endpoint, circles };

  int from = 0;      ///< A switch.
  int endpoint = 0;  ///< Where it should go.
  int at = 0;        ///< The switch whose entry is at fault.
  Fate fate = Fate::no_entry;
};

/// What a set of tables does.
struct Verdict {
  static constexpr int most_examples = 10;

  std::int64_t unreachable_hosts = 0;  ///< Ordered pairs of hosts.
  std::int64_t unreachable_lids = 0;   ///< Ordered pairs of endpoints, those of hosts included.
  std::vector<LostRoute> lost;         ///< The first few, hosts first.

  /// Each channel waits for the next, and the last for the first. Empty if there is no loop.
  std::vector<Channel> credit_loop;
  int loop_lane = 0;
  int lanes = 1;  ///< One more than the highest in use.

  /// By channel: the routes between hosts that cross it. Only cables between switches count.
  std::vector<std::int64_t> loads;
  std::int64_t max_load = 0;
  /// By number of cables between switches: the ordered pairs of hosts that are so far apart.
  std::vector<std::int64_t> pairs_by_hops;

  [[nodiscard]] bool sound() const { return unreachable_lids == 0 && credit_loop.empty(); }
};

/// Follows every route. The tables may hold anything.
Verdict verify(const Fabric& fabric, const Graph& graph, const Tables& tables, Workers workers = {},
               Coverage coverage = Coverage::hosts);

}  // namespace cw::fabric
