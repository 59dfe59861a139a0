#pragma once

#include <numeric>
#include <stdexcept>
#include <utility>
#include <vector>

#include "compute/random.h"
#include "fabric/design/design.h"
#include "fabric/design/faults.h"
#include "fabric/route.h"

namespace cw::fabric::testing {

/// Switches s0, s1 and so on, joined by `cables`, the first few with `hosts`.
inline Fabric cabled(const std::vector<std::pair<int, int>>& cables,
                     const std::vector<int>& hosts) {
  Fabric fabric;
  const auto add = [&](NodeKind kind, const char* prefix) {
    return fabric.add(kind, prefix + std::to_string(fabric.nodes.size()), 0,
                      fabric.nodes.size() + 1);
  };
  const auto new_port = [&](int node) {
    fabric.nodes[node].ports.emplace_back();
    return PortId{node, static_cast<int>(fabric.nodes[node].ports.size()) - 1};
  };
  int switches = static_cast<int>(hosts.size());
  for (const auto& [a, b] : cables) switches = std::max({switches, a + 1, b + 1});
  for (int sw = 0; sw < switches; ++sw) add(NodeKind::switch_chip, "s");
  for (const auto& [a, b] : cables) {
    const auto first = new_port(a);
    fabric.connect(first, new_port(b));
  }
  for (int sw = 0; sw < std::ssize(hosts); ++sw) {
    for (int i = 0; i < hosts[sw]; ++i)
      fabric.connect(new_port(sw), new_port(add(NodeKind::adapter, "h")));
  }
  return fabric;
}

/// The same cabling, with nothing to be learnt from names, GUIDs or port numbers.
inline Fabric disguised(Fabric fabric, std::uint64_t seed) {
  std::vector<Guid> guids(fabric.nodes.size());
  std::iota(guids.begin(), guids.end(), 1);
  Random(seed).shuffle(guids);
  for (std::size_t i = 0; i < guids.size(); ++i) {
    fabric.nodes[i].guid = guids[i];
    fabric.nodes[i].name = std::to_string(guids[i]);
  }
  shuffle_ports(fabric, seed);
  return fabric;
}

struct Routed {
  explicit Routed(const Fabric& fabric, int lanes = 1, int workers = 2) : graph(fabric) {
    auto result = route(fabric, graph, {lanes, {workers}});
    if (!result) throw std::runtime_error(result.error().message);
    routing = std::move(*result);
  }

  /// The links from one host to another.
  [[nodiscard]] std::vector<Channel> path(int from, int to) const {
    std::vector<Channel> links;
    for (int sw = graph.endpoints()[from].home; sw != graph.endpoints()[to].home;
         sw = graph.head(links.back()))
      links.push_back(graph.channel(sw, routing.tables.ports[to][sw]));
    return links;
  }

  Graph graph;
  Routing routing;
};

}  // namespace cw::fabric::testing
