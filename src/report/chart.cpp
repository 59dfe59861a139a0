#include "report/chart.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "report/canvas.h"

namespace cw::report {
namespace {

constexpr double bar_height = 14;
constexpr double bar_pitch = 17;
constexpr double panel_height = 110;

/// Strokes across a tile of 6 by 6: solid, slanted, empty, crossed, upright and level.
constexpr std::array hatchings{
    "M0 0h6v6H0z", "M-1 7l8-8M-1 1l2-2M5 7l2-2", "M0 0", "M0 0l6 6M0 6l6-6", "M3 0v6", "M0 3h6"};

std::string colour_of(std::size_t series) {
  return fmt::format("var(--s{})", series % hatchings.size());
}

std::string hatching(const BarChart& chart, std::size_t series) {
  return fmt::format(R"(<pattern id="{0}-{1}" width="6" height="6" patternUnits="userSpaceOnUse">)"
                     R"(<path d="{2}" style="fill: {3}; stroke: {3}"/></pattern>)",
                     chart.id, series, hatchings[series % hatchings.size()], colour_of(series));
}

std::string bar(const BarChart& chart, std::size_t series, double x, double y, double length) {
  return fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.0f}" )"
                     R"svg(fill="url(#{}-{})" style="stroke: {}"/>)svg",
                     x, y, length, bar_height, chart.id, series, colour_of(series));
}

}  // namespace

std::string letter_of(std::size_t series) { return {static_cast<char>('A' + (series % 26))}; }

std::vector<double> ticks_up_to(double most) {
  constexpr double slack = 1e-9;
  if (most <= slack) return {0, 1};
  const double power = std::pow(10, std::floor(std::log10(most / 6)));
  constexpr std::array steps{1, 2, 5, 10};
  const int step =
      *std::ranges::find_if(steps, [&](int n) { return 6 * n * power >= most - slack; });
  std::vector<double> ticks{0};
  for (int n = step; ticks.back() < most * (1 - slack); n += step) ticks.push_back(n * power);
  return ticks;
}

std::string to_svg(const BarChart& chart) {
  double most = 0;
  double left = 170;
  for (const auto& group : chart.groups) {
    for (const auto& value : group.values) most = std::max(most, value.value_or(0));
    left = std::max(left, 30 + (7 * static_cast<double>(group.label.size())));
  }
  const Scale scale{ticks_up_to(most), std::min(left, 0.6 * Canvas::width), Canvas::right};

  Canvas canvas(chart.title);
  for (std::size_t i = 0; i < chart.series.size(); ++i) {
    canvas.add(hatching(chart, i));
    if (chart.series[i].empty()) continue;
    canvas.add(bar(chart, i, 8, canvas.y + 8, 24));
    canvas.paragraph(40, fmt::format("{}: {}", letter_of(i), chart.series[i]));
  }

  const double group_height = (bar_pitch * static_cast<double>(chart.series.size())) + 10;
  const double top = canvas.y + 14;
  const double bottom = top + (group_height * static_cast<double>(chart.groups.size()));
  canvas.x_axis(scale, top, bottom);
  for (double start = top; const auto& group : chart.groups) {
    canvas.label(scale.start - 26, start + (group_height / 2) + 4, group.label, "end");
    for (std::size_t i = 0; i < group.values.size(); ++i) {
      const auto& value = group.values[i];
      const double y = start + 6 + (bar_pitch * static_cast<double>(i));
      const double end = scale(value.value_or(0));
      if (!chart.series[i].empty()) canvas.label(scale.start - 10, y + 12, letter_of(i), "middle");
      if (value) canvas.add(bar(chart, i, scale.start, y, end - scale.start));
      canvas.label(end + 5, y + 12, value ? fmt::format("{:.{}f}", *value, chart.decimals) : "–");
    }
    start += group_height;
  }
  canvas.label((scale.start + scale.end) / 2, canvas.y = bottom + 38, chart.axis, "middle");
  return canvas.svg();
}

std::string to_svg(const LineChart& chart) {
  double most = 0;
  for (const auto& series : chart.series)
    for (const double y : series.y) most = std::max(most, y);
  const Scale across{ticks_up_to(chart.x.empty() ? 0 : std::ranges::max(chart.x)), 70,
                     Canvas::right};

  Canvas canvas(chart.title);
  const double first_panel = canvas.y;
  for (std::size_t i = 0; i < chart.series.size(); ++i) {
    canvas.y += 6;
    if (const auto& name = chart.series[i].name; !name.empty())
      canvas.paragraph(across.start, fmt::format("{}: {}", letter_of(i), name));
    const Scale up{ticks_up_to(most), canvas.y + 12 + panel_height, canvas.y + 12};
    canvas.y_axis(up, across);
    canvas.x_axis(across, up.end, up.start);

    std::string points;
    for (std::size_t n = 0; n < chart.x.size(); ++n)
      points += fmt::format("{:.1f},{:.1f} ", across(chart.x[n]), up(chart.series[i].y[n]));
    canvas.add(fmt::format(R"(<polyline points="{}" fill="none" stroke-width="1.5" )"
                           R"(stroke-linejoin="round" style="stroke: {}"/>)",
                           points, colour_of(i)));
    canvas.y = up.start + 18;
  }
  canvas.name_axes(across, first_panel, chart.x_axis, chart.y_axis);
  return canvas.svg();
}

}  // namespace cw::report
