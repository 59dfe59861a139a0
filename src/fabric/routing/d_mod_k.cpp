#include "fabric/routing/d_mod_k.h"

#include <map>
#include <set>
#include <utility>

#include "fabric/routing/groups.h"

namespace cw::fabric {
namespace {

constexpr Channel missing = -1;

/// How a switch reads a host's number: the digit is `number / divisor % slots.size()`.
struct Dial {
  int divisor = 1;
  std::vector<Channel> slots;  ///< Its links up, and the gaps that lost ones leave.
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
    for (const auto& [sw, slots] : present) {
      const auto& all = usual[planes.of(sw)];
      const bool keeps_gaps = 4 * slots.size() >= 3 * all.size();  // Or it was built otherwise.
      for (const auto& slot : all) {
        if (slots.contains(slot) || keeps_gaps)
          dials[sw].slots.push_back(slots.contains(slot) ? slots.at(slot) : missing);
      }
    }
  }
}

void set_divisors(const Graph& graph, const Tree& tree, std::vector<Dial>& dials) {
  for (const int sw : tree.rising()) {
    std::set<int> parents;
    for (const Channel link : tree.uplinks(sw)) parents.insert(graph.head(link));
    const auto divisor = std::min<std::int64_t>(dials[sw].divisor * std::ssize(parents), most_lids);
    for (const int parent : parents)
      dials[parent].divisor = std::max(dials[parent].divisor, static_cast<int>(divisor));
  }
}

/// Fills every switch's entries for the hosts of one.
class Target {
 public:
  Target(const Graph& graph, const Tree& tree, Tables& tables, int index, int first_number)
      : graph_(graph),
        tree_(tree),
        index_(index),
        home_(graph.sources()[index]),
        first_number_(first_number),
        fallback_(tables.ports[graph.endpoint_of(home_)]),
        trips_(graph.switches()) {
    for (int sw = 0; sw < graph.switches(); ++sw) trips_[sw] = tree.trip(sw)[index];
    for (int i = 0; i < graph.hosts_on(home_); ++i)
      rows_.push_back(tables.ports[graph.first_host(home_) + i].data());
  }

  void fill(int sw, const Dial& dial) {
    if (sw == home_) {
      for (int host = graph_.first_host(sw); auto* row : rows_)
        row[sw] = static_cast<std::uint8_t>(graph_.endpoints()[host++].exit);
    } else if (trips_[sw] == Tree::no_way) {
      for (auto* row : rows_) row[sw] = fallback_[sw];
    } else if (const bool up = tree_.descent(sw)[index_] == Tree::no_way;
               up && !dial.slots.empty()) {
      turn(sw, dial.divisor, dial.slots);
    } else {
      find_ways(sw, up);
      turn(sw, dial.divisor, ways_);
    }
  }

 private:
  [[nodiscard]] bool leads_there(int sw, Channel link) const {
    return link != missing && trips_[graph_.head(link)] + 1 == trips_[sw];
  }

  void find_ways(int sw, bool up) {
    ways_.clear();
    for (const Channel link : graph_.links(sw)) {
      if (leads_there(sw, link) && tree_.goes_up(link) == up &&
          (up || tree_.descent(graph_.head(link))[index_] != Tree::no_way))
        ways_.push_back(link);
    }
  }

  /// Divides only when the digit changes, since this is most of the work of routing.
  void turn(int sw, int divisor, std::span<const Channel> slots) {
    const int size = static_cast<int>(slots.size());
    const Channel base = graph_.channel(sw, 0);
    int digit = first_number_ / divisor % size;
    int left = divisor - first_number_ % divisor;
    bool has_ways = false;
    for (int number = first_number_; auto* row : rows_) {
      Channel link = slots[digit];
      if (!leads_there(sw, link)) {
        if (!std::exchange(has_ways, true)) find_ways(sw, true);
        link = ways_[(number / divisor / size + digit + sw) % ways_.size()];
      }
      row[sw] = static_cast<std::uint8_t>(link - base);
      ++number;
      if (--left > 0) continue;
      left = divisor;
      digit = digit + 1 == size ? 0 : digit + 1;
    }
  }

  const Graph& graph_;
  const Tree& tree_;
  int index_;
  int home_;
  int first_number_;
  Entries fallback_;
  std::vector<std::uint8_t> trips_;
  std::vector<std::uint8_t*> rows_;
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
    for (int i = 0; i < graph.hosts_on(sw); ++i) hosts.push_back(graph.first_host(sw) + i);
  }
  workers.each(static_cast<int>(first_numbers.size()), [&](int index, int) {
    Target target(graph, tree, tables, index, first_numbers[index]);
    for (int sw = 0; sw < graph.switches(); ++sw) target.fill(sw, dials[sw]);
  });
  return hosts;
}

}  // namespace cw::fabric
