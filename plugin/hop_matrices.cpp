#include "plugin/hop_matrices.h"

#include <algorithm>
#include <atomic>

namespace cw::plugin {
namespace {

/// Adds a hop, and leaves "no path" as it is.
constexpr std::uint8_t one_further(std::uint8_t hops) {
  return std::min<std::uint8_t>(hops, OSM_NO_PATH - 1) + 1;
}

/// Shortens `own` to whatever is nearer by way of a neighbour, and says whether anything was.
bool relax(std::uint8_t* own, const std::uint8_t* neighbours, int switches) {
  std::uint8_t changed = 0;
  for (int to = 0; to < switches; ++to) {
    const auto best = std::min(own[to], one_further(neighbours[to]));
    changed |= best ^ own[to];
    own[to] = best;
  }
  return changed != 0;
}

/// The cables between every two switches. This is Bellman and Ford's method on whole rows of bytes,
/// which the compiler turns into vector instructions; a fabric is only a few hops across.
fabric::Grid distances_in(const fabric::Graph& graph) {
  fabric::Grid distances(graph.switches(), graph.switches(), OSM_NO_PATH);
  for (int sw = 0; sw < graph.switches(); ++sw) distances[sw][sw] = 0;
  for (bool changed = true; changed;) {
    changed = false;
    for (const auto link : graph.links()) {
      changed |= relax(distances[graph.tail(link)].data(), distances[graph.head(link)].data(),
                       graph.switches());
    }
  }
  return distances;
}

}  // namespace

Result<> fill_hop_matrices(const Subnet& subnet, Workers workers) {
  const auto& graph = subnet.graph();
  const auto distances = distances_in(graph);
  std::vector<fabric::Lid> lids;
  lids.reserve(graph.switches());
  for (int sw = 0; sw < graph.switches(); ++sw)
    lids.push_back(cl_ntoh16(osm_node_get_base_lid(subnet.switch_at(sw).p_node, 0)));

  std::atomic<bool> out_of_memory = false;
  workers.each(graph.switches(), [&](int from, int /*worker*/) {
    auto& sw = subnet.switch_at(from);
    std::vector<std::pair<int, int>> neighbours;
    for (const auto link : graph.links(from))
      neighbours.emplace_back(graph.port(link), graph.head(link));

    for (int to = 0; to < graph.switches(); ++to) {
      const auto* hops_to = distances[to].data();
      if (lids[to] == 0 || lids[to] > sw.max_lid_ho || hops_to[from] == OSM_NO_PATH) continue;
      // Port 0 holds the least. Setting it makes OpenSM allocate the row, which it will also free.
      if (osm_switch_set_hops(&sw, lids[to], 0, hops_to[from]) != CL_SUCCESS) {
        out_of_memory = true;
        return;
      }
      auto* by_port = sw.hops[lids[to]];
      for (const auto& [port, neighbour] : neighbours)
        by_port[port] = one_further(hops_to[neighbour]);
    }
  });
  if (out_of_memory) return failure("there is no memory for the hop matrices");
  return {};
}

}  // namespace cw::plugin
