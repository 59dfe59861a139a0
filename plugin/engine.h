#pragma once

#include "plugin/options.h"
#include "plugin/service_levels.h"

namespace cw::plugin {

/// Routes OpenSM's subnet, and remembers the result until the next time.
///
/// It needs no lock of its own. OpenSM routes with the subnet's lock held exclusively, and its SA's
/// threads ask for service levels with the same lock shared.
class Engine {
 public:
  Engine(osm_opensm_t& osm, Options options) : osm_(&osm), options_(options) {}

  [[nodiscard]] osm_opensm_t& osm() const { return *osm_; }
  [[nodiscard]] bool may_use_lanes() const { return options_.lanes > 1; }
  [[nodiscard]] const ServiceLevels& levels() const { return levels_; }

  /// Fills the hop matrices and the forwarding tables; or, if it cannot route the subnet safely,
  /// leaves them for the next engine.
  Result<> reroute();

  /// For the end of a discovery: keeps the unicast cache from preserving routes that are broken.
  void distrust_cache() const;

  /// For when the tables have been sent: adds the service levels to OpenSM's dumps.
  [[nodiscard]] Result<> dump_levels() const;

 private:
  [[nodiscard]] bool in_use() const;
  [[nodiscard]] int lanes_for(const Subnet& subnet) const;

  osm_opensm_t* osm_;
  Options options_;
  ServiceLevels levels_;
  int working_ports_ = 0;  ///< When it last routed.
};

}  // namespace cw::plugin
