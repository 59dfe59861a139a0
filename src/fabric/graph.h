#pragma once

#include <cstdint>
#include <ranges>
#include <span>
#include <vector>

#include "fabric/fabric.h"

namespace cw::fabric {

/// One direction of a switch's port: the number of the switch's first channel, plus the port.
using Channel = int;

/// Something with a LID, and the switch port that delivers to it.
struct Endpoint {
  PortId id;     ///< In the fabric.
  int home = 0;  ///< Its switch.
  int exit = 0;  ///< The port of that switch; 0 for the switch itself.
};

/// A fabric, numbered densely for routing.
///
/// Switches are numbered by name and then GUID, and hosts likewise within their switch, so the
/// numbers do not depend on the order of discovery. Names only ever break ties between choices that
/// the cabling leaves equal. A switch with no cable, and an adapter port that is not cabled to a
/// switch, are left out; a cable from a switch to itself carries nothing.
class Graph {
 public:
  explicit Graph(const Fabric& fabric);

  [[nodiscard]] int switches() const { return static_cast<int>(nodes_.size()); }
  [[nodiscard]] int node_of(int sw) const { return nodes_[sw]; }
  /// -1 if the node is no switch of this graph.
  [[nodiscard]] int switch_of(int node) const { return switch_of_[node]; }

  /// The hosts, switch by switch; then the aggregation nodes; then the switches.
  [[nodiscard]] const std::vector<Endpoint>& endpoints() const { return endpoints_; }
  [[nodiscard]] int endpoint_of(int sw) const {
    return static_cast<int>(endpoints_.size()) - switches() + sw;
  }
  [[nodiscard]] int hosts() const { return first_host_.back(); }
  [[nodiscard]] int first_host(int sw) const { return first_host_[sw]; }
  [[nodiscard]] int hosts_on(int sw) const { return first_host_[sw + 1] - first_host_[sw]; }
  [[nodiscard]] auto hosts_of(int sw) const {
    return std::views::iota(first_host_[sw], first_host_[sw + 1]);
  }
  /// The switches that have hosts, by the name of their first.

  [[nodiscard]] const std::vector<int>& sources() const { return sources_; }

  [[nodiscard]] int channels() const { return first_channel_.back(); }
  /// One more than the switch's highest port number.
  [[nodiscard]] int ports(int sw) const { return first_channel_[sw + 1] - first_channel_[sw]; }
  [[nodiscard]] Channel channel(int sw, int port) const { return first_channel_[sw] + port; }
  [[nodiscard]] int tail(Channel channel) const { return tail_[channel]; }
  /// The switch at the far end, or -1 if there is none.
  [[nodiscard]] int head(Channel channel) const { return head_[channel]; }
  [[nodiscard]] Channel reverse(Channel channel) const { return reverse_[channel]; }
  [[nodiscard]] std::uint8_t port(Channel channel) const {
    return static_cast<std::uint8_t>(channel - first_channel_[tail_[channel]]);
  }

  /// The channels that lead to other switches, sorted by that switch.
  [[nodiscard]] std::span<const Channel> links() const { return links_; }
  [[nodiscard]] std::span<const Channel> links(int sw) const {
    return links().subspan(first_link_[sw], first_link_[sw + 1] - first_link_[sw]);
  }

  /// A turn is a way through a switch, from one link to another.
  [[nodiscard]] std::size_t turns() const { return first_turn_.back(); }
  [[nodiscard]] std::size_t turn(Channel in, Channel out) const {
    return first_turn_[out] + arrival_[in];
  }

 private:
  void number_switches(const Fabric& fabric);
  void number_channels(const Fabric& fabric);
  void number_turns();
  void number_endpoints(const Fabric& fabric);

  std::vector<int> nodes_;
  std::vector<int> switch_of_;
  std::vector<Endpoint> endpoints_;
  std::vector<int> first_host_{0};
  std::vector<int> sources_;
  std::vector<Channel> first_channel_{0};
  std::vector<int> tail_;
  std::vector<int> head_;
  std::vector<Channel> reverse_;
  std::vector<Channel> links_;
  std::vector<int> first_link_{0};
  std::vector<std::size_t> first_turn_{0};
  std::vector<std::uint8_t> arrival_;
};

/// Cables between each switch and the nearest of `origins`; -1 where there is no path.
std::vector<int> hops_from(const Graph& graph, std::span<const int> origins);

}  // namespace cw::fabric
