#include <algorithm>
#include <numeric>

#include <gtest/gtest.h>

#include "fabric/design/spelling.h"
#include "fabric/traffic/comparison.h"
#include "fabric/traffic/sharing.h"

namespace cw::fabric {
namespace {

constexpr double close = 1e-9;

Paths paths_of(const std::vector<std::vector<int>>& flows) {
  Paths paths;
  for (const auto& links : flows) paths.add(links);
  return paths;
}

const Pattern& pattern(std::string_view name) {
  return *std::ranges::find(patterns(), name, &Pattern::name);
}

struct Recording : Traffic {
  Recording(std::string_view name, const Job& job) { pattern(name).play(job, *this); }

  void add(Flow flow) override { open.push_back(flow); }
  void end_step() override { steps.push_back(std::exchange(open, {})); }

  /// Those whom a rank sends to in a step, in order.
  [[nodiscard]] std::vector<int> partners(int rank, int step = 0) const {
    std::vector<int> ranks;
    for (const auto& flow : steps.at(step))
      if (flow.from == rank) ranks.push_back(flow.to);
    std::ranges::sort(ranks);
    return ranks;
  }

  std::vector<Flow> open;
  std::vector<std::vector<Flow>> steps;
};

Contender contender(Fabric fabric) {
  const Graph graph(fabric);
  auto routing = route(fabric, graph).value();
  return {"", std::move(fabric), graph, std::move(routing)};
}

Contender contender(std::string_view word) {
  return contender(parse_design(word).and_then(build).value());
}

/// Two switches with four hosts each, joined by one cable that is `trunk_width` wide.
Contender dumbbell(int trunk_width = 4) {
  Fabric fabric;
  const auto connect = [&](PortId a, PortId b, int width) {
    fabric.connect(a, b);
    for (const auto end : {a, b}) {
      fabric.at(end).width = width;
      fabric.at(end).speed = Speed::edr;
    }
  };
  for (const auto* name : {"left", "right"}) fabric.add(NodeKind::switch_chip, name, 5);
  connect({0, 5}, {1, 5}, trunk_width);
  for (int host = 0; host < 8; ++host)
    connect({fabric.add(NodeKind::adapter, std::to_string(host), 1), 1}, {host / 4, (host % 4) + 1},
            4);
  return contender(std::move(fabric));
}

Bandwidth bandwidth(const Contender& side, std::string_view name, int rounds = 1,
                    int most_flows = most_flows_shared) {
  const Network network(side.fabric, side.graph, side.routing.tables, side.routing.host_order);
  return model(network, pattern(name), {network.ranks(), rounds}, most_flows).value();
}

TEST(Sharing, WhatASlowFlowLeavesGoesToTheOthers) {
  const auto rates = share_fairly(paths_of({{0, 1}, {0}, {0}, {1, 2}, {2}}), {1, 1, 3});
  const std::vector expected{1. / 3, 1. / 3, 1. / 3, 2. / 3, 7. / 3};
  for (int flow = 0; flow < 5; ++flow) EXPECT_NEAR(rates[flow], expected[flow], close);
}

// Rates are max-min fair exactly if each flow has a full link on which no other is faster.
TEST(Sharing, EveryFlowHasABottleneck) {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<double> capacities(12);
    for (auto& each : capacities) each = 1 + random.below(4);
    std::vector<int> links(capacities.size());
    std::iota(links.begin(), links.end(), 0);
    Paths paths;
    for (int flows = 1 + random.below(40); flows > 0; --flows) {
      random.shuffle(links);
      paths.add(std::span(links).first(1 + random.below(4)));
    }

    const auto rates = share_fairly(paths, capacities);
    std::vector<double> used(links.size());
    std::vector<double> fastest(links.size());
    for (int flow = 0; flow < paths.size(); ++flow) {
      for (const int link : paths[flow]) {
        used[link] += rates[flow];
        fastest[link] = std::max(fastest[link], rates[flow]);
      }
    }
    for (const int link : links) ASSERT_LE(used[link], capacities[link] + close);
    for (int flow = 0; flow < paths.size(); ++flow) {
      ASSERT_TRUE(std::ranges::any_of(paths[flow], [&](int link) {
        return used[link] > capacities[link] - close && rates[flow] > fastest[link] - close;
      }));
    }
  }
}

TEST(Patterns, GridsAreAsNearlySquareAsTheRanksAllow) {
  EXPECT_EQ(grid_of(36, 2), (std::vector{6, 6}));
  EXPECT_EQ(grid_of(36, 3), (std::vector{4, 3, 3}));
  EXPECT_EQ(grid_of(512, 2), (std::vector{32, 16}));
  EXPECT_EQ(grid_of(512, 3), (std::vector{8, 8, 8}));
  EXPECT_EQ(grid_of(13, 3), (std::vector{13, 1, 1}));
}

TEST(Patterns, RanksHaveTheirPartners) {
  EXPECT_EQ(Recording("all-to-all", {4}).partners(2), (std::vector{0, 1, 3}));
  EXPECT_EQ(Recording("shifts", {5}).partners(4, 2), std::vector{2});
  EXPECT_EQ(Recording("stencil-2d", {12}).partners(0), (std::vector{1, 3, 4, 8}));
  EXPECT_EQ(Recording("stencil-3d", {27}).partners(13), (std::vector{4, 10, 12, 14, 16, 22}));
  EXPECT_EQ(Recording("transpose", {10}).partners(5), std::vector{7});
  EXPECT_EQ(Recording("transpose", {10}).steps[0].size(), 6);
  EXPECT_EQ(Recording("fft-transposes", {12}).partners(5, 0), (std::vector{4, 6, 7}));
  EXPECT_EQ(Recording("fft-transposes", {12}).partners(5, 1), (std::vector{1, 9}));
  EXPECT_EQ(Recording("hpcc-natural-ring", {5}).partners(0), (std::vector{1, 4}));
  EXPECT_EQ(Recording("graph500", {5}).partners(3).size(), 8);

  const Recording pairs("netgauge-ebb", {10});
  for (int rank = 0; rank < 10; ++rank)
    EXPECT_EQ(pairs.partners(pairs.partners(rank).at(0)), std::vector{rank});
}

TEST(Patterns, CongestorsLeaveTheVictimsTheirRingAndTheirHosts) {
  const Recording quiet("gpcnet-quiet", {50, 3});
  const Recording congested("gpcnet-congested", {50, 3});
  for (int step = 0; step < 3; ++step) {
    auto flows = congested.steps[step];
    EXPECT_EQ(std::erase_if(flows, [](Flow flow) { return !flow.measured; }), 10 + 9 + 9 + 9);
    EXPECT_EQ(flows, quiet.steps[step]);
    for (const auto& flow : congested.steps[step])
      EXPECT_EQ(quiet.partners(flow.to, step).size(), flow.measured ? 2 : 0);
  }
}

TEST(Patterns, TheSeedAloneDecides) {
  EXPECT_EQ(Recording("permutations", {9, 4, 7}).steps, Recording("permutations", {9, 4, 7}).steps);
  EXPECT_NE(Recording("permutations", {9, 4, 7}).steps, Recording("permutations", {9, 4, 8}).steps);
}

// 16 flows share the cable each way, and each host's three local flows share its other 3/4.
TEST(Bandwidth, AllToAllAcrossOneCable) {
  const auto all = bandwidth(dumbbell(), "all-to-all");
  EXPECT_NEAR(all.lockstep, 7. / 16, close);
  EXPECT_NEAR(all.mean.value(), 1, close);

  const auto unshared = bandwidth(dumbbell(), "all-to-all", 1, 10);
  EXPECT_NEAR(unshared.lockstep, 7. / 16, close);
  EXPECT_EQ(unshared.mean, std::nullopt);

  EXPECT_NEAR(bandwidth(dumbbell(12), "all-to-all").lockstep, 1, close);
  EXPECT_NEAR(bandwidth(dumbbell(1), "all-to-all").lockstep, 7. / 64, close);
}

// At distance d, m = min(d, 8 - d) flows cross each way, and the other 8 - 2m meet nobody.
TEST(Bandwidth, ShiftsAcrossOneCable) {
  const auto shifts = bandwidth(dumbbell(), "shifts");
  EXPECT_EQ(shifts.by_step, (std::vector{1., 1. / 2, 1. / 3, 1. / 4, 1. / 3, 1. / 2, 1.}));
  EXPECT_NEAR(shifts.lockstep, 7. / 16, close);
  EXPECT_NEAR(shifts.mean.value(), (8 + 6 + 4 + 2 + 4 + 6 + 8) / 56., close);
}

// Of the 105 pairings of eight hosts, 9 send none across, 72 two each way, and 24 four.
TEST(Bandwidth, BisectionAcrossOneCable) {
  EXPECT_NEAR(bandwidth(dumbbell(), "netgauge-ebb", 4000).mean.value(),
              ((9 * 8) + (72 * 6) + (24 * 2)) / (105. * 8), 0.01);
}

// On one switch only the hosts' links count: the hot one takes 15 flows and the permutation's.
TEST(Bandwidth, AHotSpotFillsItsHostsLink) {
  EXPECT_NEAR(bandwidth(contender("fat-tree:16"), "hot-spots").lockstep, (31. / 16) / 16, close);
}

// The five ranks of a row that are off the diagonal all turn at the router that is on it.
TEST(Bandwidth, ATransposeOnKnsMeetsAtTheDiagonal) {
  const auto kns = contender("kns:6x2");
  EXPECT_NEAR(bandwidth(kns, "transpose").mean.value(), 1. / 5, close);
  EXPECT_NEAR(bandwidth(kns, "fft-transposes").lockstep, 1, close);
}

TEST(Comparison, TheSmallerSideSetsTheJobAndEachBearsItsWholeCost) {
  const std::vector sides{contender("kns:6x2"), dumbbell()};
  const auto result =
      compare(sides, {.job = {8, 5}, .patterns = {pattern("shifts"), pattern("gpcnet-quiet")}});
  EXPECT_EQ(result.sides[0].cost, (Cost{48, 180, 108}));
  EXPECT_EQ(result.sides[1].cost, (Cost{2, 10, 9}));
  EXPECT_NEAR(result.sides[0].mean_switches, ((10 * 3) + (25 * 5)) / 35., close);
  ASSERT_EQ(result.trials.size(), 1) << "a fifth of eight ranks is no ring";
  EXPECT_NEAR(result.trials[0].by_side[1].lockstep, 7. / 16, close);
}

TEST(Comparison, ScatteringPartsNeighboursAndThreadsChangeNothing) {
  const std::vector sides{contender("kns:4x2,hosts=4")};
  const auto ring = [&](bool scatter, int workers) {
    const auto result =
        compare(sides, {{64, 5}, scatter, {patterns().begin(), patterns().end()}, {workers}});
    return result.trials.at(8).by_side[0].mean.value();
  };
  EXPECT_LT(ring(true, 1), ring(false, 1) / 2);
  EXPECT_EQ(ring(true, 1), ring(true, 3));
}

}  // namespace
}  // namespace cw::fabric
