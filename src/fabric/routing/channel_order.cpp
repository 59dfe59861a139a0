#include "fabric/routing/channel_order.h"

#include <utility>

namespace cw::fabric {

ChannelOrder::ChannelOrder(const Graph& graph, std::vector<Channel> rising)
    : rising_(std::move(rising)), ranks_(graph.channels()) {
  for (int rank = 0; rank < std::ssize(rising_); ++rank) ranks_[rising_[rank]] = rank;
}

ChannelOrder ChannelOrder::up_down(const Graph& graph, const std::vector<int>& heights) {
  std::vector<Channel> links(graph.links().begin(), graph.links().end());
  std::ranges::stable_sort(links, {}, [&](Channel link) {
    const int from = heights[graph.tail(link)];
    return from < heights[graph.head(link)] ? std::pair(0, from) : std::pair(1, -from);
  });
  return {graph, std::move(links)};
}

ChannelOrder ChannelOrder::up_down(const Graph& graph, int root) {
  auto heights = hops_from(graph, std::span(&root, 1));
  for (int sw = 0; sw < graph.switches(); ++sw) heights[sw] = -heights[sw] * graph.switches() - sw;
  return up_down(graph, heights);
}

void ChannelOrder::mark_climbing(const Funnel& funnel, std::vector<std::uint8_t>& flags) const {
  for (const int sw : funnel.order()) {
    const int next = funnel.next(sw);
    const bool climbing =
        funnel.hops(next) == 0 || (flags[next] != 0 && climbs(funnel.out(sw), funnel.out(next)));
    flags[sw] = climbing ? 1 : 0;
  }
}

Lane::Lane(const Graph& graph, ChannelOrder start)
    : graph_(&graph),
      order_(std::move(start)),
      states_(graph.turns()),
      after_(graph.channels()),
      before_(graph.channels()),
      visits_(graph.channels()) {}

bool Lane::admit(std::span<const Turn> turns) {
  const auto state = [&](Turn turn) -> State& { return states_[graph_->turn(turn.in, turn.out)]; };
  if (std::ranges::any_of(turns, [&](Turn turn) { return state(turn) == State::refused; }))
    return false;

  effort_ += std::ssize(turns);
  std::vector<Turn> added;

  for (const auto turn : turns) {
    if (state(turn) == State::taken) continue;
    if (make_climb(turn)) {
      state(turn) = State::taken;
      after_[turn.in].push_back(turn.out);
      before_[turn.out].push_back(turn.in);
      added.push_back(turn);
      continue;
    }
    if (added.empty()) state(turn) = State::refused;
    for (const auto undone : added) {
      state(undone) = State::untried;
      after_[undone.in].pop_back();
      before_[undone.out].pop_back();
    }
    return false;
  }
  return true;
}

/// Only channels ranked between the two can be out of place. Those that lead to `in` take the
/// lowest of their ranks, and those that follow from `out` the rest.
bool Lane::make_climb(Turn turn) {
  if (order_.climbs(turn.in, turn.out)) return true;
  std::vector<Channel> later;
  std::vector<Channel> moved;
  if (!gather(turn.out, turn.in, after_, later)) return false;
  gather(turn.in, turn.out, before_, moved);

  const auto rank = [&](Channel link) { return order_.rank(link); };
  std::ranges::sort(moved, {}, rank);
  std::ranges::sort(later, {}, rank);
  moved.insert(moved.end(), later.begin(), later.end());
  std::vector<int> ranks(moved.size());
  std::ranges::transform(moved, ranks.begin(), rank);
  std::inplace_merge(ranks.begin(), ranks.end() - std::ssize(later), ranks.end());
  for (std::size_t i = 0; i < moved.size(); ++i) order_.set_rank(moved[i], ranks[i]);
  return true;
}

/// Finds what `from` reaches on its side of `limit`. Returns false if it reaches `limit` itself.
bool Lane::gather(Channel from, Channel limit, const Neighbours& neighbours,
                  std::vector<Channel>& found) {
  const auto visit = ++effort_;
  const bool below = order_.climbs(from, limit);
  found.push_back(from);
  for (std::size_t i = 0; i < found.size(); ++i) {
    effort_ += std::ssize(neighbours[found[i]]);
    for (const Channel next : neighbours[found[i]]) {
      if (next == limit) return false;
      if (order_.climbs(next, limit) == below && std::exchange(visits_[next], visit) != visit)
        found.push_back(next);
    }
  }
  return true;
}

}  // namespace cw::fabric
