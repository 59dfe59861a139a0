#include "plugin/subnet.h"

#include <algorithm>
#include <unordered_map>

namespace cw::plugin {
namespace {

/// The far end of a port's cable, if routes may use it.
const osm_physp_t* usable_peer(const osm_physp_t& port) {
  const auto* peer = port.p_remote_physp;
  if (peer == nullptr || peer->p_remote_physp != &port) return nullptr;
  const bool between_switches = port.p_node->sw != nullptr && peer->p_node->sw != nullptr;
  return between_switches && osm_link_is_healthy(&port) == FALSE ? nullptr : peer;
}

fabric::Fabric fabric_of(const std::vector<osm_node_t*>& nodes) {
  fabric::Fabric fabric;
  std::unordered_map<const osm_node_t*, int> index_of;
  for (const auto* node : nodes) {
    const auto kind =
        node->sw == nullptr ? fabric::NodeKind::adapter : fabric::NodeKind::switch_chip;
    index_of[node] = fabric.add(kind, node->print_desc, node->node_info.num_ports,
                                cl_ntoh64(osm_node_get_node_guid(node)));
  }
  for (int index = 0; index < std::ssize(nodes); ++index) {
    for (int number = 0; number <= nodes[index]->node_info.num_ports; ++number) {
      const auto* port = osm_node_get_physp_ptr(nodes[index], number);
      if (port == nullptr) continue;
      fabric.at({index, number}).guid = cl_ntoh64(port->port_guid);
      if (const auto* peer = usable_peer(*port))
        fabric.connect({index, number}, {index_of.at(peer->p_node), peer->port_num});
    }
  }
  fabric.mark_aggregation_nodes();
  return fabric;
}

}  // namespace

Subnet::Subnet(osm_subn_t& subnet)
    : subnet_(&subnet),
      nodes_(items_of<osm_node_t>(subnet.node_guid_tbl)),
      fabric_(fabric_of(nodes_)),
      graph_(fabric_),
      endpoint_by_lid_(cl_ptr_vector_get_size(&subnet.port_lid_tbl), -1) {
  std::unordered_map<fabric::Guid, int> endpoint_by_guid;
  for (int index = 0; const auto& endpoint : graph_.endpoints())
    endpoint_by_guid[fabric_.at(endpoint.id).guid] = index++;

  for (int lid = 1; lid < std::ssize(endpoint_by_lid_); ++lid) {
    const auto* owner = osm_get_port_by_lid_ho(&subnet, static_cast<fabric::Lid>(lid));
    if (owner == nullptr) continue;
    const auto found = endpoint_by_guid.find(cl_ntoh64(owner->guid));
    if (found != endpoint_by_guid.end()) endpoint_by_lid_[lid] = found->second;
  }
}

osm_physp_t* Subnet::port_at(fabric::PortId id) const {
  return osm_node_get_physp_ptr(nodes_[id.node], id.port);
}

int Subnet::lanes() const {
  // OpenSM cuts each SL-to-VL map down to the lanes that its port runs now, and only later in the
  // sweep sets those that it will run. Both are coded: 1 is one lane, 2 two, 3 four, 4 eight.
  int code = 4;
  const auto allow_for = [&](fabric::PortId id) {
    const auto* port = port_at(id);
    const auto now = ib_port_info_get_op_vls(&port->port_info);
    const auto later = osm_physp_calc_link_op_vls(&subnet_->p_osm->log, subnet_, port, now);
    code = std::min<int>({code, now, later});
  };
  for (const auto link : graph_.links())
    allow_for({graph_.node_of(graph_.tail(link)), graph_.port(link)});
  for (const auto& host : std::span(graph_.endpoints()).first(graph_.hosts())) {
    allow_for(host.id);
    allow_for({graph_.node_of(host.home), host.exit});
  }
  return 1 << std::max(code - 1, 0);
}

void Subnet::install(const fabric::Grid& ports, Workers workers) const {
  // Our rows are destinations and OpenSM's are switches. A strip of switches at a time stays in the
  // cache. OpenSM has marked every entry as having no route, which is right for the unused LIDs.
  constexpr int strip = 64;
  workers.each((graph_.switches() + strip - 1) / strip, [&](int item, int /*worker*/) {
    const int first = item * strip;
    std::vector<std::uint8_t*> tables;
    for (int sw = first; sw < std::min(first + strip, graph_.switches()); ++sw)
      tables.push_back(switch_at(sw).new_lft);

    for (std::size_t lid = 0; lid < endpoint_by_lid_.size(); ++lid) {
      if (endpoint_by_lid_[lid] < 0) continue;
      const auto* port = &ports[endpoint_by_lid_[lid]][first];
      for (auto* table : tables) table[lid] = *port++;
    }
  });
}

}  // namespace cw::plugin
