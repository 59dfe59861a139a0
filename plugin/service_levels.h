#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "diag/result.h"
#include "plugin/subnet.h"

namespace cw::plugin {

/// The service level of each path. SL n is VL n.
///
/// It is all values, so it outlives the subnet that it was made from: OpenSM's unicast cache keeps
/// a routing while hosts leave and return.
class ServiceLevels {
 public:
  /// For a routing on one lane.
  ServiceLevels() = default;
  ServiceLevels(const Subnet& subnet, fabric::Grid lanes, int lanes_in_use);

  /// One lane is safe at any level, so there the site's own choice, `wanted`, stands.
  [[nodiscard]] std::uint8_t of_path(fabric::Lid from, fabric::Lid to, std::uint8_t wanted) const;

  /// Gives each level in use its lane, and leaves the others as the site mapped them.
  void amend(ib_slvl_table_t& map) const;

  /// Writes the level of every path of `subnet`, as `ibdmchk -c` reads it.
  [[nodiscard]] Result<> dump(const osm_subn_t& subnet, const std::string& path) const;

 private:
  struct Host {
    int index = -1;  ///< -1 for a LID that is no host's.
    int home = 0;
  };

  [[nodiscard]] Host host_at(fabric::Lid lid) const;

  std::vector<Host> host_by_lid_;
  fabric::Grid lanes_;
  int lanes_in_use_ = 1;
};

}  // namespace cw::plugin
