// Gateways, MTUs, and the names of hosts' ports.
#include <map>

#include <fmt/core.h>

#include "check/expect.h"
#include "check/rules.h"
#include "diag/codes/network.h"
#include "model/connections.h"
#include "text/prose.h"

namespace cw::check {
namespace {

bool is_host_address(Subnet subnet, Ipv4 address) {
  return subnet.offset_of(address) > 0 && subnet.offset_of(address) < subnet.size() - 1;
}

void check_network(Review& review, const Network& network) {
  const KeyPath here{"networks", network.name};
  if (network.gateway && !(network.subnet && is_host_address(*network.subnet, *network.gateway))) {
    review.report({network_codes, "bad-gateway"}, here / "gateway",
                  fmt::format("{} is not a host's address in {}", to_string(*network.gateway),
                              network.subnet ? to_string(*network.subnet) : "any stated subnet"),
                  "give the router's address on this network, and the network's 'subnet'");
  }
  if (needs_connected_mode(network)) {
    review.report({network_codes, "ipoib-connected-mode"}, here / "mtu",
                  fmt::format("an MTU of {} takes IPoIB's connected mode", network.mtu.value_or(0)),
                  "use 2044 or 4092, unless ib_ipoib is loaded with ipoib_enhanced=0");
  }
  if (network.roce && network.type == NetworkType::infiniband) {
    review.report("no-effect", here / "roce", "InfiniBand always carries RDMA",
                  "remove 'roce', or make the network's type 'ethernet'");
  }
}

/// A bond needs every port. Of several InfiniBand adapters, only the first holds an address.
void check_port_count(Review& review, const KeyPath& where, const Connection& connection) {
  const auto named = std::ssize(connection.ports);
  if (named == connection.cables || (named < connection.cables && !connection.is_bonded())) return;
  review.report(
      {network_codes, "bad-interfaces"}, where,
      fmt::format("{} named for {} to {}", text::count(named, "port"),
                  text::count(connection.cables, "cable"), text::quote(connection.network->name)),
      "name a port for each cable, or state the cables under 'links'");
}

void check_interfaces(Review& review, const PlacedGroup& placed) {
  const auto connections = connections_of(review.cluster, *placed.group);
  std::map<std::string, std::string> networks;
  for (const auto& [network, ports] : placed.group->interfaces) {
    const auto where = placed.path / "interfaces" / network;
    const auto connection = std::ranges::find(
        connections, network, [](const Connection& each) { return each.network->name; });
    if (connection != connections.end()) {
      check_port_count(review, where, *connection);
    } else if (expect_network(review, network, where / key_itself) != nullptr) {
      review.report("no-effect", where, "these hosts have no cable to " + text::quote(network),
                    "remove the ports, or state the cables under 'links'");
    }
    for (const auto& port : ports) {
      if (const auto [earlier, is_new] = networks.emplace(port, network); !is_new) {
        review.report({network_codes, "bad-interfaces"}, where,
                      fmt::format("{} is already a port on {}", text::quote(port),
                                  text::quote(earlier->second)),
                      "name each port once");
      }
    }
  }
}

/// One note is enough, at the first bond.
void check_unnamed_bonds(Review& review, const std::vector<PlacedGroup>& groups) {
  for (const auto& placed : groups) {
    for (const auto& connection : connections_of(review.cluster, *placed.group)) {
      if (!connection.is_bonded() || !connection.ports.empty()) continue;
      const auto& network = connection.network->name;
      return review.report(
          {network_codes, "unnamed-interfaces"}, placed.path / "links" / network,
          "no file sets up this bond, since its ports are not named",
          fmt::format("add what 'ip link' calls them, as in 'interfaces: {{{}: [eno1, eno2]}}'",
                      network));
    }
  }
}

}  // namespace

void check_networks(Review& review) {
  for (const auto& network : review.cluster.networks) check_network(review, network);
  const auto groups = host_groups(review.cluster);
  for (const auto& placed : groups) {
    if (!placed.group->interfaces.empty()) check_interfaces(review, placed);
  }
  check_unnamed_bonds(review, groups);
}

}  // namespace cw::check
