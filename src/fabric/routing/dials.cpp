#include "fabric/routing/dials.h"

#include <map>
#include <set>

#include "fabric/routing/groups.h"

namespace cw::fabric {
namespace {

/// A link up, by what it leads to: the nth such link into a plane, which is a part of the tree that
/// stays connected when the levels below are taken away.
using Slot = std::pair<int, int>;

std::map<Slot, Channel> slots_of(const Graph& graph, const Tree& tree, int sw, Groups& planes) {
  std::map<int, int> per_switch;
  std::vector<std::pair<int, Channel>> in_rounds;  // Each parent once, before any has a second.
  for (const Channel link : tree.uplinks(sw))
    in_rounds.emplace_back(per_switch[graph.head(link)]++, link);
  std::ranges::stable_sort(in_rounds, {}, &std::pair<int, Channel>::first);

  std::map<int, int> per_plane;
  std::map<Slot, Channel> slots;
  for (const auto& [round, link] : in_rounds) {
    const int plane = planes.of(graph.head(link));
    slots.emplace(Slot{per_plane[plane]++, plane}, link);
  }
  return slots;
}

Dial dial_of(const std::map<Slot, Channel>& own, const std::set<Slot>& usual) {
  Dial dial;
  const bool keeps_gaps = 4 * own.size() >= 3 * usual.size();  // Or it was built otherwise.
  for (const auto& slot : usual) {
    const auto found = own.find(slot);
    if (found == own.end() && !keeps_gaps) continue;
    dial.slots.push_back(found == own.end() ? Dial::gap : found->second);
    if (slot.first == 0) ++dial.planes;
  }
  return dial;
}

/// Switches of one level and plane must agree on what each digit means, whatever their ports.
void set_slots(const Graph& graph, const Tree& tree, std::vector<Dial>& dials) {
  Groups planes(graph.switches());
  for (int level = tree.levels() - 1; level >= 0; --level) {
    std::map<int, std::map<Slot, Channel>> present;
    for (int sw = 0; sw < graph.switches(); ++sw) {
      if (tree.level(sw) == level) present[sw] = slots_of(graph, tree, sw, planes);
    }
    for (const auto& [sw, slots] : present) {
      for (const auto& [slot, link] : slots) planes.join(sw, graph.head(link));
    }
    std::map<int, std::set<Slot>> usual;
    for (const auto& [sw, slots] : present) {
      for (const auto& [slot, link] : slots) usual[planes.of(sw)].insert(slot);
    }
    for (const auto& [sw, slots] : present) dials[sw] = dial_of(slots, usual[planes.of(sw)]);
  }
}

void set_divisors(const Graph& graph, const Tree& tree, std::vector<Dial>& dials) {
  const auto raise = [](int& divisor, std::int64_t below, std::int64_t choices) {
    divisor =
        std::max(divisor, static_cast<int>(std::min<std::int64_t>(below * choices, most_lids)));
  };
  for (const int sw : tree.rising()) {
    std::set<int> parents;
    for (const Channel link : tree.uplinks(sw)) parents.insert(graph.head(link));
    for (const int parent : parents) {
      raise(dials[parent].divisor, dials[sw].divisor, std::ssize(parents));
      raise(dials[parent].plane_divisor, dials[sw].plane_divisor, dials[sw].planes);
      raise(dials[parent].child_divisor, dials[sw].plane_divisor, 1);
    }
  }
}

}  // namespace

std::vector<Dial> set_dials(const Graph& graph, const Tree& tree) {
  std::vector<Dial> dials(graph.switches());
  set_slots(graph, tree, dials);
  set_divisors(graph, tree, dials);
  return dials;
}

}  // namespace cw::fabric
