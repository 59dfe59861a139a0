#include "report/marks.h"

#include <gtest/gtest.h>

#include "report/hypertext.h"

namespace cw::report {
namespace {

bool holds(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

TEST(Marks, TicksTakeInTheFiguresWithoutGoingBackToZero) {
  EXPECT_EQ(ticks_between(3800, 4100),
            (std::vector<double>{3750, 3800, 3850, 3900, 3950, 4000, 4050, 4100, 4150}));
  EXPECT_EQ(ticks_between(0, 0), (std::vector<double>{0, 1}));
  EXPECT_EQ(ticks_between(1000, 1000), (std::vector<double>{995, 1000, 1005}));
}

TEST(Marks, OneBadTileAmongThousandsIsDrawnLarge) {
  TileMap map{"Sheep", {"unseen", "white", "grey", "black"}, {{"flock"}}};
  for (int i = 0; i < 5000; ++i)
    map.bands[0].tiles.push_back({std::to_string(i), i == 102 ? Mark::bad : Mark::sound});
  const auto svg = to_svg(map);
  // The third of the second row, whose neighbours are 4 across.
  for (const auto* part :
       {"M137 48h11v11h-11z", "M145.5 51.5h4v4h-4z", ">black: 1<", ">white: 4,999<", ">400<"})
    EXPECT_TRUE(holds(svg, part)) << part;
  EXPECT_FALSE(holds(svg, "grey"));
}

TEST(Marks, APlotNamesItsBadDotsAndItsLimit) {
  const auto svg = to_svg(DotPlot{"Yield",
                                  "Field",
                                  "Tonnes",
                                  {"", "fair", "", "poor"},
                                  5,
                                  "the quota",
                                  {{1, 6, Mark::sound, "north"}, {2, 3, Mark::bad, "<south>"}}});
  for (const auto* part : {">&#60;south&#62;<", ">the quota<", ">Tonnes<", ">Field<", ">poor: 1<"})
    EXPECT_TRUE(holds(svg, part)) << part;
  EXPECT_FALSE(holds(svg, "north"));
}

TEST(Hypertext, LinksStayUnderThePage) {
  EXPECT_EQ(file_link("<a>", "b c/d#e").source(), "<a href=\"b%20c/d%23e\">&#60;a&#62;</a>");
  EXPECT_EQ(file_link("a", "javascript:b").source(), "<a href=\"javascript%3Ab\">a</a>");
  for (const auto* path : {"//host/a", "/etc/a", "a/../../b", ""})
    EXPECT_EQ(file_link("a", path).source(), "a") << path;
}

}  // namespace
}  // namespace cw::report
