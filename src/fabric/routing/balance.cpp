#include "fabric/routing/balance.h"

#include <numeric>
#include <optional>
#include <utility>

#include "compute/random.h"

namespace cw::fabric {
namespace {

/// A fabric is degraded until routing ends, so large tables get few passes.
int passes_for(const Graph& graph) {
  constexpr std::int64_t entry_budget = 100'000'000;
  const auto entries = std::int64_t{graph.hosts()} * graph.switches();
  return static_cast<int>(std::clamp<std::int64_t>(entry_budget / entries, 3, 64));
}

/// Improves the routes to one host after another. A change is made only if the busiest link that
/// gains stays below the busiest that loses, so the sorted loads fall and nothing moves back.
class Balancer {
 public:
  Balancer(const Graph& graph, Tables& tables, Loads& loads, const Freedom& freedom)
      : graph_(graph),
        tables_(tables),
        loads_(loads),
        kept_loads_(loads),
        freedom_(freedom),
        funnel_(graph),
        flows_(graph.switches()),
        arrivals_(graph.switches()),
        places_(graph.switches()),
        hosts_(graph.hosts()) {
    // Neighbouring hosts are often sent to together, so they should not all move together.
    std::iota(hosts_.begin(), hosts_.end(), 0);
    Random(1).shuffle(hosts_);
  }

  /// Takes routes off the links that carry more than `limit`.
  void relieve(std::int64_t limit) {
    std::vector<Channel> hot;
    std::ranges::copy_if(graph_.links(), std::back_inserter(hot),
                         [&](Channel link) { return loads_[link] > limit; });
    for (const int host : hosts_) {
      turn_to(host);
      const auto is_used = [&](Channel link) {
        return loads_[link] > limit && out(graph_.tail(link)) == link;
      };
      if (std::ranges::any_of(hot, is_used)) relieve(host, limit);
    }
  }

  void keep_changes() {
    changes_.clear();
    kept_loads_ = loads_;
  }

  void undo_changes() {
    for (const auto& [entry, port] : changes_ | std::views::reverse) *entry = port;
    loads_ = kept_loads_;
  }

 private:
  /// A switch on the route that is being replaced, and the part of that route before it.
  struct Place {
    std::int64_t route = 0;
    int hops = 0;
    std::int64_t busiest = 0;
  };

  /// Lower is better.
  struct Merit {
    int extra_hops = 0;
    std::int64_t busiest = 0;
    std::int64_t total = 0;

    auto operator<=>(const Merit&) const = default;
  };

  void turn_to(int host) {
    entries_ = tables_.ports[host];
    home_ = graph_.endpoints()[host].home;
  }

  void relieve(int host, std::int64_t limit) {
    funnel_.trace(host, entries_);
    std::ranges::fill(flows_, 0);
    std::ranges::fill(arrivals_, -1);
    funnel_.pour([&](int sw, int flow) {
      flows_[sw] = flow;
      note_arrival(funnel_.out(sw));
    });

    for (const int sw : funnel_.order()) {
      if (flows_[sw] == 0 ||
          (freedom_.pinned != nullptr && (*freedom_.pinned)[host][sw] == entries_[sw]))
        continue;
      if (survey_route(sw) <= limit) continue;
      if (const auto link = best_change(sw, limit)) {
        carry(sw, -flows_[sw]);
        changes_.emplace_back(&entries_[sw], std::exchange(entries_[sw], graph_.port(*link)));
        carry(sw, flows_[sw]);
      }
    }
  }

  [[nodiscard]] Channel out(int sw) const { return graph_.channel(sw, entries_[sw]); }

  std::int64_t survey_route(int from) {
    Place place{++route_, 0, 0};
    for (int sw = from; sw != home_; sw = graph_.head(out(sw))) {
      places_[sw] = place;
      place = {route_, place.hops + 1, std::max(place.busiest, loads_[out(sw)])};
    }
    places_[home_] = place;
    return place.busiest;
  }

  void carry(int from, int hosts) {
    for (int sw = from; sw != home_; sw = graph_.head(out(sw))) {
      loads_[out(sw)] += hosts;
      if (sw != from) flows_[sw] += hosts;
      note_arrival(out(sw));
    }
  }

  void note_arrival(Channel link) {
    auto& highest = arrivals_[graph_.head(link)];
    if (freedom_.order != nullptr) highest = std::max(highest, freedom_.order->rank(link));
  }

  [[nodiscard]] std::optional<Channel> best_change(int sw, std::int64_t limit) const {
    std::optional<std::pair<Merit, Channel>> best;
    for (const Channel link : graph_.links(sw)) {
      if (link == out(sw) ||
          (freedom_.order != nullptr && freedom_.order->rank(link) < arrivals_[sw]))
        continue;
      const auto merit = weigh(link, flows_[sw], limit);
      if (merit && (!best || *merit < best->first)) best = {*merit, link};
    }
    if (!best) return std::nullopt;
    return best->second;
  }

  /// Follows `link` until it rejoins the surveyed route. Nothing if it is barred, or no gain.
  [[nodiscard]] std::optional<Merit> weigh(Channel link, int hosts, std::int64_t limit) const {
    Merit merit;
    for (int hops = 1;; ++hops) {
      merit.busiest = std::max(merit.busiest, loads_[link] + hosts);
      merit.total += loads_[link];
      const int sw = graph_.head(link);
      if (merit.busiest >= places_[home_].busiest) return std::nullopt;
      if (sw != home_ && freedom_.order != nullptr && !freedom_.order->climbs(link, out(sw)))
        return std::nullopt;
      if (const auto& old = places_[sw]; old.route == route_) {
        merit.extra_hops = hops - old.hops;
        const bool gains = merit.busiest < old.busiest && old.busiest > limit;
        if (!gains || (merit.extra_hops > 0 && !freedom_.may_lengthen)) return std::nullopt;
        return merit;
      }
      link = out(sw);
    }
  }

  const Graph& graph_;
  Tables& tables_;
  Loads& loads_;
  Loads kept_loads_;
  std::vector<std::pair<std::uint8_t*, std::uint8_t>> changes_;
  const Freedom& freedom_;
  Funnel funnel_;
  std::span<std::uint8_t> entries_;
  int home_ = 0;
  std::vector<int> flows_;
  std::vector<int> arrivals_;  ///< By switch: the highest rank on which traffic has come in.
  std::vector<Place> places_;
  std::vector<int> hosts_;
  std::int64_t route_ = 0;
};

/// No routing can do better: some switch's own hosts put this much on one of its links.
std::int64_t least_possible_load(const Graph& graph) {
  std::int64_t least = 0;
  for (const int sw : graph.sources()) {
    const auto routes = std::int64_t{graph.hosts_on(sw)} * (graph.hosts() - graph.hosts_on(sw));
    const auto links = std::max<std::int64_t>(1, std::ssize(graph.links(sw)));
    least = std::max(least, (routes + links - 1) / links);
  }
  return least;
}

}  // namespace

Loads count_loads(const Graph& graph, const Tables& tables, Workers workers) {
  std::vector<Loads> loads(workers.count, Loads(graph.channels()));
  std::vector<Funnel> funnels(workers.count, Funnel(graph));
  workers.each(graph.hosts(), [&](int host, int worker) {
    auto& funnel = funnels[worker];
    funnel.trace(host, tables.ports[host]);
    funnel.pour([&](int sw, int flow) { loads[worker][funnel.out(sw)] += flow; });
  });
  for (const auto& other : std::span(loads).subspan(1))
    std::ranges::transform(loads[0], other, loads[0].begin(), std::plus{});
  return loads[0];
}

bool balance(const Graph& graph, Tables& tables, Loads& loads, const Freedom& freedom) {
  // Every change spoils the pattern a little, so it has to earn its place.
  const auto worth_it = [&](std::int64_t from, std::int64_t to) {
    return static_cast<double>(from - to) > freedom.least_gain * static_cast<double>(from);
  };
  const auto goal = std::max(least_possible_load(graph), freedom.low_enough);
  const auto at_first = std::ranges::max(loads);
  if (!worth_it(at_first, goal)) return false;

  Balancer balancer(graph, tables, loads, freedom);
  auto busiest = at_first;
  const int passes = passes_for(graph);

  for (int pass = 0, idle = 0; pass < passes && idle < 2 && worth_it(busiest, goal); ++pass) {
    // Links a little below the busiest make room for it, and more of them once it stops falling.
    balancer.relieve(idle == 0 ? std::max(goal, busiest - busiest / 8)
                               : std::max(goal - goal / 16, busiest - busiest / 4));
    idle = worth_it(busiest, std::ranges::max(loads)) ? 0 : idle + 1;
    if (idle > 0) continue;
    busiest = std::ranges::max(loads);
    balancer.keep_changes();
  }
  balancer.undo_changes();
  return busiest < at_first;
}

}  // namespace cw::fabric
