#include "fabric/traffic/network.h"

#include <algorithm>
#include <array>

namespace cw::fabric {
namespace {

/// In Gb/s of data; 0 if unknown.
double rate_of(const Port& port) {
  constexpr std::array per_lane{0.0, 2.0, 4.0, 8.0, 10.0, 13.64, 25.0, 50.0, 100.0, 200.0};
  static_assert(per_lane.size() == static_cast<std::size_t>(Speed::xdr) + 1);
  return port.width * per_lane[static_cast<std::size_t>(port.speed)];
}

}  // namespace

Network::Network(const Fabric& fabric, const Graph& graph, const Tables& tables,
                 std::vector<int> hosts)
    : graph_(&graph), tables_(&tables), hosts_(std::move(hosts)) {
  for (Channel channel = 0; channel < graph.channels(); ++channel)
    capacities_.push_back(
        rate_of(fabric.at({graph.node_of(graph.tail(channel)), graph.port(channel)})));

  std::vector<double> known;
  for (const auto& host : std::span(graph.endpoints()).first(graph.hosts())) {
    const double rate = capacities_[graph.channel(host.home, host.exit)];
    capacities_.push_back(rate);
    if (rate > 0) known.push_back(rate);
  }
  std::ranges::sort(known);
  for (double& each : capacities_)
    each = each > 0 && !known.empty() ? each / known[known.size() / 2] : 1;
}

void Network::trace(int from, int to, std::vector<int>& links) const {
  const auto ports = tables_->ports[hosts_[to]];
  links.assign(1, graph_->channels() + hosts_[from]);
  for (int sw = graph_->endpoints()[hosts_[from]].home; sw >= 0; sw = graph_->head(links.back()))
    links.push_back(graph_->channel(sw, ports[sw]));
}

}  // namespace cw::fabric
