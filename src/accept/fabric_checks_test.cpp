#include "accept/fabric_checks.h"

#include <gtest/gtest.h>

#include "fabric/design/ibsim_file.h"
#include "fabric/design/spelling.h"
#include "fabric/formats/table_file.h"

namespace cw::accept {
namespace {

class FabricChecks : public testing::Test {
 protected:
  [[nodiscard]] std::string file_of(const fabric::Tables& tables) const {
    std::string file;
    EXPECT_TRUE(write_tables(fabric_, graph_, tables, [&](std::string_view piece) {
      file += piece;
      return Result<>();
    }));
    return file;
  }

  [[nodiscard]] Finding judge_file(const std::string& file) const {
    return judge_table_file(fabric_, graph_, {}, file);
  }

  [[nodiscard]] FabricFindings judge_switches(const fabric::Tables& held) const {
    return judge_fabric_run({.log = "-> clusterwright tables configured on all switches\n",
                             .capture = ibsim_file(fabric_),
                             .tables = file_of(held)},
                            tables_);
  }

  /// The tables, but the first leaf sends by `port` to the last host.
  [[nodiscard]] fabric::Tables with_entry(std::uint8_t port) const {
    auto tables = tables_;
    tables.ports[3][0] = port;
    return tables;
  }

  // Each of two leaves has its hosts on ports 1 and 2, and a spine on each of 3 and 4.
  fabric::Fabric fabric_ = fabric::parse_design("fat-tree:4,radix=4,levels=2,parallel=1")
                               .and_then(fabric::build)
                               .value();
  fabric::Graph graph_{fabric_};
  fabric::Tables tables_ = route(fabric_, graph_).value().tables;
};

TEST_F(FabricChecks, ASplitFabricIsNotRouted) {
  EXPECT_EQ(judge_routing(graph_, route(fabric_, graph_)).status, Status::pass);
  for (const int port : {3, 4}) fabric_.disconnect({graph_.node_of(0), port});
  const fabric::Graph split(fabric_);
  const auto finding = judge_routing(split, route(fabric_, split));
  EXPECT_EQ(finding.status, Status::fail);
  EXPECT_TRUE(finding.detail.starts_with("the fabric is split")) << finding.detail;
}

TEST_F(FabricChecks, ATableFileMustBeWholeAndLoseNothing) {
  const auto file = file_of(tables_);
  EXPECT_EQ(judge_file(file).status, Status::pass);
  EXPECT_EQ(judge_file(file.substr(0, file.size() - 60)).status, Status::fail);

  const auto misled = judge_file(file_of(with_entry(1)));
  EXPECT_EQ(misled.status, Status::fail);
  EXPECT_TRUE(misled.detail.ends_with("the one to 'host4' at switch 'leaf1'")) << misled.detail;
}

TEST_F(FabricChecks, SwitchesMustHoldTheVeryRoutes) {
  EXPECT_EQ(judge_switches(tables_).agreement.status, Status::pass);
  const auto other_spine = judge_switches(with_entry(tables_.ports[3][0] == 3 ? 4 : 3));
  EXPECT_EQ(other_spine.soundness.status, Status::pass);
  EXPECT_EQ(other_spine.agreement.status, Status::fail);
  EXPECT_EQ(judge_switches(with_entry(1)).soundness.status, Status::fail);
}

}  // namespace
}  // namespace cw::accept
