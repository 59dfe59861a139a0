#include "plugin/engine.h"

#include <chrono>

#include "fabric/route.h"
#include "plugin/hop_matrices.h"
#include "text/prose.h"

namespace cw::plugin {
namespace {

/// The healthy ports of the switches that answered the last discovery.
int working_ports(const osm_subn_t& subnet) {
  int working = 0;
  for (const auto* sw : items_of<osm_switch_t>(subnet.sw_guid_tbl)) {
    if (sw->p_node->discovery_count == 0) continue;
    for (int number = 0; number < sw->num_ports; ++number) {
      const auto* port = osm_node_get_physp_ptr(sw->p_node, number);
      if (port == nullptr || osm_physp_is_healthy(port) != FALSE) ++working;
    }
  }
  return working;
}

}  // namespace

Result<> Engine::reroute() {
  const auto start = std::chrono::steady_clock::now();
  const auto workers = osm_->subn.opt.single_thread == FALSE ? all_cores() : Workers{};
  const Subnet subnet(osm_->subn);
  const int lanes = lanes_for(subnet);
  auto routing = fabric::route(subnet.fabric(), subnet.graph(), {lanes, workers});
  CW_TRY(routing);
  const auto& verdict = routing->verdict;

  if (osm_->subn.opt.hop_weights_file == nullptr) {
    CW_TRY(fill_hop_matrices(subnet, workers));
  } else if (osm_ucast_mgr_build_lid_matrices(&osm_->sm.ucast_mgr) < 0) {
    return failure("OpenSM could not weigh the hops");
  }
  levels_ = ServiceLevels(subnet, std::move(routing->tables.lanes), verdict.lanes);
  subnet.install(routing->tables.ports, workers);
  working_ports_ = working_ports(osm_->subn);

  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  log(*osm_, OSM_LOG_INFO,
      fmt::format("topology {} ({}), engine {}, {}, load {}, {}, {:.3f} s", routing->topology,
                  routing->shape, routing->engine, text::count(subnet.graph().hosts(), "host"),
                  text::grouped(verdict.max_load), text::count(verdict.lanes, "lane"),
                  elapsed.count()));
  if (!routing->reversible)
    log(*osm_, OSM_LOG_INFO,
        fmt::format("some pairs have another SL in each direction; allow {}",
                    lanes < fabric::most_lanes ? "more lanes, or one" : "only one lane"));

  return {};
}

int Engine::lanes_for(const Subnet& subnet) const {
  if (!may_use_lanes()) return 1;
  const bool has_maps = osm_->subn.opt.qos != FALSE;  // Otherwise OpenSM sends no SL-to-VL map.
  const int available = has_maps ? subnet.lanes() : 1;
  if (available >= options_.lanes) return options_.lanes;
  log(*osm_, OSM_LOG_INFO,
      fmt::format("keeping to {} of the {} asked for, because {}", text::count(available, "lane"),
                  options_.lanes, has_maps ? "a port runs no more" : "qos is FALSE"));
  return available;
}

bool Engine::in_use() const {
  return osm_->routing_engine_used != nullptr && osm_->routing_engine_used->context == this;
}

// The cache gives way when a cable between switches goes or comes. It does not when a port turns
// unhealthy, nor when a switch with hosts goes: it takes that for a leaf, which carries nobody
// else's traffic. A KNS router does.
void Engine::distrust_cache() const {
  const SubnetLock lock(*osm_);
  if (in_use() && osm_->sm.ucast_mgr.cache_valid != FALSE &&
      working_ports(osm_->subn) != working_ports_)
    osm_ucast_cache_invalidate(&osm_->sm.ucast_mgr);
}

Result<> Engine::dump_levels() const {
  if (!may_use_lanes() || osm_log_is_active(&osm_->log, OSM_LOG_ROUTING) == FALSE) return {};
  const SubnetLock lock(*osm_);
  const auto path = fmt::format("{}/clusterwright-path-sl.dump", osm_->subn.opt.dump_files_dir);
  if (in_use()) return levels_.dump(osm_->subn, path);
  std::remove(path.c_str());
  return {};
}

}  // namespace cw::plugin
