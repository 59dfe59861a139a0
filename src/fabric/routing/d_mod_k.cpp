#include "fabric/routing/d_mod_k.h"

#include <map>
#include <set>
#include <utility>

#include "fabric/routing/groups.h"

namespace cw::fabric {
namespace {

constexpr Channel missing = -1;

/// How a switch reads a host's number. Going up, its digit is `number / divisor % slots.size()`.
struct Dial {
  std::vector<Channel> slots;  ///< Its links up, and the gaps that lost ones leave.
  int planes = 0;              ///< How many they lead into.
  int divisor = 1;
  /// The same, had the levels below chosen only among planes.
  int plane_divisor = 1;
  /// For choosing among children. There is a choice where leaves have several parents in one plane,
  /// such as a director's line cards; this repeats the digit by which a leaf picks among those.
  int child_divisor = 1;
};

/// Positions in `Graph::sources`, ordered so that those below any switch stand together.
std::vector<int> order_sources(const Graph& graph, const Tree& tree) {
  const auto& sources = graph.sources();
  std::vector<int> order(sources.size());
  std::iota(order.begin(), order.end(), 0);
  Groups subtrees(graph.switches());
  for (int level = 0; level + 1 < tree.levels(); ++level) {
    for (int sw = 0; sw < graph.switches(); ++sw) {
      if (tree.level(sw) != level) continue;
      for (const Channel link : tree.uplinks(sw)) subtrees.join(sw, graph.head(link));
    }
    std::map<int, std::size_t> places;
    for (const int i : order) places.try_emplace(subtrees.of(sources[i]), places.size());
    std::ranges::stable_sort(order, {}, [&](int i) { return places.at(subtrees.of(sources[i])); });
  }
  return order;
}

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
    dial.slots.push_back(found == own.end() ? missing : found->second);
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

/// Fills every switch's entries for the hosts of one.
class Target {
 public:
  Target(const Graph& graph, const Tree& tree, Tables& tables, int index, int first_number)
      : graph_(graph),
        tree_(tree),
        home_(graph.sources()[index]),
        first_number_(first_number),
        fallback_(tables.ports[graph.endpoint_of(home_)]),
        first_row_(tables.ports[graph.first_host(home_)].data()),
        trips_(graph.switches()),
        above_(graph.switches()) {
    for (int sw = 0; sw < graph.switches(); ++sw) {
      trips_[sw] = tree.trip(sw)[index];
      above_[sw] = tree.descent(sw)[index] != Tree::no_way ? 1 : 0;
    }
  }

  void fill(int sw, const Dial& dial) {
    if (sw == home_) {
      write(sw, [&, host = graph_.first_host(sw)]() mutable {
        return graph_.endpoints()[host++].exit;
      });
    } else if (trips_[sw] == Tree::no_way) {
      write(sw, [&] { return fallback_[sw]; });
    } else if (above_[sw] != 0) {
      const auto& ways = find_ways(sw);
      const bool one_child = graph_.head(ways.front()) == graph_.head(ways.back());
      turn(sw, one_child ? dial.divisor : dial.child_divisor, ways);
    } else {
      turn(sw, dial.divisor, dial.slots.empty() ? find_ways(sw) : dial.slots);
    }
  }

 private:
  template <class NextPort>
  void write(int sw, NextPort next_port) const {
    const std::size_t stride = graph_.switches();
    const std::size_t end = stride * graph_.hosts_on(home_);
    auto* const entries = first_row_;
    for (std::size_t at = sw; at < end; at += stride)
      entries[at] = static_cast<std::uint8_t>(next_port());
  }

  [[nodiscard]] bool leads_there(int sw, Channel link) const {
    return link != missing && trips_[graph_.head(link)] + 1 == trips_[sw];
  }

  const std::vector<Channel>& find_ways(int sw) {
    if (std::exchange(ways_from_, sw) == sw) return ways_;
    ways_.clear();
    for (const Channel link : graph_.links(sw)) {
      if (leads_there(sw, link) &&
          (above_[sw] != 0 ? !tree_.goes_up(link) && above_[graph_.head(link)] != 0
                           : tree_.goes_up(link)))
        ways_.push_back(link);
    }
    return ways_;
  }

  /// This is most of the work of routing, so it counts where it could divide.
  void turn(int sw, int divisor, std::span<const Channel> slots) {
    const int size = static_cast<int>(slots.size());
    const Channel base = graph_.channel(sw, 0);
    int digits = first_number_ / divisor;
    int digit = digits % size;
    int left = divisor - first_number_ % divisor;
    const auto choose = [&] {
      if (leads_there(sw, slots[digit])) return slots[digit] - base;
      const auto& ways = find_ways(sw);
      return ways[(digits / size + digit + sw) % ways.size()] - base;
    };
    write(sw, [&, port = choose()]() mutable {
      if (left-- > 0) return port;
      left = divisor - 1;
      ++digits;
      digit = digit + 1 == size ? 0 : digit + 1;
      return port = choose();
    });
  }

  const Graph& graph_;
  const Tree& tree_;
  int home_;
  int first_number_;
  Entries fallback_;
  std::uint8_t* first_row_;  ///< The rows of its hosts follow one another.
  std::vector<std::uint8_t> trips_;
  std::vector<std::uint8_t> above_;
  int ways_from_ = -1;
  std::vector<Channel> ways_;
};

}  // namespace

std::vector<int> route_d_mod_k(const Graph& graph, const Tree& tree, Tables& tables,
                               Workers workers) {
  std::vector<Dial> dials(graph.switches());
  set_slots(graph, tree, dials);
  set_divisors(graph, tree, dials);

  std::vector<int> hosts;
  std::vector<int> first_numbers(graph.sources().size());
  for (const int index : order_sources(graph, tree)) {
    const int sw = graph.sources()[index];
    first_numbers[index] = static_cast<int>(hosts.size());
    std::ranges::copy(graph.hosts_of(sw), std::back_inserter(hosts));
  }
  workers.each(static_cast<int>(first_numbers.size()), [&](int index, int) {
    Target target(graph, tree, tables, index, first_numbers[index]);
    for (int sw = 0; sw < graph.switches(); ++sw) target.fill(sw, dials[sw]);
  });
  return hosts;
}

}  // namespace cw::fabric
