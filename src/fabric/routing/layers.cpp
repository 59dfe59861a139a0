#include "fabric/routing/layers.h"

#include <array>
#include <numeric>

namespace cw::fabric {
namespace {

constexpr int most_rounds = 8;

/// `[host][switch]`: the length of the route from that switch's hosts if it does not climb, or 0.
Grid find_strays(const Graph& graph, const Tables& tables, const ChannelOrder& order) {
  Grid strays(graph.hosts(), graph.switches(), 0);
  Funnel funnel(graph);
  std::vector<std::uint8_t> climbing(graph.switches());
  for (int host = 0; host < graph.hosts(); ++host) {
    funnel.trace(host, tables.ports[host]);
    order.mark_climbing(funnel, climbing);
    for (const int sw : funnel.order()) {
      if (climbing[sw] == 0 && graph.hosts_on(sw) > 0)
        strays[host][sw] = static_cast<std::uint8_t>(std::min(funnel.hops(sw), 255));
    }
  }
  return strays;
}

/// The route from a switch to a host.
struct Leg {
  int from = 0;
  int host = 0;
};

/// The lanes above 0, as they fill.
class Layers {
 public:
  Layers(const Graph& graph, const Tables& tables, const ChannelOrder& order, int count)
      : graph_(graph),
        tables_(tables),
        lanes_(count - 1, Lane(graph, order)),
        chosen_(graph.hosts(), graph.switches(), 1) {}

  /// Puts all the legs in one lane, if any has room.
  bool place(std::span<const Leg> legs) {
    turns_.clear();
    for (const auto leg : legs) add_turns(leg);
    const auto lane = std::ranges::find_if(
        lanes_, [&](Lane& each) { return !each.tired() && each.admit(turns_); });
    if (lane == lanes_.end()) return false;
    for (const auto [from, host] : legs)
      chosen_[host][from] = static_cast<std::uint8_t>(2 << (lane - lanes_.begin()));
    return true;
  }

  Grid take() { return std::move(chosen_); }

 private:
  void add_turns(Leg leg) {
    const int home = graph_.endpoints()[leg.host].home;
    const auto out = [&](int sw) { return graph_.channel(sw, tables_.ports[leg.host][sw]); };
    for (Channel in = out(leg.from); graph_.head(in) != home; in = turns_.back().out)
      turns_.push_back({in, out(graph_.head(in))});
  }

  const Graph& graph_;
  const Tables& tables_;
  std::vector<Lane> lanes_;
  Grid chosen_;
  std::vector<Turn> turns_;
};

struct Pair {
  int a = 0;
  int b = 0;
  int failures = 0;
};

/// Those of one switch stand together, and the switches with most come first: such routes fan out
/// from one place, and seldom conflict.
std::vector<Pair> list_pairs(const Graph& graph, const Grid& strays) {
  Grid paired(graph.switches(), graph.switches(), 0);
  for (int host = 0; host < graph.hosts(); ++host) {
    const int home = graph.endpoints()[host].home;
    for (const int sw : graph.sources()) {
      if (strays[host][sw] != 0) paired[home][sw] = paired[sw][home] = 1;
    }
  }
  auto sources = graph.sources();
  std::vector<std::ptrdiff_t> counts(graph.switches());
  for (const int a : sources) counts[a] = std::ranges::count(paired[a], 1);
  std::ranges::stable_sort(sources, std::greater{}, [&](int sw) { return counts[sw]; });

  std::vector<Pair> pairs;
  for (auto a = sources.begin(); a != sources.end(); ++a) {
    for (auto b = a + 1; b != sources.end(); ++b) {
      if (paired[*a][*b] != 0) pairs.push_back({*a, *b});
    }
  }
  return pairs;
}

/// Returns the hosts to which some route found no lane.
std::vector<int> place_hosts(const Graph& graph, const Grid& strays, std::vector<int> waiting,
                             Layers& layers) {
  std::vector<int> unplaced;
  // Short routes first: they are many and alike, and the long ones would spoil their lane.
  for (int hops = 2; !waiting.empty(); ++hops) {
    std::erase_if(waiting, [&](int host) {
      const auto fits = [&](int from) {
        return strays[host][from] != hops || layers.place(std::array{Leg{from, host}});
      };
      if (std::ranges::all_of(graph.sources(), fits)) return std::ranges::max(strays[host]) <= hops;
      unplaced.push_back(host);
      return true;
    });
  }
  return unplaced;
}

/// What fails in one round goes first in the next. That cures a few failures, and never many.
bool is_hopeless(std::size_t failures, std::size_t of) { return failures > 8 + of / 32; }

}  // namespace

std::optional<Grid> two_way_lanes(const Graph& graph, const Tables& tables,
                                  const ChannelOrder& order, int count) {
  auto pairs = list_pairs(graph, find_strays(graph, tables, order));
  for (int round = 0; round < most_rounds; ++round) {
    Layers layers(graph, tables, order, count);
    std::size_t failures = 0;
    for (auto& pair : pairs) {
      std::vector<Leg> legs;
      for (const int host : graph.hosts_of(pair.b)) legs.push_back({pair.a, host});
      for (const int host : graph.hosts_of(pair.a)) legs.push_back({pair.b, host});
      if (layers.place(legs)) continue;
      ++pair.failures;
      if (is_hopeless(++failures, pairs.size())) return std::nullopt;
    }
    if (failures == 0) return layers.take();
    std::ranges::stable_sort(pairs, std::greater{}, &Pair::failures);
  }
  return std::nullopt;
}

OneWayLanes one_way_lanes(const Graph& graph, const Tables& tables, const ChannelOrder& order,
                          int count) {
  const auto strays = find_strays(graph, tables, order);
  std::vector<int> hosts(graph.hosts());
  std::iota(hosts.begin(), hosts.end(), 0);
  for (int round = 1;; ++round) {
    Layers layers(graph, tables, order, count);
    auto unplaced = place_hosts(graph, strays, hosts, layers);
    if (unplaced.empty() || round == most_rounds || is_hopeless(unplaced.size(), hosts.size()))
      return {layers.take(), unplaced};
    std::ranges::sort(unplaced);
    std::ranges::stable_partition(
        hosts, [&](int host) { return std::ranges::binary_search(unplaced, host); });
  }
}

}  // namespace cw::fabric
