#include "fabric/tables.h"

#include <algorithm>

namespace cw::fabric {

bool equal_but_at(int sw, Entries a, Entries b) {
  return std::ranges::equal(a.first(sw), b.first(sw)) &&
         std::ranges::equal(a.subspan(sw + 1), b.subspan(sw + 1));
}

bool repeats_previous(const Graph& graph, const Tables& tables, int host) {
  if (host == 0 || host >= graph.hosts()) return false;
  const auto& to = graph.endpoints()[host];
  const auto& other = graph.endpoints()[host - 1];
  const auto own = tables.ports[host];
  const auto others = tables.ports[host - 1];
  return to.home == other.home && own[to.home] == to.exit && others[to.home] == other.exit &&
         equal_but_at(to.home, own, others) &&
         (tables.lanes.empty() || std::ranges::equal(tables.lanes[host], tables.lanes[host - 1]));
}

}  // namespace cw::fabric
