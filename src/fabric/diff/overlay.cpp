#include "fabric/diff/overlay.h"

#include <algorithm>

namespace cw::fabric {
namespace {

/// A fabric of only its cabled switches and host ports.
struct Flattened {
  Fabric fabric;
  std::vector<int> adapter_port;  ///< By node: the number that its one port had. 0 for a switch.
};

Flattened flatten(const Fabric& whole) {
  Flattened flat;
  std::vector<std::vector<int>> node_of;  // By old node and port.
  for (const auto& node : whole.nodes) {
    auto& ids = node_of.emplace_back(node.ports.size(), Matching::none);
    const int ports = static_cast<int>(node.ports.size()) - 1;
    if (node.is_switch() && std::ranges::any_of(node.ports, &Port::cabled)) {
      std::ranges::fill(ids, flat.fabric.add(node.kind, node.name, ports, node.guid));
      flat.adapter_port.push_back(0);
    }
    for (int port = 1; port <= ports && node.kind == NodeKind::adapter; ++port) {
      if (!node.ports[port].cabled()) continue;
      ids[port] = flat.fabric.add(node.kind, node.name, 1, node.ports[port].guid);
      flat.adapter_port.push_back(port);
    }
  }
  const auto moved = [&](PortId end) {
    return PortId{node_of[end.node][end.port], whole.nodes[end.node].is_switch() ? end.port : 1};
  };
  for (const auto& [a, b] : cables_of(whole)) {
    if (moved(a).node == Matching::none || moved(b).node == Matching::none) continue;
    flat.fabric.at(moved(a)) = whole.at(a);
    flat.fabric.at(moved(b)) = whole.at(b);
    flat.fabric.connect(moved(a), moved(b));
  }
  return flat;
}

}  // namespace

Overlay::Overlay(const Fabric& design, const Fabric& discovered) {
  const auto ours = flatten(design);
  const auto theirs = flatten(discovered);
  auto matching = match_by_identity(ours.fabric, theirs.fabric);
  match_by_cabling(ours.fabric, theirs.fabric, matching);

  designed = ours.fabric;
  for (int node = 0; node < std::ssize(designed.nodes); ++node) {
    const auto& each = designed.nodes[node];
    sockets.push_back({each.name, ours.adapter_port[node], each.is_switch()});
    if (matching.found[node] != Matching::none) evidence.push_back(matching.evidence[node]);
  }
  auto& number = matching.designed;
  for (std::size_t node = 0; node < number.size(); ++node) {
    const auto& each = theirs.fabric.nodes[node];
    if (number[node] == Matching::none) {
      number[node] = designed.add(each.kind, each.name, 0);
      sockets.push_back({each.name, theirs.adapter_port[node], each.is_switch()});
    }
    sockets[number[node]].description = each.name;
    sockets[number[node]].guid = each.guid;
  }

  found.nodes.resize(sockets.size());
  for (std::size_t node = 0; node < number.size(); ++node) {
    for (auto& port : (found.nodes[number[node]] = theirs.fabric.nodes[node]).ports) {
      if (port.cabled()) port.peer.node = number[port.peer.node];
    }
  }
  for (int node = 0; node < size(); ++node) {
    const auto ports = std::max(designed.nodes[node].ports.size(), found.nodes[node].ports.size());
    designed.nodes[node].ports.resize(ports);
    found.nodes[node].ports.resize(ports);
  }
}

bool Overlay::has_cables(const Fabric& fabric, int node) {
  return std::ranges::any_of(fabric.nodes[node].ports, &Port::cabled);
}

Ends Overlay::ends(const Cable& cable) const {
  const auto socket = [&](PortId end) {
    auto placed = sockets[end.node];
    if (placed.on_switch) placed.port = end.port;
    return placed;
  };
  return {socket(cable.a), socket(cable.b)};
}

}  // namespace cw::fabric
