#include "fabric/routing/untangle.h"

#include <mutex>
#include <optional>
#include <tuple>

#include "fabric/routing/climb.h"

namespace cw::fabric {
namespace {

/// Attempts are cheap on a small fabric. These bound the table entries that all of them visit, and
/// the steps of search that each may take before it settles for plain up*/down*.
constexpr std::int64_t entry_budget = 12'000'000;
constexpr std::int64_t effort_budget = 400'000'000;
constexpr int fewest_attempts = 2;
constexpr int most_attempts = 48;

/// The turns that `ideal` takes: those of pinned routes first, and then the busiest.
std::vector<Turn> rank_turns(const Graph& graph, const Tables& ideal, const Grid* pinned) {
  constexpr auto pinned_bit = std::int64_t{1} << 62;
  std::vector<std::int64_t> weights(graph.turns());
  Funnel funnel(graph);
  for (int host = 0; host < graph.hosts(); ++host) {
    funnel.trace(host, ideal.ports[host]);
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

class Search {
 public:
  Search(const Graph& graph, const Tables& ideal, const Grid* pinned)
      : graph_(graph),
        ideal_(ideal),
        pinned_(pinned),
        wanted_(rank_turns(graph, ideal, pinned)),
        start_(ChannelOrder::up_down(graph, 0)) {
    auto effort = effort_budget;
    if (auto order = admit_around({}, effort)) start_ = std::move(*order);
    can_search_ = effort > effort_budget / 2;
    if (pinned != nullptr) find_broken_pairs();
  }

  [[nodiscard]] Untangled attempt(int number, Workers workers) const {
    Random random(number);
    const auto escape = ChannelOrder::up_down(graph_, random.below(graph_.switches()));
    // Where there is no pattern to keep, up*/down* alone is sometimes best.
    const bool plain = !can_search_ || (pinned_ == nullptr && number % 2 == 1);
    Untangled result{ideal_, plain ? escape : find_order(escape, number, random)};
    mend(result, workers);
    auto loads = count_loads(graph_, result.tables, workers);
    balance(graph_, result.tables, loads, {&result.order, pinned_, true});
    result.max_load = std::ranges::max(loads);
    return result;
  }

 private:
  void find_broken_pairs() {
    for (const int to : graph_.sources()) {
      for (const int from : graph_.sources()) {
        if ((*pinned_)[graph_.first_host(to)][from] == no_port) broken_.emplace_back(from, to);
      }
    }
  }

  /// Nothing if the effort runs out.
  std::optional<ChannelOrder> admit_around(std::span<const Turn> escapes,
                                           std::int64_t& effort) const {
    Lane lane(graph_, start_);
    lane.admit(escapes);
    for (const auto& turn : wanted_) {
      lane.admit({&turn, 1});
      if (lane.effort() > effort) break;
    }
    effort -= lane.effort() + std::ssize(wanted_);
    if (effort < 0) return std::nullopt;
    return lane.order();
  }

  ChannelOrder find_order(const ChannelOrder& escape, int number, Random& random) const {
    // One escape may connect many broken pairs, and be crushed by them. So start with several: as
    // many as would carry their traffic at the usual load, times a factor that the attempts vary.
    std::vector<std::pair<int, int>> pairs;
    const auto needed = std::ssize(broken_) / std::ssize(graph_.sources());
    for (auto count = needed * (number % 4); count > 0; --count)
      pairs.push_back(broken_[random.below(std::ssize(broken_))]);

    Climber climber(graph_, escape);
    std::vector<Turn> escapes;
    auto effort = effort_budget;
    for (std::size_t round = 0;; ++round) {
      for (const auto& [from, to] : pairs) {
        climber.aim(to);
        std::ranges::copy(climber.route_from(from, random), std::back_inserter(escapes));
      }
      auto order = admit_around(escapes, effort);
      if (!order) return escape;
      pairs = stranded_pairs(graph_, *order, random);
      if (pairs.empty()) return std::move(*order);
      random.shuffle(pairs);
      pairs.resize(std::min(pairs.size(), 1 + round * round / 4));
    }
  }

  void mend(Untangled& result, Workers workers) const {
    std::vector<Climber> climbers(workers.count, Climber(graph_, result.order));
    workers.each(static_cast<int>(graph_.sources().size()), [&](int index, int worker) {
      const int home = graph_.sources()[index];
      const int first = graph_.first_host(home);
      Random random(home);
      climbers[worker].aim(home, pinned_ != nullptr ? (*pinned_)[first] : Entries{});
      for (int host = first; host < first + graph_.hosts_on(home); ++host)
        climbers[worker].mend(host, result.tables.ports[host],
                              ideal_.ports[graph_.endpoint_of(home)], random);
    });
  }

  const Graph& graph_;
  const Tables& ideal_;
  const Grid* pinned_;
  std::vector<Turn> wanted_;
  ChannelOrder start_;
  bool can_search_ = true;
  std::vector<std::pair<int, int>> broken_;
};

}  // namespace

Untangled untangle(const Graph& graph, const Tables& ideal, const Grid* pinned, Workers workers) {
  const Search search(graph, ideal, pinned);
  const auto affordable = entry_budget / (std::int64_t{graph.hosts()} * graph.switches());
  const auto attempts =
      static_cast<int>(std::clamp<std::int64_t>(affordable, fewest_attempts, most_attempts));

  std::mutex mutex;
  std::optional<Untangled> best;
  std::pair<std::int64_t, int> best_score;
  // Large tables are held one at a time, and share the workers within.
  const bool large = affordable < fewest_attempts;
  (large ? Workers{} : workers).each(attempts, [&](int number, int) {
    auto result = search.attempt(number, large ? workers : Workers{});
    // Leaving every unbroken route alone is worth half as much load again.
    const bool displaces =
        pinned != nullptr && count_detours(graph, result.tables, *pinned).displaced > 0;
    const std::pair score(result.max_load * (displaces ? 3 : 2), number);
    const std::scoped_lock lock(mutex);
    if (best && best_score < score) return;
    best = std::move(result);
    best_score = score;
  });
  return std::move(*best);
}

Detours count_detours(const Graph& graph, const Tables& tables, const Grid& pinned) {
  Detours detours;
  Funnel funnel(graph);
  std::vector<std::uint8_t> strays(graph.switches());
  for (int host = 0; host < graph.hosts(); ++host) {
    const auto entries = tables.ports[host];
    funnel.trace(host, entries);
    strays[graph.endpoints()[host].home] = 0;
    for (const int sw : funnel.order()) {
      strays[sw] = entries[sw] != pinned[host][sw] ? 1 : strays[funnel.next(sw)];
      if (strays[sw] != 0)
        (pinned[host][sw] == no_port ? detours.broken : detours.displaced) += graph.hosts_on(sw);
    }
  }
  return detours;
}

}  // namespace cw::fabric
