#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "fabric/fabric.h"

/// What the builders of each topology share.
namespace cw::fabric {

constexpr std::int64_t divide_up(std::int64_t a, std::int64_t b) { return (a + b - 1) / b; }

/// "leaf03", for index 2 of 12.
std::string numbered(std::string_view stem, int index, int of);

/// Adds that many adapters of one port.
void add_hosts(Fabric& fabric, int hosts);

/// Gives every node and port the GUID that ibsim would, were it to read them in this order.
void assign_guids(Fabric& fabric);

/// The least load on `links` cables that are the only way out for `inside` of `hosts` hosts.
constexpr std::int64_t load_of_cut(std::int64_t inside, std::int64_t hosts, std::int64_t links) {
  return divide_up(inside * (hosts - inside), links);
}

/// Why so many hosts and switches are no subnet; empty if they are one.
std::string lack_of_lids(std::int64_t hosts, std::int64_t switches);

}  // namespace cw::fabric
