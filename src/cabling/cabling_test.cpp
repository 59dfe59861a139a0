#include "cabling/cabling.h"

#include <gtest/gtest.h>

#include "cabling/neighbourhoods.h"
#include "hostlist/hostlist.h"
#include "spec/spec.h"

namespace cw::cabling {
namespace {

using Names = std::vector<std::string>;

Cluster cluster_with(const std::string& fabric) {
  const spec::Spec spec(R"(
format: 1
name: test
roles:
  controller: ctl
  backup_controller: {hosts: spare, links: {ib: none}}
  login: {hosts: vm, virtual: true}
  storage: {hosts: [ctl, disk], links: {ib: 2 x EDR}}
nodes:
  cpu: {hosts: "c[1-5]", cpu: {sockets: 1, cores: 4}, memory: 30 GiB}
  gpu: {hosts: "g[1-2]", cpu: {sockets: 1, cores: 4}, memory: 30 GiB, links: {ib: 2 x 400 Gb/s}}
partitions: {all: {nodes: all}}
networks: {ib: {type: infiniband, speed: HDR100, fabric: )" +
                        fabric + "}}");
  EXPECT_FALSE(spec.diagnostics.has_errors());
  return spec.cluster.value();
}

Names tree_of(const std::string& fabric) {
  Names lines;
  for (const auto& [name, nodes, parts] : neighbourhoods(cluster_with(fabric)))
    lines.push_back(name + ": " + hostlist::fold(nodes) + hostlist::fold(parts));
  return lines;
}

TEST(Cabling, NodesComeFirstAndEachAdapterHasItsRate) {
  const auto cluster = cluster_with("{topology: fat-tree, radix: 8}");
  const auto wiring = fabrics_of(cluster).at(0);
  EXPECT_EQ(wiring.managers, Names{"ctl"});
  const auto fabric = build(wiring).value();
  Names seen;
  for (int node = 4; node < 14; ++node) {
    const auto& far = fabric.at(fabric.at({node, 1}).peer);
    seen.push_back(
        fmt::format("{} {}x{}", fabric.nodes[node].name, far.width, to_string(far.speed)));
  }
  EXPECT_EQ(seen, (Names{"c5 HCA-1 2xHDR", "g1 HCA-1 4xNDR", "g1 HCA-2 4xNDR", "g2 HCA-1 4xNDR",
                         "g2 HCA-2 4xNDR", "ctl HCA-1 4xEDR", "ctl HCA-2 4xEDR", "disk HCA-1 4xEDR",
                         "disk HCA-2 4xEDR", "leaf1 2xHDR"}));
}

TEST(Neighbourhoods, AFatTreeHasOnlyTheLeavesOfComputeNodes) {
  EXPECT_EQ(tree_of("{topology: fat-tree, radix: 8}"),
            (Names{"leaf1: c[1-4]", "leaf2: c5,g[1-2]", "spines: leaf[1-2]"}));
  EXPECT_EQ(
      tree_of("{topology: fat-tree, radix: 4}"),
      (Names{"pod1-leaf1: c[1-2]", "pod1-leaf2: c[3-4]", "pod2-leaf1: c5,g1", "pod2-leaf2: g2",
             "pod1: pod1-leaf[1-2]", "pod2: pod2-leaf[1-2]", "cores: pod[1-2]"}));
}

TEST(Neighbourhoods, AKnsNestsItsDimensions) {
  EXPECT_EQ(tree_of("{topology: kns, k: 4}"),
            (Names{"xbar-0-x: c[1-4]", "xbar-1-x: c5,g[1-2]", "grid-x-x: xbar-0-x,xbar-1-x"}));
  EXPECT_EQ(tree_of("{topology: kns, k: 2, hosts_per_router: 4}"),
            (Names{"router-0-0: c[1-4]", "router-0-1: c5,g[1-2]", "xbar-0-x: router-0-[0-1]",
                   "grid-x-x: xbar-0-x"}));
  EXPECT_EQ(tree_of("{topology: kns, k: 2}"), Names{});
}

}  // namespace
}  // namespace cw::cabling
