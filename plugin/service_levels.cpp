#include "plugin/service_levels.h"

#include <bit>
#include <fstream>

namespace cw::plugin {

ServiceLevels::ServiceLevels(const Subnet& subnet, fabric::Grid lanes, int lanes_in_use)
    : lanes_(std::move(lanes)), lanes_in_use_(lanes_in_use) {
  const auto& graph = subnet.graph();
  for (const int index : subnet.endpoint_by_lid()) {
    const bool is_host = index >= 0 && index < graph.hosts();
    host_by_lid_.push_back(is_host ? Host{index, graph.endpoints()[index].home} : Host{});
  }
}

ServiceLevels::Host ServiceLevels::host_at(fabric::Lid lid) const {
  return lid < host_by_lid_.size() ? host_by_lid_[lid] : Host{};
}

std::uint8_t ServiceLevels::of_path(fabric::Lid from, fabric::Lid to, std::uint8_t wanted) const {
  if (lanes_in_use_ == 1) return wanted;
  const auto source = host_at(from);
  const auto destination = host_at(to);
  if (source.index < 0 || destination.index < 0) return 0;
  const auto lanes = lanes_[destination.index][source.home];
  return lanes == 0 ? 0 : static_cast<std::uint8_t>(std::countr_zero(lanes));
}

void ServiceLevels::amend(ib_slvl_table_t& map) const {
  if (lanes_in_use_ == 1) return;
  for (std::uint8_t level = 0; level < static_cast<std::uint8_t>(lanes_in_use_); ++level)
    ib_slvl_table_set(&map, level, level);
}

Result<> ServiceLevels::dump(const osm_subn_t& subnet, const std::string& path) const {
  std::ofstream file(path);
  for (const auto* port : items_of<osm_port_t>(subnet.port_guid_tbl)) {
    const auto guid = cl_ntoh64(osm_node_get_node_guid(port->p_node));
    const auto from = cl_ntoh16(osm_port_get_base_lid(port));
    const auto lids = static_cast<fabric::Lid>(cl_ptr_vector_get_size(&subnet.port_lid_tbl));
    for (fabric::Lid to = 1; to < lids; ++to) {
      if (osm_get_port_by_lid_ho(&subnet, to) != nullptr)
        file << fmt::format("0x{:016x} {} {}\n", guid, to, of_path(from, to, 0));
    }
  }
  if (!file.flush()) return failure("cannot write {}", path);
  return {};
}

}  // namespace cw::plugin
