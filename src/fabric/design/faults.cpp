#include "fabric/design/faults.h"

#include <algorithm>
#include <numeric>

#include "compute/random.h"
#include "text/prose.h"

namespace cw::fabric {
namespace {

/// Which nodes are joined so far: a union-find forest.
class Islands {
 public:
  explicit Islands(const Fabric& fabric) : parent_(fabric.nodes.size()) {
    std::iota(parent_.begin(), parent_.end(), 0);
  }

  /// False if its ends were joined already.
  bool join(const Cable& cable) {
    const int a = root(cable.a.node);
    const int b = root(cable.b.node);
    parent_[a] = b;
    return a != b;
  }

 private:
  int root(int node) {
    while (parent_[node] != node) node = parent_[node] = parent_[parent_[node]];
    return node;
  }

  std::vector<int> parent_;
};

std::vector<Cable> between_switches(const Fabric& fabric) {
  auto cables = cables_of(fabric);
  std::erase_if(cables, [&](const Cable& cable) {
    return !fabric.nodes[cable.a.node].is_switch() || !fabric.nodes[cable.b.node].is_switch();
  });
  return cables;
}

/// The cables in a spanning forest of the switches. It is one fewer for each island more.
int forest_size(const Fabric& fabric) {
  Islands islands(fabric);
  int size = 0;
  for (const auto& cable : between_switches(fabric)) size += islands.join(cable) ? 1 : 0;
  return size;
}

bool has_hosts(const Fabric& fabric, const Node& node) {
  return std::ranges::any_of(node.ports, [&](const Port& port) {
    return port.cabled() && !fabric.nodes[port.peer.node].is_switch();
  });
}

}  // namespace

std::vector<Cable> cables_of(const Fabric& fabric) {
  std::vector<Cable> cables;
  for (PortId id{0, 0}; id.node < std::ssize(fabric.nodes); ++id.node) {
    for (id.port = 1; id.port < std::ssize(fabric.nodes[id.node].ports); ++id.port) {
      if (id < fabric.at(id).peer) cables.push_back({id, fabric.at(id).peer});
    }
  }
  return cables;
}

void shuffle_ports(Fabric& fabric, std::uint64_t seed) {
  Random random(seed);
  std::vector<std::vector<int>> moved_to;
  for (const auto& node : fabric.nodes) {
    std::vector<int> ports(node.ports.size() - 1);
    std::iota(ports.begin(), ports.end(), 1);
    if (node.is_switch()) random.shuffle(ports);
    moved_to.push_back(std::move(ports));
  }
  const auto moved = [&](PortId id) { return PortId{id.node, moved_to[id.node][id.port - 1]}; };
  for (PortId id{0, 0}; id.node < std::ssize(fabric.nodes); ++id.node) {
    const auto before = fabric.nodes[id.node].ports;
    for (id.port = 1; id.port < std::ssize(before); ++id.port) {
      auto& port = fabric.at(moved(id)) = before[id.port];
      if (port.cabled()) port.peer = moved(port.peer);
    }
  }
}

Result<std::vector<Cable>> cut_cables(Fabric& fabric, int count, std::uint64_t seed) {
  auto cables = between_switches(fabric);
  Random(seed).shuffle(cables);
  // The cables that Kruskal's algorithm has no use for can all go. The last are the most random.
  Islands islands(fabric);
  std::vector<Cable> spare;
  for (const auto& cable : cables) {
    if (!islands.join(cable)) spare.push_back(cable);
  }
  if (count > std::ssize(spare))
    return failure("cutting {} would split the fabric, which can spare {}",
                   text::count(count, "cable"), text::grouped(std::ssize(spare)));
  spare.erase(spare.begin(), spare.end() - count);
  std::ranges::sort(spare);
  for (const auto& cable : spare) fabric.disconnect(cable.a);
  return spare;
}

void lose_switch(Fabric& fabric, int node) {
  for (int port = 1; port < std::ssize(fabric.nodes[node].ports); ++port)
    fabric.disconnect({node, port});
}

Result<std::vector<int>> lose_switches(Fabric& fabric, int count, std::uint64_t seed) {
  std::vector<int> candidates;
  for (int node = 0; node < std::ssize(fabric.nodes); ++node) {
    if (fabric.nodes[node].is_switch() && !has_hosts(fabric, fabric.nodes[node]))
      candidates.push_back(node);
  }
  Random(seed).shuffle(candidates);
  const int whole = forest_size(fabric);
  auto rest = fabric;
  std::vector<int> lost;
  for (const int node : candidates) {
    if (std::ssize(lost) == count) break;
    auto trial = rest;
    lose_switch(trial, node);
    if (forest_size(trial) != whole - std::ssize(lost) - 1) continue;
    rest = std::move(trial);
    lost.push_back(node);
  }
  if (std::ssize(lost) < count)
    return failure("only {} of its switches could go without a split or the loss of a host",
                   lost.size());
  fabric = std::move(rest);
  std::ranges::sort(lost);
  return lost;
}

}  // namespace cw::fabric
