#include "fabric/routing/delegates.h"

#include <algorithm>

namespace cw::fabric {
namespace {

std::vector<int> find_delegates(const Graph& graph, const Tables& tables) {
  std::vector<int> delegates(graph.hosts());
  for (int host = 1; host < graph.hosts(); ++host)
    delegates[host] = delegates[host - 1] + (repeats_previous(graph, tables, host) ? 0 : 1);
  return delegates;
}

Fabric keep_only(const std::vector<int>& delegates, Fabric fabric, const Graph& graph) {
  for (int host = 1; host < graph.hosts(); ++host) {
    if (delegates[host] == delegates[host - 1]) fabric.disconnect(graph.endpoints()[host].id);
  }
  return fabric;
}

}  // namespace

Delegates::Delegates(const Fabric& fabric, const Graph& graph, const Tables& tables)
    : whole_(graph),
      delegates_(find_delegates(graph, tables)),
      fabric_(keep_only(delegates_, fabric, graph)),
      graph_(fabric_) {}

void Delegates::pass_on(const Tables& routed, Tables& tables) const {
  if (!routed.lanes.empty()) tables.lanes = Grid(whole_.hosts(), whole_.switches(), 0);
  for (int host = 0; host < whole_.hosts(); ++host) {
    const auto& to = whole_.endpoints()[host];
    std::ranges::copy(routed.ports[delegates_[host]], tables.ports[host].begin());
    tables.ports[host][to.home] = static_cast<std::uint8_t>(to.exit);
    if (!routed.lanes.empty())
      std::ranges::copy(routed.lanes[delegates_[host]], tables.lanes[host].begin());
  }
}

}  // namespace cw::fabric
