#include "report/chart.h"

#include <gtest/gtest.h>

#include "report/book.h"

namespace cw::report {
namespace {

bool holds(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

TEST(Chart, TicksAreRoundAndReachTheLargestFigure) {
  EXPECT_EQ(ticks_up_to(0), (std::vector<double>{0, 1}));
  EXPECT_EQ(ticks_up_to(6), (std::vector<double>{0, 1, 2, 3, 4, 5, 6}));
  EXPECT_EQ(ticks_up_to(35), (std::vector<double>{0, 10, 20, 30, 40}));
  EXPECT_EQ(ticks_up_to(1023), (std::vector<double>{0, 200, 400, 600, 800, 1000, 1200}));
  EXPECT_DOUBLE_EQ(ticks_up_to(1 + 1e-12).back(), 1);
}

TEST(Chart, BarsAreToScaleAndAMissingFigureHasNone) {
  const auto svg = to_svg(BarChart{"speed",
                                   "Speed",
                                   "Metres a second",
                                   1,
                                   {"hare", "tortoise"},
                                   {{"day", {4, 1}}, {"night", {2, {}}}}});
  for (const auto* part : {R"(width="414.0")", R"(width="103.5")", R"(width="207.0")", ">4.0<",
                           ">–<", ">B: tortoise<", ">Metres a second<", "url(#speed-1)"})
    EXPECT_TRUE(holds(svg, part)) << part;
  EXPECT_FALSE(holds(svg, R"(width="0.0")"));
}

TEST(Chart, PanelsShareTheirScales) {
  const auto svg =
      to_svg(LineChart{"Height", "Days", "Metres", {0, 4}, {{"oak", {0, 4}}, {"moss", {0, 2}}}});
  EXPECT_TRUE(holds(svg, R"(points="70.0,168.0 584.0,58.0 ")")) << svg;
  EXPECT_TRUE(holds(svg, R"(points="70.0,334.0 584.0,279.0 ")")) << svg;
}

TEST(Chart, TextStaysTextOnAPageOfItsOwn) {
  const std::string odd = "<script>&\x01";
  Page page("index", odd);
  page.paragraph(R"(<a href="bars.svg"><img src="bars.svg">)");
  page.picture(odd, "bars.svg");
  page.picture(odd, "lines.svg");
  const auto html = publish_alone(
      page, {{"bars.svg", {to_svg(BarChart{"bars", odd, odd, 0, {odd}, {{odd, {1}}}})}},
             {"lines.svg", {to_svg(LineChart{odd, odd, odd, {1}, {{odd, {1}}}})}}});
  EXPECT_FALSE(holds(html, "<script"));
  EXPECT_FALSE(holds(html, "<img"));
  EXPECT_TRUE(holds(html, "<p>&lt;a href="));
  EXPECT_TRUE(holds(html, "<p><svg "));
  EXPECT_TRUE(holds(html, "<polyline "));
}

}  // namespace
}  // namespace cw::report
