// Holds `verify` and `route` against a judge that shares nothing with them: it walks each pair's
// route through the fabric's own cables, and peels the waits of each lane like an onion.
#include "fabric/verify.h"

#include <map>
#include <set>

#include <gtest/gtest.h>

#include "fabric/fabric_testing.h"

namespace cw::fabric {
namespace {

struct Judgement {
  std::int64_t lost = 0;
  std::int64_t lost_hosts = 0;
  std::int64_t max_load = 0;
  bool loops = false;
};

using Hop = std::pair<int, PortId>;  // A lane, and the port by which a switch sends.

std::optional<std::vector<PortId>> walk(const Fabric& fabric, const Graph& graph, Entries entries,
                                        int node, PortId goal) {
  std::vector<PortId> path;
  while (std::ssize(path) <= graph.switches()) {
    const PortId out{node, entries[graph.switch_of(node)]};
    if (out == goal) return path;
    if (out.port >= std::ssize(fabric.nodes[node].ports) || !fabric.at(out).cabled()) break;
    if (fabric.at(out).peer == goal) return path;
    node = fabric.at(out).peer.node;
    if (!fabric.nodes[node].is_switch()) break;
    path.push_back(out);
  }
  return std::nullopt;
}

bool has_cycle(std::set<std::pair<Hop, Hop>> waits) {
  for (;;) {
    std::set<Hop> waiting;
    for (const auto& wait : waits) waiting.insert(wait.first);
    if (std::erase_if(waits, [&](const auto& wait) { return !waiting.contains(wait.second); }) == 0)
      return !waits.empty();
  }
}

Judgement judge(const Fabric& fabric, const Graph& graph, const Tables& tables) {
  Judgement judgement;
  std::map<PortId, std::int64_t> loads;
  std::set<std::pair<Hop, Hop>> waits;
  const auto& endpoints = graph.endpoints();
  for (int from = 0; from < std::ssize(endpoints); ++from) {
    for (int to = 0; to < std::ssize(endpoints); ++to) {
      const int home = endpoints[from].home;
      const auto path =
          walk(fabric, graph, tables.ports[to], graph.node_of(home), endpoints[to].id);
      const bool of_hosts = std::max(from, to) < graph.hosts();
      judgement.lost += static_cast<int>(!path && from != to);
      judgement.lost_hosts += static_cast<int>(!path && from != to && of_hosts);
      if (!path || !of_hosts) continue;
      const int lane = tables.lanes.empty() ? 1 : tables.lanes[to][home];
      for (const auto port : *path)
        judgement.max_load = std::max(judgement.max_load, ++loads[port]);
      for (std::size_t i = 1; i < path->size(); ++i)
        waits.insert({{lane, (*path)[i - 1]}, {lane, (*path)[i]}});
    }
  }
  judgement.loops = has_cycle(std::move(waits));
  return judgement;
}

Fabric random_graph(Random& random) {
  const int switches = 2 + random.below(14);
  std::vector<std::pair<int, int>> cables;
  std::vector<int> hosts{1};
  for (int sw = 1; sw < switches; ++sw) {
    cables.emplace_back(sw, random.below(sw));
    hosts.push_back(random.below(4));
  }
  for (int extra = random.below(2L * switches); extra > 0; --extra) {
    const int from = random.below(switches);
    cables.emplace_back(from, random.below(switches));
  }
  return testing::cabled(cables, hosts);
}

Fabric random_shape(Random& random) {
  const int size = random.below(4);
  const int fill = random.below(100);
  switch (random.below(6)) {
    case 0:
      return *build(KnsDesign{2 + size, 2, 1, 1 + fill % 2});
    case 1:
      return *build(size < 2 ? KnsDesign{2 + size, 3} : KnsDesign{4, 2, 2});
    case 2:
      return *build(
          FatTreeDesign{.hosts = 9 + fill % 24, .radix = 8, .oversubscription = 1.0 + size});
    case 3:
      return *build(FatTreeDesign{.hosts = 19 + fill % 36, .radix = 6});
    default:
      return random_graph(random);
  }
}

/// Damage that would split the fabric is left undone.
Fabric random_fabric(Random& random) {
  auto fabric = random_shape(random);
  const int seed = random.below(1000);
  if (random.below(4) == 0) std::ignore = lose_switches(fabric, 1 + random.below(2), seed);
  std::ignore = cut_cables(fabric, random.below(7), seed);
  for (auto& node : fabric.nodes) {
    if (!node.is_switch() && random.below(12) == 0) node.kind = NodeKind::aggregation;
  }
  return testing::disguised(fabric, seed);
}

/// `CW_CASES=10000 build/unit/fabric_test` makes a longer search.
int cases() {
  const char* asked = std::getenv("CW_CASES");
  return asked != nullptr ? std::stoi(asked) : 150;
}

bool is_reversible(const Graph& graph, const Tables& tables) {
  for (int a = 0; a < graph.hosts() && !tables.lanes.empty(); ++a) {
    for (int b = 0; b < a; ++b) {
      if (tables.lanes[a][graph.endpoints()[b].home] != tables.lanes[b][graph.endpoints()[a].home])
        return false;
    }
  }
  return true;
}

TEST(Property, NoShapeShuffleOrFaultLosesAPairOrFormsALoop) {
  int with_lanes = 0;
  for (int seed = 0; seed < cases(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto fabric = random_fabric(random);
    const int lanes = seed % 2 == 0 ? 1 : 2 + random.below(3);
    const testing::Routed routed(fabric, lanes, 1);
    const auto& [graph, routing] = routed;
    const auto judgement = judge(fabric, graph, routing.tables);
    ASSERT_EQ(judgement.lost, 0);
    ASSERT_FALSE(judgement.loops);
    ASSERT_EQ(judgement.max_load, routing.verdict.max_load);
    ASSERT_LE(routing.verdict.lanes, lanes);
    ASSERT_TRUE(!routing.reversible || is_reversible(graph, routing.tables));
    ASSERT_EQ(testing::Routed(fabric, lanes, 5).routing.tables, routing.tables);
    with_lanes += static_cast<int>(routing.verdict.lanes > 1);
  }
  EXPECT_GT(with_lanes, 5);
}

void expect_closed(const Graph& graph, const std::vector<Channel>& loop) {
  for (std::size_t i = 0; i < loop.size(); ++i)
    EXPECT_EQ(graph.head(loop[i]), graph.tail(loop[(i + 1) % loop.size()]));
}

TEST(Property, VerifyJudgesSpoiltTablesAsAWalkOfEveryPairDoes) {
  int losses = 0;
  int loops = 0;
  for (int seed = 0; seed < cases(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto fabric = random_fabric(random);
    auto [graph, routing] = testing::Routed(fabric, 4);
    if (seed % 3 != 0) routing.tables.lanes = {};
    for (int damage = random.below(30); damage > 0; --damage) {
      const int sw = random.below(graph.switches());
      const int port = random.below(graph.ports(sw) + 2) - 1;
      routing.tables.ports[random.below(std::ssize(graph.endpoints()))][sw] =
          static_cast<std::uint8_t>(port);
    }
    const auto verdict = verify(fabric, graph, routing.tables, {2});
    const auto judgement = judge(fabric, graph, routing.tables);
    ASSERT_EQ(verdict.unreachable_lids, judgement.lost);
    ASSERT_EQ(verdict.unreachable_hosts, judgement.lost_hosts);
    ASSERT_EQ(verdict.max_load, judgement.max_load);
    ASSERT_EQ(!verdict.credit_loop.empty(), judgement.loops);
    ASSERT_EQ(verdict.lost.empty(), judgement.lost == 0);
    expect_closed(graph, verdict.credit_loop);
    losses += static_cast<int>(judgement.lost > 0);
    loops += static_cast<int>(judgement.loops);
  }
  EXPECT_GT(losses, 20);
  EXPECT_GT(loops, 20);
}

TEST(Verify, NamesTheSwitchAtFault) {
  using enum LostRoute::Fate;
  // s0 - s1 - s2, with a host on each. The ports of s1 lead to s0, to s2 and to its host.
  const auto fabric = testing::cabled({{0, 1}, {1, 2}}, {1, 1, 1});
  const testing::Routed routed(fabric);
  for (const auto& [port, fate] : std::map<std::uint8_t, LostRoute::Fate>{
           {no_port, no_entry}, {9, dead_port}, {3, wrong_endpoint}, {1, circles}}) {
    auto tables = routed.routing.tables;
    tables.ports[2][1] = port;
    const auto verdict = verify(fabric, routed.graph, tables);
    EXPECT_EQ(verdict.unreachable_hosts, 2);
    ASSERT_EQ(verdict.lost.size(), 1);
    EXPECT_EQ(std::tuple(verdict.lost[0].from, verdict.lost[0].at, verdict.lost[0].fate),
              std::tuple(0, 1, fate));
  }
}

TEST(Verify, CoversTheSwitchesOwnTrafficOnlyWhenAsked) {
  const auto fabric = *build(KnsDesign{6, 2});
  const testing::Routed routed(fabric);
  EXPECT_TRUE(verify(fabric, routed.graph, routed.routing.tables).sound());
  EXPECT_FALSE(verify(fabric, routed.graph, routed.routing.tables, {}, Coverage::all_lids).sound());
}

}  // namespace
}  // namespace cw::fabric
