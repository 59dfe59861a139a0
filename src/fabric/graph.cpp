#include "fabric/graph.h"

#include <algorithm>
#include <tuple>

namespace cw::fabric {

Graph::Graph(const Fabric& fabric) {
  number_switches(fabric);
  number_channels(fabric);
  number_turns();
  number_endpoints(fabric);
}

void Graph::number_switches(const Fabric& fabric) {
  for (int node = 0; node < std::ssize(fabric.nodes); ++node) {
    const auto& each = fabric.nodes[node];
    if (each.is_switch() && std::ranges::any_of(each.ports, &Port::cabled)) nodes_.push_back(node);
  }
  std::ranges::sort(nodes_, [&](int a, int b) {
    const auto order = compare_names(fabric.nodes[a].name, fabric.nodes[b].name);
    if (std::is_neq(order)) return std::is_lt(order);
    return std::tie(fabric.nodes[a].guid, a) < std::tie(fabric.nodes[b].guid, b);
  });
  switch_of_.assign(fabric.nodes.size(), -1);
  for (int sw = 0; sw < switches(); ++sw) {
    switch_of_[nodes_[sw]] = sw;
    first_channel_.push_back(channels() + static_cast<int>(fabric.nodes[nodes_[sw]].ports.size()));
    tail_.resize(channels(), sw);
  }
}

void Graph::number_channels(const Fabric& fabric) {
  head_.assign(channels(), -1);
  reverse_.assign(channels(), -1);
  for (int sw = 0; sw < switches(); ++sw) {
    for (int number = 1; number < ports(sw); ++number) {
      const auto peer = fabric.at({nodes_[sw], number}).peer;
      const int other = peer.node < 0 ? -1 : switch_of_[peer.node];
      if (other < 0 || other == sw) continue;
      head_[channel(sw, number)] = other;
      reverse_[channel(sw, number)] = channel(other, peer.port);
      links_.push_back(channel(sw, number));
    }
    // Both ends put parallel cables in the same order.
    std::ranges::sort(links_.begin() + first_link_.back(), links_.end(), {}, [&](Channel link) {
      return std::pair(head_[link], std::min(link, reverse_[link]));
    });
    first_link_.push_back(static_cast<int>(links_.size()));
  }
}

void Graph::number_turns() {
  arrival_.resize(channels());
  for (int sw = 0; sw < switches(); ++sw) {
    std::uint8_t position = 0;
    for (const Channel link : links(sw)) arrival_[reverse_[link]] = position++;
  }
  for (Channel out = 0; out < channels(); ++out)
    first_turn_.push_back(turns() + (head_[out] < 0 ? 0 : links(tail_[out]).size()));
}

void Graph::number_endpoints(const Fabric& fabric) {
  const auto by_name = [&](const Endpoint& a, const Endpoint& b) {
    return std::is_lt(compare_names(fabric.nodes[a.id.node].name, fabric.nodes[b.id.node].name));
  };

  std::vector<Endpoint> aggregation;
  for (int sw = 0; sw < switches(); ++sw) {
    for (int number = 1; number < ports(sw); ++number) {
      const auto peer = fabric.at({nodes_[sw], number}).peer;
      if (peer.node < 0 || fabric.nodes[peer.node].is_switch()) continue;
      (fabric.nodes[peer.node].kind == NodeKind::adapter ? endpoints_ : aggregation)
          .push_back({peer, sw, number});
    }
    std::stable_sort(endpoints_.begin() + hosts(), endpoints_.end(), by_name);
    first_host_.push_back(static_cast<int>(endpoints_.size()));
    if (hosts_on(sw) > 0) sources_.push_back(sw);
  }
  std::ranges::stable_sort(sources_, by_name, [&](int sw) { return endpoints_[first_host(sw)]; });
  endpoints_.insert(endpoints_.end(), aggregation.begin(), aggregation.end());
  for (int sw = 0; sw < switches(); ++sw) endpoints_.push_back({{nodes_[sw], 0}, sw, 0});
}

std::vector<int> hops_from(const Graph& graph, std::span<const int> origins) {
  std::vector<int> hops(graph.switches(), -1);
  std::vector<int> queue(origins.begin(), origins.end());
  for (const int sw : origins) hops[sw] = 0;
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const Channel link : graph.links(queue[i])) {
      if (hops[graph.head(link)] >= 0) continue;
      hops[graph.head(link)] = hops[queue[i]] + 1;
      queue.push_back(graph.head(link));
    }
  }
  return hops;
}

}  // namespace cw::fabric
