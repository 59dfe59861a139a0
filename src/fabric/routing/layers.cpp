#include "fabric/routing/layers.h"

namespace cw::fabric {
namespace {

class Layering {
 public:
  Layering(const Graph& graph, const Tables& ideal, const Untangled& safe)
      : graph_(graph), safe_(safe), tables_(ideal), strays_(graph.switches(), graph.switches(), 0) {
    Funnel funnel(graph);
    std::vector<std::uint8_t> climbing(graph.switches());
    for (int host = 0; host < graph.hosts(); ++host) {
      funnel.trace(host, ideal.ports[host]);
      safe.order.mark_climbing(funnel, climbing);
      const auto strays = strays_[graph.endpoints()[host].home];
      for (const int sw : funnel.order()) {
        if (climbing[sw] == 0) strays[sw] = 1;
      }
    }
  }

  /// Returns whether every pair found a lane. Those that did not now have safe routes.
  bool try_lanes(int count) {
    std::vector<Lane> lanes(count - 1, Lane(graph_, safe_.order));
    tables_.lanes = Grid(graph_.hosts(), graph_.switches(), 1);
    bool all_fit = true;
    for (const int a : graph_.sources()) {
      for (const int b : graph_.sources()) {
        if (a < b && (strays_[a][b] != 0 || strays_[b][a] != 0)) all_fit &= place(a, b, lanes);
      }
    }
    return all_fit;
  }

  Tables take() { return std::move(tables_); }

 private:
  [[nodiscard]] auto hosts_of(int sw) const {
    return std::views::iota(graph_.first_host(sw), graph_.first_host(sw) + graph_.hosts_on(sw));
  }

  bool place(int a, int b, std::vector<Lane>& lanes) {
    std::vector<Turn> turns;
    add_turns(a, b, turns);
    add_turns(b, a, turns);
    for (std::size_t i = 0; i < lanes.size(); ++i) {
      if (!lanes[i].admit(turns)) continue;
      for (const int host : hosts_of(a)) tables_.lanes[host][b] = static_cast<std::uint8_t>(2 << i);
      for (const int host : hosts_of(b)) tables_.lanes[host][a] = static_cast<std::uint8_t>(2 << i);
      return true;
    }
    if (strays_[a][b] != 0) retreat(a);
    if (strays_[b][a] != 0) retreat(b);
    return false;
  }

  void add_turns(int from, int to, std::vector<Turn>& turns) const {
    for (const int host : hosts_of(to)) {
      const auto out = [&, entries = tables_.ports[host]](int sw) {
        return graph_.channel(sw, entries[sw]);
      };
      for (Channel in = out(from); graph_.head(in) != to; in = turns.back().out)
        turns.push_back({in, out(graph_.head(in))});
    }
  }

  void retreat(int home) {
    for (const int host : hosts_of(home))
      std::ranges::copy(safe_.tables.ports[host], tables_.ports[host].begin());
    std::ranges::fill(strays_[home], 0);
  }

  const Graph& graph_;
  const Untangled& safe_;
  Tables tables_;
  Grid strays_;  ///< `[to][from]`: whether some route between those switches does not climb.
};

}  // namespace

Tables spread_over_lanes(const Graph& graph, const Tables& ideal, const Untangled& safe,
                         int lanes) {
  Layering layering(graph, ideal, safe);
  // A retreat changes routes that were already placed. It cannot happen twice to one switch.
  while (!layering.try_lanes(lanes)) {
  }
  return layering.take();
}

}  // namespace cw::fabric
