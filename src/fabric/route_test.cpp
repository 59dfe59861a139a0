#include "fabric/route.h"

#include <gtest/gtest.h>

#include "fabric/fabric_testing.h"

namespace cw::fabric {
namespace {

using testing::Routed;

/// The most flows on one link under any shift of the hosts.
int worst_shift(const Routed& routed) {
  const auto& order = routed.routing.host_order;
  int worst = 0;
  for (std::size_t shift = 1; shift < order.size(); ++shift) {
    std::vector<int> flows(routed.graph.channels());
    for (std::size_t i = 0; i < order.size(); ++i) {
      for (const Channel link : routed.path(order[i], order[(i + shift) % order.size()]))
        worst = std::max(worst, ++flows[link]);
    }
  }
  return worst;
}

TEST(Kns, ReachesTheOptimalLoadWhateverItsNamesAndPorts) {
  const std::vector<std::pair<KnsDesign, std::int64_t>> cases{
      {{6, 2, 1, 1}, 30}, {{8, 3, 1, 1}, 448}, {{16, 2, 1, 4}, 3840}, {{2, 4, 1, 1}, 8},
      {{4, 2, 2, 2}, 48}, {{9, 2, 2, 1}, 72},  {{8, 2, 3, 1}, 56}};
  for (const auto& [design, load] : cases) {
    const Routed routed(testing::disguised(*build(design), 1));
    EXPECT_EQ(routed.routing.shape,
              fmt::format("{}-ary {}-direct {}-indirect", design.k, design.n, design.s));
    EXPECT_EQ(routed.routing.engine, "hybrid-dor");
    EXPECT_EQ(routed.routing.verdict.max_load, load) << routed.routing.shape;
  }
}

TEST(Kns, CorrectsTheLowestDimensionFirst) {
  const Routed routed(*build(KnsDesign{4, 3}));
  std::vector<int> routers;
  for (const Channel link :
       routed.path(routed.routing.host_order[0], routed.routing.host_order[1 + 2 * 4 + 3 * 16])) {
    const int sw = routed.graph.head(link);
    if (routed.graph.hosts_on(sw) > 0)
      routers.push_back(routed.graph.endpoints()[routed.graph.first_host(sw)].id.node);
  }
  EXPECT_EQ(routers, (std::vector{1, 1 + 2 * 4, 1 + 2 * 4 + 3 * 16}));
}

TEST(Kns, IsRecognisedWithHostsDownAndSwitchesLost) {
  for (int seed = 0; seed < 12; ++seed) {
    const int stages = 1 + seed % 2;
    auto fabric = *build(KnsDesign{9, 2, stages});
    for (const int host : {seed, 40, 80 - seed}) fabric.disconnect({host, 1});
    lose_switch(fabric, fabric.at({20 + seed, 1}).peer.node);
    ASSERT_TRUE(lose_switches(fabric, 1, seed));
    ASSERT_TRUE(cut_cables(fabric, 6, seed));
    const Routed routed(testing::disguised(fabric, seed));
    EXPECT_TRUE(
        routed.routing.shape.starts_with(fmt::format("9-ary 2-direct {}-indirect, less", stages)))
        << seed << ": " << routed.routing.shape;
  }
}

/// Cables a new node to a new port of `node`, and returns it.
int attach(Fabric& fabric, int node, NodeKind kind) {
  const int added = fabric.add(kind, "", 1);
  fabric.nodes[node].ports.emplace_back();
  fabric.connect({added, 1}, {node, static_cast<int>(fabric.nodes[node].ports.size()) - 1});
  return added;
}

/// A host on a crossbar, two on a switch that hangs off a router, and such a switch with none.
Fabric with_annexes(const KnsDesign& design, int seed) {
  auto fabric = *build(design);
  const auto router = [&](int host) { return fabric.at({host, 1}).peer.node; };
  attach(fabric, fabric.at({router(seed), 2 + seed % design.n}).peer.node, NodeKind::adapter);
  const int storage = attach(fabric, router(2 * seed), NodeKind::switch_chip);
  for (int i = 0; i < 2; ++i) attach(fabric, storage, NodeKind::adapter);
  attach(fabric, router(seed + 1), NodeKind::switch_chip);
  return testing::disguised(fabric, seed);
}

TEST(Kns, IsRecognisedWithHostsAndSwitchesOnSparePorts) {
  for (int seed = 0; seed < 6; ++seed) {
    const auto design = seed % 2 == 0 ? KnsDesign{6, 2} : KnsDesign{3, 3};
    auto fabric = with_annexes(design, seed);
    const Routed routed(fabric);
    EXPECT_EQ(
        routed.routing.shape,
        fmt::format("{}-ary {}-direct 1-indirect, with 3 hosts off the grid", design.k, design.n));
    EXPECT_EQ(routed.routing.detoured, 0);
    EXPECT_EQ(std::ssize(routed.routing.host_order), routed.graph.hosts());
    // Three hosts send through one router.
    EXPECT_LE(routed.routing.verdict.max_load, 3 * routed.graph.hosts()) << seed;

    ASSERT_TRUE(cut_cables(fabric, 3, seed));
    EXPECT_GT(Routed(fabric, 2).routing.detoured, 0);
  }
}

TEST(Kns, OneCutDetoursOnlyThePairsThatCrossedIt) {
  for (int seed = 0; seed < 8; ++seed) {
    auto fabric =
        testing::disguised(*build(seed % 2 == 0 ? KnsDesign{6, 2} : KnsDesign{3, 3}), seed);
    const Routed before(fabric);
    ASSERT_TRUE(cut_cables(fabric, 1, seed));
    const Routed after(fabric);
    std::int64_t broken = 0;
    for (int from = 0; from < before.graph.hosts(); ++from) {
      for (int to = 0; to < before.graph.hosts(); ++to) {
        const auto path = before.path(from, to);
        if (std::ranges::any_of(path, [&](Channel link) { return after.graph.head(link) < 0; })) {
          ++broken;
        } else {
          ASSERT_EQ(after.path(from, to), path) << seed;
        }
      }
    }
    EXPECT_EQ(after.routing.detoured, broken);
    EXPECT_EQ(after.routing.displaced, 0);
  }
}

TEST(Kns, BearsFiveCutsOnOneLaneAndOnFour) {
  for (int seed = 0; seed < 2; ++seed) {
    auto fabric = *build(KnsDesign{16, 2, 1, 4});
    ASSERT_TRUE(cut_cables(fabric, 5, seed));
    EXPECT_LE(Routed(fabric).routing.verdict.max_load, 13'000);
    const auto spread = Routed(fabric, 4).routing;
    EXPECT_LE(spread.verdict.max_load, 5'000);
    EXPECT_EQ(spread.displaced, 0);
  }
}

TEST(Kns, ALargeOneRepairsTheRoutesOfARouterOnce) {
  auto fabric = testing::disguised(*build(KnsDesign{16, 2, 1, 14}), 1);
  ASSERT_TRUE(cut_cables(fabric, 1, 1));
  for (const int lanes : {1, 2}) {
    const Routed routed(fabric, lanes);
    EXPECT_TRUE(repeats_previous(routed.graph, routed.routing.tables, 1));
    EXPECT_EQ(routed.routing.verdict.lanes, lanes);
    EXPECT_EQ(routed.routing.detoured, 2 * 15 * 16 * 14 * 14);  // Both ways along the cut cable.
    EXPECT_EQ(routed.routing.displaced, 0);
  }
}

TEST(FatTree, ReachesTheOptimalLoadAndShiftsWithoutCongestion) {
  const std::vector<std::pair<FatTreeDesign, std::int64_t>> cases{
      {{.hosts = 72, .radix = 12}, 66},
      {{.hosts = 54, .radix = 36}, 36},  // Parallel cables.
      {{.hosts = 128, .radix = 8}, 124},
      {{.hosts = 64, .radix = 8, .levels = 3}, 60},
      {{.hosts = 32, .radix = 8, .levels = 3}, 28}};
  for (const auto& [design, load] : cases) {
    const Routed routed(testing::disguised(*build(design), 2));
    EXPECT_EQ(routed.routing.topology, "fat-tree");
    EXPECT_EQ(routed.routing.verdict.max_load, load) << design.hosts;
    EXPECT_EQ(worst_shift(routed), 1) << design.hosts;
  }
}

TEST(FatTree, NumbersHostsByNameWhereTheCablingAllows) {
  auto fabric = *build(FatTreeDesign{.hosts = 128, .radix = 8});
  shuffle_ports(fabric, 3);
  const Routed routed(fabric);
  for (int rank = 0; rank < 128; ++rank)
    EXPECT_EQ(routed.graph.endpoints()[routed.routing.host_order[rank]].id.node, rank);
}

TEST(FatTree, SpreadsOverTheLineCardsOfADirector) {
  // Four pods of four leaves and four cards; two directors, each with four spines and two cards a
  // pod.
  std::vector<std::pair<int, int>> cables;
  for (int pod = 0; pod < 4; ++pod) {
    for (int card = 0; card < 4; ++card) {
      for (int i = 0; i < 4; ++i) {
        cables.emplace_back(4 * pod + i, 16 + 4 * pod + card);
        cables.emplace_back(16 + 4 * pod + card, 32 + card % 2 * 4 + i);
      }
    }
  }
  const Routed routed(testing::disguised(testing::cabled(cables, std::vector(16, 4)), 1));
  EXPECT_EQ(routed.routing.shape, "3 levels");
  EXPECT_EQ(routed.routing.verdict.max_load, 60);
  EXPECT_EQ(worst_shift(routed), 1);
}

TEST(FatTree, IsNotMisledByEmptyLeavesOrHostsOnSpines) {
  auto fabric = *build(FatTreeDesign{.hosts = 112, .radix = 8});
  for (int host = 8; host < 12; ++host) fabric.disconnect({host, 1});
  fabric.connect({8, 1}, {static_cast<int>(fabric.nodes.size()) - 1, 8});
  const Routed routed(testing::disguised(fabric, 4));
  EXPECT_EQ(routed.routing.shape, "3 levels");
  EXPECT_LE(routed.routing.verdict.max_load, 109 + 8);
}

TEST(FatTree, SharesOutWhatSixCutsDisplace) {
  auto fabric = *build(FatTreeDesign{.hosts = 648});
  ASSERT_TRUE(cut_cables(fabric, 6, 1));
  const Routed routed(fabric);
  EXPECT_EQ(routed.routing.engine, "d-mod-k");
  EXPECT_LE(routed.routing.verdict.max_load, 740);  // A leaf with two cuts must put 709 on one.
}

TEST(Irregular, ARingGivesUpShortestPathsOnlyOnOneLane) {
  std::vector<std::pair<int, int>> cables;
  cables.reserve(7);
  for (int sw = 0; sw < 7; ++sw) cables.emplace_back(sw, (sw + 1) % 7);
  const auto ring = testing::cabled(cables, std::vector(7, 1));
  EXPECT_EQ(Routed(ring).routing.topology, "irregular");
  EXPECT_GT(Routed(ring).routing.verdict.pairs_by_hops.size(), 4);
  EXPECT_EQ(Routed(ring, 4).routing.verdict.pairs_by_hops,
            (std::vector<std::int64_t>{0, 14, 14, 14}));
  EXPECT_EQ(Routed(ring, 4).routing.verdict.max_load, 6);
}

std::string refusal(const Fabric& fabric) {
  const auto routing = route(fabric, Graph(fabric));
  return routing ? "" : routing.error().message;
}

TEST(Route, SaysWhyItRefuses) {
  EXPECT_EQ(refusal({}), "the fabric has no switch");
  EXPECT_EQ(refusal(testing::cabled({{0, 1}, {2, 3}}, {1, 1, 1, 1})),
            "the fabric is split: no path leads from switch 's0' (0x0000000000000001) to 's2' "
            "(0x0000000000000003)");
  std::vector<std::pair<int, int>> chain;
  chain.reserve(130);
  for (int sw = 0; sw < 130; ++sw) chain.emplace_back(sw, sw + 1);
  EXPECT_TRUE(refusal(testing::cabled(chain, {1}))
                  .ends_with("are 130 cables apart, and a subnet manager reaches 63"));
}

TEST(Route, BearsTheSmallestFabrics) {
  EXPECT_EQ(Routed(testing::cabled({}, {1})).routing.verdict.max_load, 0);
  EXPECT_EQ(Routed(testing::cabled({{0, 1}}, {})).routing.verdict.max_load, 0);
  EXPECT_EQ(Routed(testing::cabled({{0, 1}, {0, 1}, {1, 1}}, {2, 2})).routing.verdict.max_load, 2);
}

}  // namespace
}  // namespace cw::fabric
