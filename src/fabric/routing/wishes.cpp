#include "fabric/routing/wishes.h"

namespace cw::fabric {
namespace {

std::vector<Turn> rank_turns(const Graph& graph, const Tables& tables, const Grid* pinned) {
  constexpr auto pinned_bit = std::int64_t{1} << 62;
  std::vector<std::int64_t> weights(graph.turns());
  Funnel funnel(graph);
  for (int host = 0; host < graph.hosts(); ++host) {
    funnel.trace(host, tables.ports[host]);
    funnel.pour([&](int sw, int flow) {
      if (funnel.hops(sw) == 1) return;
      auto& weight = weights[graph.turn(funnel.out(sw), funnel.out(funnel.next(sw)))];
      weight += flow;
      if (pinned != nullptr && (*pinned)[host][sw] != no_port) weight |= pinned_bit;
    });
  }
  std::vector<Turn> turns;
  for (const Channel in : graph.links()) {
    for (const Channel out : graph.links(graph.head(in))) {
      if (weights[graph.turn(in, out)] > 0) turns.push_back({in, out});
    }
  }
  std::ranges::stable_sort(turns, std::greater{},
                           [&](Turn turn) { return weights[graph.turn(turn.in, turn.out)]; });
  return turns;
}

}  // namespace

Wishes::Wishes(const Graph& graph, const Tables& tables, const Grid* pinned)
    : graph_(graph),
      turns_(rank_turns(graph, tables, pinned)),
      order_(ChannelOrder::up_down(graph, 0)) {
  const auto lane = grant_around({});
  too_tangled_ = !lane;
  if (lane) order_ = lane->order();
}

std::optional<Lane> Wishes::grant_around(std::span<const Turn> escapes) const {
  if (too_tangled_) return std::nullopt;
  Lane lane(graph_, order_);
  lane.admit(escapes);
  for (const auto& turn : turns_) {
    lane.admit({&turn, 1});
    if (lane.tired()) return std::nullopt;
  }
  return lane;
}

}  // namespace cw::fabric
