#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// InfiniBand fabrics: their cabling, their routes, and the proof of both.
namespace cw::fabric {

using Guid = std::uint64_t;
using Lid = std::uint16_t;

inline constexpr int most_ports = 254;
inline constexpr int most_lids = 0xBFFF;

/// One end of a cable.
struct PortId {
  int node = -1;  ///< An index into `Fabric::nodes`.
  int port = 0;

  auto operator<=>(const PortId&) const = default;
};

enum class Speed : std::uint8_t { unknown, sdr, ddr, qdr, fdr10, fdr, edr, hdr, ndr, xdr };

/// "QDR", as the tools print it; empty if unknown.
std::string_view to_string(Speed speed);

struct Port {
  PortId peer;
  Guid guid = 0;         ///< Of an adapter's port, or of a switch's port 0.
  Lid lid = 0;           ///< Likewise; 0 if it has none yet.
  std::uint8_t lmc = 0;  ///< It answers to 2^lmc LIDs, from `lid` on.
  int width = 0;         ///< In lanes; 0 if unknown.
  Speed speed = Speed::unknown;
  int line = 0;  ///< Where a file describes it.

  [[nodiscard]] bool cabled() const { return peer.node >= 0; }
};

enum class NodeKind : std::uint8_t {
  adapter,      ///< Each of its cabled ports is a host.
  aggregation,  ///< A switch's SHARP engine, which has a LID and is no host.
  switch_chip,
};

struct Node {
  NodeKind kind = NodeKind::adapter;
  Guid guid = 0;
  std::string name;         ///< Its description, which need not be unique.
  std::vector<Port> ports;  ///< By port number, from 0. A switch's port 0 is the switch itself.
  int line = 0;

  [[nodiscard]] bool is_switch() const { return kind == NodeKind::switch_chip; }
};

/// Nodes and cables. Both ends of a cable name each other.
struct Fabric {
  std::vector<Node> nodes;

  /// Adds a node with ports 1 to `ports`, and returns its index.
  int add(NodeKind kind, std::string name, int ports, Guid guid = 0);
  void connect(PortId a, PortId b);
  void disconnect(PortId end);
  /// Tells them from hosts, once all is cabled: to discovery, both are adapters.
  void mark_aggregation_nodes();

  [[nodiscard]] Port& at(PortId id) { return nodes[id.node].ports[id.port]; }
  [[nodiscard]] const Port& at(PortId id) const { return nodes[id.node].ports[id.port]; }

  /// For a message: "'leaf01' (0x0002c90300001234)".
  [[nodiscard]] std::string describe(int node) const;
};

/// The order in which people number things: "node2" comes before "node10".
std::weak_ordering compare_names(std::string_view a, std::string_view b);

}  // namespace cw::fabric
