#include "fabric/routing/shortest.h"

#include <bit>

#include "compute/random.h"

namespace cw::fabric {
namespace {

constexpr int batch = 64;

/// Searches breadth first from 64 switches at once, a bit for each (Then et al., 2014).
void search_batch(const Graph& graph, int first, Tables& tables, Grid& distances) {
  const int count = std::min(batch, graph.switches() - first);
  const auto everyone = ~std::uint64_t{0} >> (batch - count);
  std::vector<std::uint64_t> reached(graph.switches());
  for (int bit = 0; bit < count; ++bit) {
    reached[first + bit] = std::uint64_t{1} << bit;
    tables.ports[graph.endpoint_of(first + bit)][first + bit] = 0;
  }
  std::vector<std::uint64_t> before;
  for (std::uint8_t distance = 1; reached != before; ++distance) {
    before = reached;
    for (int sw = 0; sw < graph.switches(); ++sw) {
      for (const Channel link : graph.links(sw)) {
        if (reached[sw] == everyone) break;
        auto fresh = before[graph.head(link)] & ~reached[sw];
        reached[sw] |= fresh;
        for (; fresh != 0; fresh &= fresh - 1) {
          const int to = first + std::countr_zero(fresh);
          distances[to][sw] = distance;
          tables.ports[graph.endpoint_of(to)][sw] = graph.port(link);
        }
      }
    }
  }
}

void fill_towards(const Graph& graph, int home, Entries distance, Tables& tables) {
  const int first = graph.first_host(home);
  const int last = first + graph.hosts_on(home);
  for (int host = first; host < last; ++host)
    tables.ports[host][home] = static_cast<std::uint8_t>(graph.endpoints()[host].exit);

  Random random(home);
  std::vector<std::uint8_t> closer;
  for (int sw = 0; sw < graph.switches(); ++sw) {
    closer.clear();
    std::size_t next = 0;
    for (int host = first; host < last; ++host) {
      if (tables.ports[host][sw] != no_port) continue;
      if (closer.empty()) {
        for (const Channel link : graph.links(sw)) {
          if (distance[graph.head(link)] < distance[sw]) closer.push_back(graph.port(link));
        }
        next = random.below(std::ssize(closer));
      }
      tables.ports[host][sw] = closer[next++ % closer.size()];
    }
  }
}

}  // namespace

Grid route_switches(const Graph& graph, Tables& tables, Workers workers) {
  Grid distances(graph.switches(), graph.switches(), 0);
  workers.each((graph.switches() + batch - 1) / batch,
               [&](int index, int) { search_batch(graph, index * batch, tables, distances); });
  return distances;
}

void fill_shortest(const Graph& graph, const Grid& distances, Tables& tables, Workers workers) {
  workers.each(graph.switches(), [&](int home, int) {
    if (graph.hosts_on(home) > 0) fill_towards(graph, home, distances[home], tables);
  });
}

void route_aggregation_nodes(const Graph& graph, Tables& tables) {
  for (int endpoint = graph.hosts(); endpoint < graph.endpoint_of(0); ++endpoint) {
    const auto& to = graph.endpoints()[endpoint];
    std::ranges::copy(tables.ports[graph.endpoint_of(to.home)], tables.ports[endpoint].begin());
    tables.ports[endpoint][to.home] = static_cast<std::uint8_t>(to.exit);
  }
}

}  // namespace cw::fabric
