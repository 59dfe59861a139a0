#include "fabric/routing/climb.h"

namespace cw::fabric {
namespace {

constexpr int cost_of_overruling = 16;

}  // namespace

Climber::Climber(const Graph& graph, const ChannelOrder& order)
    : graph_(graph),
      order_(order),
      costs_(graph.channels()),
      funnel_(graph),
      climbing_(graph.switches()) {}

void Climber::aim(int home, Entries pinned) {
  home_ = home;
  std::vector<int> best(graph_.switches(), no_way);
  best[home] = 0;
  for (const Channel link : order_.rising() | std::views::reverse) {
    const int sw = graph_.tail(link);
    const bool overrules =
        !pinned.empty() && pinned[sw] != no_port && pinned[sw] != graph_.port(link);
    costs_[link] = std::min(no_way, best[graph_.head(link)] + (overrules ? cost_of_overruling : 1));
    best[sw] = std::min(best[sw], costs_[link]);
  }
}

/// -1 if no link that leads home is allowed.
template <class Allowed>
Channel Climber::cheapest(int sw, Random& random, Allowed allowed) const {
  Channel chosen = -1;
  int least = no_way - 1;
  int ties = 0;
  for (const Channel link : graph_.links(sw)) {
    if (costs_[link] > least || !allowed(link)) continue;
    ties = costs_[link] < least ? 1 : ties + 1;
    least = costs_[link];
    if (ties == 1 || random.below(ties) == 0) chosen = link;
  }
  return chosen;
}

std::vector<Turn> Climber::route_from(int from, Random& random) const {
  std::vector<Turn> turns;
  for (Channel in = cheapest(from, random, [](Channel) { return true; }); graph_.head(in) != home_;
       in = turns.back().out) {
    turns.push_back({in, cheapest(graph_.head(in), random,
                                  [&](Channel out) { return order_.climbs(in, out); })});
  }
  return turns;
}

/// Goes on until it can join a route that climbs. An entry in its way is replaced by a higher one,
/// which the routes that already lead there can climb as well.
void Climber::connect(int from, std::span<std::uint8_t> entries, Random& random) {
  int rank = -1;
  for (int sw = from; sw != home_;) {
    if (climbing_[sw] != 0 && order_.rank(graph_.channel(sw, entries[sw])) > rank) return;
    const Channel out =
        cheapest(sw, random, [&](Channel link) { return order_.rank(link) > rank; });
    entries[sw] = graph_.port(out);
    climbing_[sw] = 1;
    rank = order_.rank(out);
    sw = graph_.head(out);
  }
}

void Climber::mend(int host, std::span<std::uint8_t> entries, Entries idle, Random& random) {
  funnel_.trace(host, entries);
  for (int sw = 0; sw < graph_.switches(); ++sw) funnel_.follow(sw);
  order_.mark_climbing(funnel_, climbing_);
  climbing_[home_] = 1;
  for (const int source : graph_.sources()) connect(source, entries, random);

  // The balancer can use an idle switch only if its route climbs.
  const auto joins = [&](Channel link) {
    const int next = graph_.head(link);
    return next == home_ ||
           (climbing_[next] != 0 && order_.climbs(link, graph_.channel(next, entries[next])));
  };
  for (const int sw : funnel_.order()) {
    if (climbing_[sw] != 0) continue;
    const Channel out = cheapest(sw, random, joins);
    entries[sw] = out < 0 ? idle[sw] : graph_.port(out);
    climbing_[sw] = out < 0 ? 0 : 1;
  }
}

std::vector<std::pair<int, int>> stranded_pairs(const Graph& graph, const ChannelOrder& order,
                                                Random& random) {
  const auto& sources = graph.sources();
  const int bytes = static_cast<int>(sources.size() + 7) / 8;
  Grid reach(graph.switches(), bytes, 0);  // A bit for each source.
  for (std::size_t i = 0; i < sources.size(); ++i)
    reach[sources[i]][i / 8] = static_cast<std::uint8_t>(1 << i % 8);
  for (const Channel link : order.rising() | std::views::reverse) {
    const auto own = reach[graph.tail(link)];
    std::transform(own.begin(), own.end(), reach[graph.head(link)].begin(), own.begin(),
                   std::bit_or<std::uint8_t>{});
  }

  std::vector<std::pair<int, int>> pairs;
  std::vector<int> beyond;
  for (const int from : sources) {
    beyond.clear();
    for (std::size_t i = 0; i < sources.size(); ++i) {
      if ((reach[from][i / 8] >> i % 8 & 1) == 0) beyond.push_back(sources[i]);
    }
    if (!beyond.empty()) pairs.emplace_back(from, beyond[random.below(std::ssize(beyond))]);
  }
  return pairs;
}

}  // namespace cw::fabric
