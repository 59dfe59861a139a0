#include "fabric/fabric.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "text/prose.h"
#include "text/text.h"

namespace cw::fabric {
namespace {

/// Takes the number at the front of `name`, and returns it without leading zeros.
std::string_view take_number(std::string_view& name) {
  auto digits = name.substr(0, std::ranges::find_if_not(name, text::is_digit) - name.begin());
  name.remove_prefix(digits.size());
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
  return digits;
}

/// A SHARP engine says so in its name. Under another name, it still sits on a port of its own after
/// those of the front panel, and has one of the GUIDs that follow its switch's.
bool is_aggregation_node(const Fabric& fabric, const Node& node) {
  if (node.is_switch()) return false;
  if (node.name.find("Aggregation Node") != std::string::npos) return true;
  if (node.ports.size() != 2 || !node.ports[1].cabled()) return false;
  const auto [home, port] = node.ports[1].peer;
  const auto& chip = fabric.nodes[home];
  return chip.is_switch() && port > 40 && port % 8 == 1 && port == std::ssize(chip.ports) - 1 &&
         node.guid >> 32 != 0 && node.guid - chip.guid <= 0x20;
}

}  // namespace

std::string_view to_string(Speed speed) {
  constexpr std::array names{"", "SDR", "DDR", "QDR", "FDR10", "FDR", "EDR", "HDR", "NDR", "XDR"};
  return names.at(static_cast<std::size_t>(speed));
}

int Fabric::add(NodeKind kind, std::string name, int ports, Guid guid) {
  nodes.push_back({kind, guid, std::move(name), std::vector<Port>(ports + 1)});
  return static_cast<int>(nodes.size()) - 1;
}

void Fabric::connect(PortId a, PortId b) {
  at(a).peer = b;
  at(b).peer = a;
}

void Fabric::disconnect(PortId end) {
  if (at(end).cabled()) at(at(end).peer).peer = {};
  at(end).peer = {};
}

void Fabric::mark_aggregation_nodes() {
  for (auto& node : nodes) {
    if (is_aggregation_node(*this, node)) node.kind = NodeKind::aggregation;
  }
}

std::string Fabric::describe(int node) const {
  return fmt::format("{} (0x{:016x})", text::quote(nodes[node].name), nodes[node].guid);
}

std::weak_ordering compare_names(std::string_view a, std::string_view b) {
  while (!a.empty() && !b.empty()) {
    if (text::is_digit(a[0]) && text::is_digit(b[0])) {
      const auto x = take_number(a);
      const auto y = take_number(b);
      if (x.size() != y.size()) return x.size() <=> y.size();
      if (x != y) return x <=> y;
    } else {
      if (a[0] != b[0]) return a[0] <=> b[0];
      a.remove_prefix(1);
      b.remove_prefix(1);
    }
  }
  return a.size() <=> b.size();
}

}  // namespace cw::fabric
