#include "generate/fabric/files.h"

#include <gtest/gtest.h>

#include "fabric/design/spelling.h"
#include "text/text.h"

namespace cw::generate {
namespace {

TEST(CableList, GoesSwitchBySwitchAndKeepsANameAsText) {
  auto fabric = fabric::build(fabric::KnsDesign{.k = 2, .n = 1}).value();
  fabric.nodes[0].name = "=1+1";
  fabric.nodes[1].name = "a,\"b\"";
  EXPECT_EQ("\n" + text::replace_all(cable_list(fabric), "\r\n", "\n"), R"(
cable,switch,port,peer,peer_port,peer_kind,rate,label_at_switch,label_at_peer
C1,router-0,1,'=1+1,1,host,,C1 router-0 p1 to =1+1 p1,C1 =1+1 p1 to router-0 p1
C2,router-0,2,xbar-x,1,switch,,C2 router-0 p2 to xbar-x p1,C2 xbar-x p1 to router-0 p2
C3,router-1,1,"a,""b""",1,host,,"C3 router-1 p1 to a,""b"" p1","C3 a,""b"" p1 to router-1 p1"
C4,router-1,2,xbar-x,2,switch,,C4 router-1 p2 to xbar-x p2,C4 xbar-x p2 to router-1 p2
)");
}

TEST(Drawing, ShowsTheFirstAndLastSwitchesAtAnySize) {
  for (const auto& [word, first, last] :
       std::vector<std::array<std::string, 3>>{{"kns:6x2", "router-0-0", "xbar-x-5"},
                                               {"kns:3x1", "router-0", "xbar-x"},
                                               {"kns:16x3,stages=2", "router-0-0-0", "tree-0-15-x"},
                                               {"fat-tree:5", "switch1", "to host5"},
                                               {"fat-tree:648", "leaf01", "spine18"},
                                               {"fat-tree:11664", "pod01-leaf01", "core18-18"}}) {
    const auto design = fabric::parse_design(word).value();
    const auto svg = drawing(design, build(design).value());
    EXPECT_NE(svg.find(">" + first + "<"), std::string::npos) << word;
    EXPECT_NE(svg.find(">" + last + "<"), std::string::npos) << word;
    EXPECT_LT(svg.size(), 30'000U) << word;
  }
}

TEST(Drawing, KeepsANameAsText) {
  const fabric::KnsDesign design{.k = 2, .n = 1};
  auto fabric = fabric::build(design).value();
  fabric.nodes[0].name = "<b>&";
  EXPECT_NE(drawing(design, fabric).find(">&#60;b&#62;&#38;<"), std::string::npos);
}

}  // namespace
}  // namespace cw::generate
