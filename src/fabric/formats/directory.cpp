#include "fabric/formats/directory.h"

#include <algorithm>

namespace cw::fabric {

std::vector<Lid> lids_of(const Fabric& fabric, const Graph& graph) {
  std::vector<Lid> lids;
  lids.reserve(graph.endpoints().size());
  for (const auto& endpoint : graph.endpoints()) lids.push_back(fabric.at(endpoint.id).lid);
  return lids;
}

Directory::Directory(const Fabric& fabric, const Graph& graph, std::span<const Lid> lids) {
  for (int endpoint = 0; endpoint < std::ssize(lids); ++endpoint) {
    const auto id = graph.endpoints()[endpoint].id;
    by_guid_.emplace(fabric.at(id).guid, endpoint);
    of_node_[fabric.nodes[id.node].guid].push_back(endpoint);
    if (lids[endpoint] == 0) continue;
    const int count = 1 << fabric.at(id).lmc;
    by_lid_.resize(std::max<std::size_t>(by_lid_.size(), lids[endpoint] + count), -1);
    std::replace(by_lid_.begin() + lids[endpoint], by_lid_.begin() + lids[endpoint] + count, -1,
                 endpoint);
    by_lid_[lids[endpoint]] = endpoint;
  }
}

int Directory::by_guid(Guid port_guid) const {
  const auto found = by_guid_.find(port_guid);
  return found == by_guid_.end() ? -1 : found->second;
}

std::span<const int> Directory::of_node(Guid node_guid) const {
  const auto found = of_node_.find(node_guid);
  return found == of_node_.end() ? std::span<const int>() : found->second;
}

}  // namespace cw::fabric
