#include "fabric/diff/diff.h"

#include <algorithm>
#include <numeric>
#include <set>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "compute/random.h"
#include "fabric/design/faults.h"
#include "fabric/design/spelling.h"

namespace cw::fabric {
namespace {

using Kind = Difference::Kind;
using Lines = std::vector<std::string>;

void set_rate(Fabric& fabric, PortId end, LinkRate rate) {
  for (auto* port : {&fabric.at(end), &fabric.at(fabric.at(end).peer)}) {
    port->width = rate.width;
    port->speed = rate.speed;
  }
}

Fabric designed(std::string_view word) {
  auto fabric = parse_design(word).and_then(build).value();
  for (const auto& cable : cables_of(fabric)) set_rate(fabric, cable.a, {4, Speed::hdr});
  return fabric;
}

int node(const Fabric& fabric, std::string_view name) {
  return static_cast<int>(std::ranges::find(fabric.nodes, name, &Node::name) -
                          fabric.nodes.begin());
}

void exchange_plugs(Fabric& fabric, PortId a, PortId b) {
  const auto far = fabric.at(a).peer;
  fabric.connect(a, fabric.at(b).peer);
  fabric.connect(b, far);
}

/// As it would be discovered: in another order, with real GUIDs and its makers' names.
Fabric installed(const Fabric& fabric, bool hosts_have_names = true, int seed = 0) {
  std::vector<int> place(fabric.nodes.size());
  std::iota(place.begin(), place.end(), 0);
  Random(seed).shuffle(place);
  auto real = fabric;
  for (std::size_t i = 0; i < place.size(); ++i) {
    auto& each = real.nodes[place[i]] = fabric.nodes[i];
    each.guid = 0x0002c90300000000 + (Guid{4} * place[i]);
    each.name = each.is_switch()   ? "Quantum Mellanox Technologies"
                : hosts_have_names ? each.name + ".example.org mlx5_0"
                                   : "MT4123 ConnectX6 Mellanox Technologies";
    for (auto& port : each.ports) {
      port.guid = each.guid + 1;
      if (port.cabled()) port.peer.node = place[port.peer.node];
    }
  }
  return real;
}

Lines said(const Fabric& design, const Fabric& discovered) {
  Lines lines;
  for (const auto& each : diff(design, discovered).differences)
    lines.push_back(fmt::format("{}: {}; {}", name_of(each.kind), describe(each), remedy(each)));
  return lines;
}

/// A difference as its kind and the ports that it involves, which is all that a fault fixes.
using Fault = std::pair<std::string_view, std::set<std::string>>;

std::set<Fault> faults_in(const Inspection& inspection) {
  std::set<Fault> faults;
  for (const auto& each : inspection.differences) {
    std::set<std::string> ports;
    for (const auto& cables : {each.designed, each.found}) {
      for (const auto& [from, to] : cables)
        ports.insert(
            {fmt::format("{}/{}", from.name, from.port), fmt::format("{}/{}", to.name, to.port)});
    }
    faults.emplace(name_of(each.kind), ports);
  }
  EXPECT_EQ(faults.size(), inspection.differences.size());
  return faults;
}

/// Puts in faults of which no two touch one node, so that no other account of them is as short.
class Saboteur {
 public:
  Saboteur(const Fabric& design, int seed)
      : fabric(design), random_(seed), cables_(cables_of(design)) {
    random_.shuffle(cables_);
  }

  void strike(bool hosts_have_names) {
    const auto cable = take(hosts_have_names);
    if (!cable) return;
    const auto [a, b] = *cable;
    const int choice = random_.below(5);
    if (choice < 2) {
      set_rate(fabric, a, choice == 0 ? LinkRate{2, Speed::hdr} : LinkRate{4, Speed::edr});
      note(choice == 0 ? Kind::narrow : Kind::slow, {a, b});
    } else if (const auto other = choice == 2 ? take(hosts_have_names) : std::nullopt) {
      exchange_plugs(fabric, b, other->b);
      note(Kind::swapped, {a, b, other->a, other->b});
    } else if (choice == 3) {
      const PortId spare{b.node, static_cast<int>(fabric.nodes[b.node].ports.size())};
      fabric.nodes[b.node].ports.push_back(fabric.at(b));
      fabric.disconnect(a);
      fabric.connect(a, spare);
      note(Kind::misplaced, {a, b, spare});
    } else {
      fabric.disconnect(a);
      note(fabric.nodes[a.node].is_switch() ? Kind::missing_cable : Kind::missing_host, {a, b});
    }
  }

  Fabric fabric;
  std::set<Fault> faults;

 private:
  std::optional<Cable> take(bool of_hosts_too) {
    for (const auto& [a, b] : cables_) {
      if (touched_.contains(a.node) || touched_.contains(b.node)) continue;
      if (!of_hosts_too && !fabric.nodes[a.node].is_switch()) continue;
      touched_.insert({a.node, b.node});
      return Cable{a, b};
    }
    return std::nullopt;
  }

  void note(Kind kind, const std::vector<PortId>& ends) {
    std::set<std::string> ports;
    for (const auto end : ends)
      ports.insert(fmt::format("{}/{}", fabric.nodes[end.node].name, end.port));
    faults.emplace(name_of(kind), ports);
  }

  Random random_;
  std::vector<Cable> cables_;
  std::set<int> touched_;
};

TEST(Diff, GivesBackExactlyTheFaultsPutIntoARenamedCopy) {
  for (const auto* word :
       {"kns:6x2", "kns:4x3,hosts=2", "kns:9x2,stages=2", "fat-tree:73,radix=40",
        "fat-tree:72,radix=12", "fat-tree:128,radix=8", "fat-tree:100,radix=10"}) {
    const auto design = designed(word);
    for (int seed = 0; seed < 30; ++seed) {
      const bool hosts_have_names = seed % 3 > 0;
      Saboteur saboteur(design, seed);
      for (int i = 0; i < seed % 5; ++i) saboteur.strike(hosts_have_names);
      SCOPED_TRACE(fmt::format("{}, seed {}", word, seed));
      const auto faults =
          faults_in(diff(design, installed(saboteur.fabric, hosts_have_names, seed)));
      if (hosts_have_names) {
        EXPECT_EQ(faults, saboteur.faults);
      } else {  // Two nameless routers can trade places, which puts a swap on their other cables.
        EXPECT_TRUE(std::ranges::equal(faults, saboteur.faults, {}, &Fault::first, &Fault::first));
      }
    }
  }
}

TEST(Diff, ASwapNamesTheTwoPlugsThatAreOnOneSwitch) {
  const auto design = designed("fat-tree:72,radix=12");
  auto real = design;
  exchange_plugs(real, {node(real, "leaf03"), 7}, {node(real, "leaf03"), 8});
  EXPECT_EQ(said(design, installed(real)),
            Lines{"swapped: leaf03 port 8 has the cable from spine1 port 3, and leaf03 port 7 that "
                  "from spine2 port 3; exchange the plugs in those two ports"});
}

TEST(Diff, ThreeCablesInARingAreThreeMoves) {
  const auto design = designed("kns:6x2");
  auto real = design;
  exchange_plugs(real, {0, 1}, {1, 1});
  exchange_plugs(real, {1, 1}, {2, 1});
  const auto lines = said(design, installed(real));
  ASSERT_EQ(lines.size(), 3U);
  EXPECT_EQ(
      lines[0],
      "misplaced: the cable from host01 is in router-0-1 port 1; move that plug to router-0-0 "
      "port 1");
}

TEST(Diff, ALostSwitchIsOneDifferenceWithItsHosts) {
  const auto design = designed("fat-tree:16,radix=4");
  auto real = design;
  lose_switch(real, node(real, "pod2-leaf1"));
  lose_switch(real, node(real, "core1-2"));
  EXPECT_EQ(
      said(design, installed(real)),
      (Lines{"missing-switch: pod2-leaf1 was not found, nor behind it host05 and host06; check "
             "its power, and its 4 cables",
             "missing-switch: core1-2 was not found; check its power, and its 4 cables"}));
}

TEST(Diff, AnotherMachineInAHostsPlaceIsNotThatHost) {
  const auto design = designed("fat-tree:4,radix=8");
  auto real = design;
  real.nodes[1].name = "laptop HCA-1";
  real.nodes[2].name = "localhost HCA-1";
  real.nodes[4].name = "MF0;switch1:MQM8700/U1";
  real.connect({real.add(NodeKind::aggregation, "SHARP", 1), 1}, {4, 8});
  real.connect({4, 5}, {4, 6});
  const auto inspection = diff(design, real);
  EXPECT_EQ(inspection.matched_by_name, 3);
  EXPECT_EQ(inspection.matched_by_cabling, 1);
  Lines lines;
  for (const auto& each : inspection.differences) lines.push_back(describe(each));
  EXPECT_EQ(lines, (Lines{"host2 was not found; it belongs on switch1 port 2",
                          "laptop HCA-1 is not in the design; it is cabled to switch1 port 2",
                          "switch1 port 5 to switch1 port 6 is not in the design"}));
}

TEST(Diff, AMachinesAdaptersAreKnownByTheirOrderOrTheirPlace) {
  auto design = designed("fat-tree:4,radix=8");
  auto real = design;
  for (int i = 0; i < 4; ++i) {
    design.nodes[i].name = fmt::format("gpu HCA-{}", i + 1);
    real.nodes[i].name = fmt::format("gpu mlx5_{}", 4 * i);
  }
  auto crossed = real;
  exchange_plugs(crossed, {0, 1}, {3, 1});
  EXPECT_EQ(
      faults_in(diff(design, crossed)),
      (std::set<Fault>{{"swapped", {"gpu HCA-1/1", "gpu HCA-4/1", "switch1/1", "switch1/4"}}}));
  real.disconnect({1, 1});
  EXPECT_EQ(faults_in(diff(design, real)),
            (std::set<Fault>{{"missing-host", {"gpu HCA-2/1", "switch1/2"}}}));
}

TEST(Diff, AnEarlierCaptureIsMatchedByGuidWhateverTheNames) {
  const auto before = installed(designed("kns:4x2"), false);
  auto after = before;
  for (auto& each : after.nodes) each.name = "renamed";
  const auto inspection = diff(before, after);
  EXPECT_EQ(inspection.matched_by_guid, 40);
  EXPECT_EQ(inspection.cables_right, 48);
  EXPECT_TRUE(inspection.differences.empty());
}

TEST(Diff, WithoutRatesInTheDesignACableIsHeldAgainstTheOthers) {
  auto real = designed("kns:4x2");
  set_rate(real, {0, 1}, {1, Speed::sdr});
  const auto differences = diff(build(KnsDesign{4, 2}).value(), real).differences;
  ASSERT_EQ(differences.size(), 2U);
  EXPECT_EQ(describe(differences[0]), "host01 to router-0-0 port 1 runs at 1xSDR, not 4xHDR");
  EXPECT_EQ(differences[1].kind, Kind::slow);
}

TEST(Diff, ShuffledPortsLoseNoSwitchAndNoCable) {
  for (const auto* word : {"kns:6x2,radix=8", "fat-tree:72,radix=12", "fat-tree:128,radix=8"}) {
    const auto design = designed(word);
    auto real = design;
    shuffle_ports(real, 1);
    const auto differences = diff(design, installed(real)).differences;
    EXPECT_FALSE(differences.empty());
    for (const auto& each : differences)
      EXPECT_TRUE(each.kind == Kind::misplaced || each.kind == Kind::swapped) << describe(each);
  }
}

}  // namespace
}  // namespace cw::fabric
