#include "fabric/routing/tree.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <tuple>

namespace cw::fabric {
namespace {

/// How far out each switch is: the sum of its squared distances to the switches that have hosts.
/// Squares part the levels even of a tree with two leaves, and a few lost cables change them
/// little.
std::vector<std::int64_t> find_remoteness(const Graph& graph, const Grid& distances) {
  std::vector<std::int64_t> remoteness(graph.switches());
  for (const int source : graph.sources()) {
    const auto row = distances[source];
    for (int sw = 0; sw < graph.switches(); ++sw) remoteness[sw] += std::int64_t{row[sw]} * row[sw];
  }
  return remoteness;
}

/// Hosts mark the leaves, but sites also plug a few into spines. A spine is much nearer the middle
/// than the usual host, and nearer than a fair share of its neighbours.
std::vector<int> find_leaves(const Graph& graph, const std::vector<std::int64_t>& remoteness) {
  std::vector<std::int64_t> of_hosts;
  for (const int source : graph.sources())
    of_hosts.insert(of_hosts.end(), graph.hosts_on(source), remoteness[source]);
  const auto median = of_hosts.begin() + std::ssize(of_hosts) / 2;
  std::ranges::nth_element(of_hosts, median);

  auto leaves = graph.sources();
  std::erase_if(leaves, [&](int sw) {
    const auto outward = std::ranges::count_if(graph.links(sw), [&](Channel link) {
      return remoteness[graph.head(link)] > remoteness[sw];
    });
    return 5 * remoteness[sw] < 4 * *median && 4 * outward >= std::ssize(graph.links(sw));
  });
  return leaves;
}

/// `own` becomes one more than `neighbours` wherever that is less.
void relax(std::span<std::uint8_t> own, Entries neighbours) {
  std::transform(
      own.begin(), own.end(), neighbours.begin(), own.begin(),
      [](std::uint8_t a, std::uint8_t b) { return std::min(a, static_cast<std::uint8_t>(b + 1)); });
}

}  // namespace

Tree::Tree(const Graph& graph, const Grid& distances) : graph_(graph), uplinks_(graph.switches()) {
  find_levels(distances);
  measure_trips();
  for (int sw = 0; sw < graph.switches(); ++sw) choose_uplinks(sw);
}

void Tree::find_levels(const Grid& distances) {
  const auto remoteness = find_remoteness(graph_, distances);
  levels_ = hops_from(graph_, find_leaves(graph_, remoteness));
  rising_.resize(graph_.switches());
  std::iota(rising_.begin(), rising_.end(), 0);
  std::ranges::sort(rising_, {},
                    [&](int sw) { return std::tuple(levels_[sw], -remoteness[sw], sw); });
  heights_.resize(graph_.switches());
  for (int height = 0; height < graph_.switches(); ++height) heights_[rising_[height]] = height;
}

void Tree::measure_trips() {
  const int targets = static_cast<int>(graph_.sources().size());
  descents_ = Grid(graph_.switches(), targets, no_way);
  for (int target = 0; target < targets; ++target) descents_[graph_.sources()[target]][target] = 0;
  for (const int sw : rising_) {
    for (const Channel link : graph_.links(sw)) {
      if (!goes_up(link)) relax(descents_[sw], descents_[graph_.head(link)]);
    }
  }
  trips_ = Grid(graph_.switches(), targets, no_way);
  for (const int sw : rising_ | std::views::reverse) {
    for (const Channel link : graph_.links(sw)) {
      if (goes_up(link)) relax(trips_[sw], trips_[graph_.head(link)]);
    }
    std::transform(descents_[sw].begin(), descents_[sw].end(), trips_[sw].begin(),
                   trips_[sw].begin(),
                   [](std::uint8_t down, std::uint8_t up) { return down == no_way ? up : down; });
  }
}

void Tree::choose_uplinks(int sw) {
  std::vector<std::pair<Channel, int>> uses;
  int most = 1;
  const auto* own = trips_[sw].data();
  const auto* down = descents_[sw].data();
  for (const Channel link : graph_.links(sw)) {
    if (!goes_up(link)) continue;
    const auto* parents = trips_[graph_.head(link)].data();
    int targets = 0;
    for (std::size_t i = 0, size = graph_.sources().size(); i < size; ++i)
      targets += static_cast<int>(parents[i] + 1 == own[i]) & static_cast<int>(down[i] == no_way);
    uses.emplace_back(link, targets);
    most = std::max(most, targets);
  }
  for (const auto& [link, targets] : uses) {
    if (2 * targets >= most) uplinks_[sw].push_back(link);
  }
}

bool Tree::fits(const Grid& distances) const {
  const auto flat = std::ranges::count_if(graph_.links(), [&](Channel link) {
    return levels_[graph_.tail(link)] == levels_[graph_.head(link)];
  });
  if (10 * flat > std::ssize(graph_.links())) return false;

  const auto& sources = graph_.sources();
  std::int64_t direct = 0;
  for (const int from : sources) {
    for (std::size_t to = 0; to < sources.size(); ++to)
      direct += trips_[from][to] == distances[from][sources[to]] ? 1 : 0;
  }
  return 10 * direct >= 9 * std::ssize(sources) * std::ssize(sources);
}

}  // namespace cw::fabric
