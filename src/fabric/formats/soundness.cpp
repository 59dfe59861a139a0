#include "fabric/formats/soundness.h"

#include <algorithm>
#include <unordered_map>

#include <fmt/core.h>

#include "fabric/formats/report.h"
#include "text/prose.h"

namespace cw::fabric {
namespace {

/// The ports that have a GUID and need a LID.
std::vector<PortId> addressed_ports(const Fabric& fabric) {
  std::vector<PortId> ids;
  for (int index = 0; index < std::ssize(fabric.nodes); ++index) {
    const auto& node = fabric.nodes[index];
    for (int number = 0; number < std::ssize(node.ports); ++number) {
      if (node.is_switch() ? number == 0 : node.ports[number].cabled())
        ids.push_back({index, number});
    }
  }
  return ids;
}

void check_addresses(const Fabric& fabric, Diagnostics& diagnostics) {
  const auto line = [&](PortId id) {
    return id.port > 0 ? fabric.at(id).line : fabric.nodes[id.node].line;
  };
  const auto clash = [&](Code code, const std::string& address, PortId id, PortId first,
                         const char* fix) {
    report(
        diagnostics, line(id), code,
        fmt::format("{} has the {}, as has {} on line {}", text::quote(fabric.nodes[id.node].name),
                    address, text::quote(fabric.nodes[first.node].name), line(first)),
        fix);
  };
  std::unordered_map<Guid, PortId> nodes;
  std::unordered_map<Guid, PortId> ports;
  std::unordered_map<Lid, PortId> lids;
  std::int64_t needed = 0;
  for (const auto id : addressed_ports(fabric)) {
    const auto& port = fabric.at(id);
    const auto guid = fabric.nodes[id.node].guid;
    const auto same_node = nodes.try_emplace(guid, PortId{id.node, 0}).first->second;
    const auto same_port = ports.try_emplace(port.guid, id).first->second;
    const auto same_lid = lids.try_emplace(port.lid, id).first->second;
    constexpr const char* renumber = "give one of them another GUID, or unplug it";
    if (same_node.node != id.node) {
      clash("duplicate-guid", fmt::format("GUID 0x{:016x}", guid), {id.node, 0}, same_node,
            renumber);
    } else if (same_port != id) {
      clash("duplicate-guid", fmt::format("port GUID 0x{:016x}", port.guid), id, same_port,
            renumber);
    } else if (same_lid != id && port.lid != 0) {
      clash("duplicate-lid", fmt::format("LID {}", port.lid), id, same_lid,
            "let one subnet manager finish a sweep, with opensm -r if need be, and capture again");
    }
    if (++needed == most_lids + 1) {
      report(diagnostics, line(id), "fabric-too-large",
             fmt::format("here the fabric needs more than InfiniBand's {} LIDs",
                         text::grouped(most_lids)),
             "give one subnet at a time");
    }
  }
}

/// Switches that reach each other, or two adapters back to back. An adapter forwards nothing.
struct Part {
  int first = 0;  ///< A node.
  int switches = 0;
  int hosts = 0;
};

Part explore(const Fabric& fabric, int first, std::vector<bool>& seen) {
  Part part{first};
  std::vector<int> stack{first};
  seen[first] = true;
  while (!stack.empty()) {
    const auto& node = fabric.nodes[stack.back()];
    stack.pop_back();
    ++part.switches;
    for (const auto& port : node.ports) {
      if (!port.cabled()) continue;
      const auto& peer = fabric.nodes[port.peer.node];
      if (peer.kind == NodeKind::adapter) ++part.hosts;
      if (!peer.is_switch() || seen[port.peer.node]) continue;
      seen[port.peer.node] = true;
      stack.push_back(port.peer.node);
    }
  }
  return part;
}

std::vector<Part> parts_of(const Fabric& fabric) {
  std::vector<Part> parts;
  std::vector<bool> seen(fabric.nodes.size());
  for (int index = 0; index < std::ssize(fabric.nodes); ++index) {
    const auto& node = fabric.nodes[index];
    for (const auto& port : node.ports) {
      if (!port.cabled() || seen[index]) continue;
      if (node.is_switch()) {
        parts.push_back(explore(fabric, index, seen));
      } else if (!fabric.nodes[port.peer.node].is_switch() && index <= port.peer.node) {
        parts.push_back({index, 0, 2});
      }
    }
  }
  return parts;
}

void check_connection(const Fabric& fabric, Diagnostics& diagnostics) {
  const auto parts = parts_of(fabric);
  const auto main = std::ranges::max_element(parts, {}, [](const Part& part) {
    return std::pair(part.switches > 0, part.switches + part.hosts);
  });
  if (main == parts.end() || main->switches == 0) {
    return report(diagnostics, fabric.nodes.empty() ? 1 : fabric.nodes.front().line, "no-switch",
                  "the fabric has no switch with a cable",
                  "capture from a port that leads to a switch; -C and -P choose the port");
  }
  const auto size = [](const Part& part) {
    return fmt::format("{} {} and {}", text::grouped(part.switches),
                       part.switches == 1 ? "switch" : "switches", text::count(part.hosts, "host"));
  };
  for (const auto& part : parts) {
    if (&part == &*main) continue;
    report(diagnostics, fabric.nodes[part.first].line, "split-fabric",
           fmt::format("{} is in a part with {}, cut off from the {} around {}",
                       fabric.describe(part.first), size(part), size(*main),
                       fabric.describe(main->first)),
           "cable the parts together, or route each from a file of its own");
  }
}

}  // namespace

void check_soundness(const Fabric& fabric, Diagnostics& diagnostics) {
  check_addresses(fabric, diagnostics);
  check_connection(fabric, diagnostics);
  for (int index = 0; index < std::ssize(fabric.nodes); ++index) {
    if (std::ranges::any_of(fabric.nodes[index].ports, &Port::cabled)) continue;
    report(diagnostics, fabric.nodes[index].line, "uncabled-node",
           fabric.describe(index) + " has no cable, and is left out", "cable it, or remove it");
  }
}

}  // namespace cw::fabric
