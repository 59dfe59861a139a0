#include "fabric/verify.h"

#include <bit>
#include <numeric>
#include <optional>

#include "fabric/funnel.h"

namespace cw::fabric {
namespace {

/// By turn: a bit for each lane on which some route takes it.
using TurnLanes = std::vector<std::uint8_t>;

/// What one worker has seen.
class Survey {
 public:
  Survey(const Graph& graph, const Tables& tables, Coverage coverage)
      : loads(graph.channels()),
        pairs_by_hops(graph.switches() + 1),
        turn_lanes(graph.turns()),
        graph_(graph),
        tables_(tables),
        coverage_(coverage),
        funnel_(graph),
        residents_(graph.switches()),
        lanes_(graph.switches()) {
    for (const auto& endpoint : graph.endpoints()) ++residents_[endpoint.home];
  }

  /// Returns whether every route to the endpoint arrives. It stands for `copies` endpoints.
  bool visit(int endpoint, std::int64_t copies) {
    const bool is_host = endpoint < graph_.hosts();
    const int home = graph_.endpoints()[endpoint].home;
    funnel_.trace(endpoint, tables_.ports[endpoint]);
    if (is_host) record_host_traffic(endpoint, home, copies);

    bool all_arrive = true;
    for (int sw = 0; sw < graph_.switches(); ++sw) {
      if (funnel_.arrives(sw) || funnel_.follow(sw)) continue;
      all_arrive = false;
      unreachable_lids += copies * (residents_[sw] - (sw == home ? 1 : 0));
      if (is_host) unreachable_hosts += copies * (graph_.hosts_on(sw) - (sw == home ? 1 : 0));
    }
    if (coverage_ == Coverage::all_lids) {
      for (const int sw : funnel_.order()) take_turn(sw, home, 1);
    }
    return all_arrive;
  }

  std::int64_t unreachable_hosts = 0;
  std::int64_t unreachable_lids = 0;
  std::uint8_t lanes_used = 1;
  std::vector<std::int64_t> loads;
  std::vector<std::int64_t> pairs_by_hops;
  TurnLanes turn_lanes;

 private:
  void record_host_traffic(int host, int home, std::int64_t copies) {
    if (funnel_.arrives(home)) pairs_by_hops[0] += copies * (graph_.hosts_on(home) - 1);
    if (!tables_.lanes.empty()) {
      for (const int sw : funnel_.order())
        lanes_[sw] = graph_.hosts_on(sw) > 0 ? tables_.lanes[host][sw] : 0;
    }
    funnel_.pour([&, one_lane = tables_.lanes.empty()](int sw, int flow) {
      loads[funnel_.out(sw)] += copies * flow;
      pairs_by_hops[funnel_.hops(sw)] += copies * graph_.hosts_on(sw);
      take_turn(sw, home, one_lane ? 1 : lanes_[sw]);
    });
    lanes_used |= lanes_[home];
  }

  void take_turn(int from, int home, std::uint8_t lanes) {
    const int next = funnel_.next(from);
    lanes_[next] |= lanes;
    if (next != home) turn_lanes[graph_.turn(funnel_.out(from), funnel_.out(next))] |= lanes;
  }

  const Graph& graph_;
  const Tables& tables_;
  Coverage coverage_;
  Funnel funnel_;
  std::vector<int> residents_;
  std::vector<std::uint8_t> lanes_;
};

/// Calls `visit` for each channel from which traffic on `lane` turns into `out`.
template <class Visit>
void for_each_feeder(const Graph& graph, const TurnLanes& turns, int lane, Channel out,
                     Visit visit) {
  for (const Channel link : graph.links(graph.tail(out))) {
    const Channel in = graph.reverse(link);
    if ((turns[graph.turn(in, out)] >> lane & 1) != 0) visit(in);
  }
}

/// The shortest loop through a channel that is known to be on one.
std::vector<Channel> loop_through(const Graph& graph, const TurnLanes& turns, int lane,
                                  Channel start) {
  std::vector<Channel> waits_for(graph.channels(), -1);
  std::vector<Channel> queue{start};
  for (std::size_t i = 0; waits_for[start] < 0; ++i) {
    for_each_feeder(graph, turns, lane, queue[i], [&, out = queue[i]](Channel in) {
      if (waits_for[in] >= 0) return;
      waits_for[in] = out;
      queue.push_back(in);
    });
  }
  std::vector<Channel> loop{start};
  while (waits_for[loop.back()] != start) loop.push_back(waits_for[loop.back()]);
  return loop;
}

/// Routes are free of deadlock if no chain of channels waits for itself (Dally and Seitz, 1987).
std::vector<Channel> find_credit_loop(const Graph& graph, const TurnLanes& turns, int lane) {
  enum class State : std::uint8_t { unseen, open, done };
  std::vector<State> states(graph.channels());
  std::vector<Channel> stack(graph.links().begin(), graph.links().end());
  std::optional<Channel> on_loop;
  while (!stack.empty() && !on_loop) {
    const Channel out = stack.back();
    if (states[out] != State::unseen) {
      states[out] = State::done;
      stack.pop_back();
      continue;
    }
    states[out] = State::open;
    for_each_feeder(graph, turns, lane, out, [&](Channel in) {
      if (states[in] == State::open) on_loop = in;
      if (states[in] == State::unseen) stack.push_back(in);
    });
  }
  return on_loop ? loop_through(graph, turns, lane, *on_loop) : std::vector<Channel>{};
}

LostRoute find_fault(const Fabric& fabric, const Graph& graph, Entries entries, int from,
                     int endpoint) {
  using enum LostRoute::Fate;
  std::vector<bool> seen(graph.switches());
  for (int at = from;; at = graph.head(graph.channel(at, entries[at]))) {
    seen[at] = true;
    const int port = entries[at];
    if (port == no_port) return {from, endpoint, at, no_entry};
    if (port == 0) return {from, endpoint, at, wrong_endpoint};
    if (port >= graph.ports(at) || !fabric.at({graph.node_of(at), port}).cabled())
      return {from, endpoint, at, dead_port};
    if (!fabric.nodes[fabric.at({graph.node_of(at), port}).peer.node].is_switch())
      return {from, endpoint, at, wrong_endpoint};
    if (const int next = graph.head(graph.channel(at, port)); next < 0 || seen[next])
      return {from, endpoint, at, circles};
  }
}

/// One for each endpoint, from a host's switch if there is such a route.
LostRoute example_of_loss(const Fabric& fabric, const Graph& graph, Entries entries, int endpoint) {
  Funnel funnel(graph);
  funnel.trace(endpoint, entries);
  const auto is_lost = [&](int sw) { return !funnel.follow(sw); };
  const auto source = std::ranges::find_if(graph.sources(), is_lost);
  const auto all = std::views::iota(0, graph.switches());
  const int from = source != graph.sources().end() ? *source : *std::ranges::find_if(all, is_lost);
  return find_fault(fabric, graph, entries, from, endpoint);
}

template <class T, class Combine>
void merge(std::vector<T>& into, const std::vector<T>& other, Combine combine) {
  std::ranges::transform(into, other, into.begin(), combine);
}

}  // namespace

Verdict verify(const Fabric& fabric, const Graph& graph, const Tables& tables, Workers workers,
               Coverage coverage) {
  const int endpoints = static_cast<int>(graph.endpoints().size());
  workers.count = std::min(workers.count, 1 + endpoints / 256);  // Each has tallies to clear.
  std::vector<Survey> surveys(workers.count, Survey(graph, tables, coverage));
  std::vector<std::uint8_t> reached(endpoints);
  workers.each(endpoints, [&](int endpoint, int worker) {
    if (repeats_previous(graph, tables, endpoint)) return;
    int copies = 1;
    while (repeats_previous(graph, tables, endpoint + copies)) ++copies;
    std::fill_n(&reached[endpoint], copies, surveys[worker].visit(endpoint, copies) ? 1 : 0);
  });

  auto& all = surveys.front();
  for (const auto& survey : std::span(surveys).subspan(1)) {
    all.unreachable_hosts += survey.unreachable_hosts;
    all.unreachable_lids += survey.unreachable_lids;
    all.lanes_used |= survey.lanes_used;
    merge(all.loads, survey.loads, std::plus{});
    merge(all.pairs_by_hops, survey.pairs_by_hops, std::plus{});
    merge(all.turn_lanes, survey.turn_lanes, std::bit_or<std::uint8_t>{});
  }

  Verdict verdict{.unreachable_hosts = all.unreachable_hosts,
                  .unreachable_lids = all.unreachable_lids,
                  .lanes = static_cast<int>(std::bit_width(all.lanes_used)),
                  .loads = std::move(all.loads),
                  .pairs_by_hops = std::move(all.pairs_by_hops)};
  for (const auto load : verdict.loads) verdict.max_load = std::max(verdict.max_load, load);
  while (!verdict.pairs_by_hops.empty() && verdict.pairs_by_hops.back() == 0)
    verdict.pairs_by_hops.pop_back();
  for (int to = 0; to < endpoints && verdict.lost.size() < Verdict::most_examples; ++to) {
    if (reached[to] == 0)
      verdict.lost.push_back(example_of_loss(fabric, graph, tables.ports[to], to));
  }
  for (int lane = 0; lane < verdict.lanes && verdict.credit_loop.empty(); ++lane) {
    verdict.credit_loop = find_credit_loop(graph, all.turn_lanes, lane);
    if (!verdict.credit_loop.empty()) verdict.loop_lane = lane;
  }
  return verdict;
}

}  // namespace cw::fabric
