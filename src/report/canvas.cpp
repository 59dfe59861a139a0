#include "report/canvas.h"

#include <cmath>

#include <fmt/core.h>

#include "report/html.h"
#include "text/prose.h"

namespace cw::report {
namespace {

constexpr std::size_t longest_line = 76;

// Inside a page these rules apply to all of it, so each names the chart's class.
constexpr std::string_view style = R"(
.chart { --paper: #fff; --ink: #1b2430; --rule: #dbe1e9; --s0: #0b5cad; --s1: #b4500b; --s2: #14794f;
  --s3: #7b3fb3; --s4: #525e6d; --s5: #a3214f; font: 13px system-ui, sans-serif;
  background: var(--paper); fill: var(--ink); max-width: 100%; height: auto }
@media screen and (prefers-color-scheme: dark) {
  .chart { --paper: #12171e; --ink: #e3e8ef; --rule: #2f3946; --s0: #7db8f7; --s1: #f3a968;
    --s2: #62d0a0; --s3: #c6a0f0; --s4: #a2aebd; --s5: #f59ab8 }
}
.chart .rule { stroke: var(--rule) }
.chart .axis { stroke: var(--ink) }
.chart .limit { stroke: var(--ink); stroke-width: 1.5; stroke-dasharray: 7 4 }
.chart .haloed { stroke: var(--paper); stroke-width: 4; paint-order: stroke }
.chart .strong { font-weight: 600 }
)";

std::string tick_label(double tick) {
  constexpr double longest_in_full = 1e7;
  return tick == std::floor(tick) && tick < longest_in_full ? text::grouped(std::llround(tick))
                                                            : fmt::format("{:g}", tick);
}

}  // namespace

Canvas::Canvas(std::string_view title) : title_(title) {
  paragraph(8, title, R"( class="strong")");
}

void Canvas::add(std::string_view shape) { shapes_ += fmt::format("{}\n", shape); }

void Canvas::label(double x, double baseline, std::string_view words, std::string_view anchor,
                   std::string_view more) {
  add(fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}"{}>{}</text>)", x, baseline,
                  anchor, more, escape_xml(text::printable(words))));
}

void Canvas::paragraph(double x, std::string_view words, std::string_view more) {
  for (const auto& line : text::wrap(words, longest_line))
    label(x, y += line_height, line, "start", more);
}

void Canvas::line(double x1, double y1, double x2, double y2, std::string_view kind) {
  add(fmt::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" class="{}"/>)", x1, y1, x2, y2, kind));
}

void Canvas::x_axis(const Scale& scale, double top, double bottom) {
  for (const double tick : scale.ticks) {
    line(scale(tick), top, scale(tick), bottom + 4, tick == 0 ? "axis" : "rule");
    label(scale(tick), bottom + 18, tick_label(tick), "middle");
  }
  line(scale.start, bottom, scale.end, bottom, "axis");
}

void Canvas::y_axis(const Scale& scale, const Scale& across) {
  for (const double tick : scale.ticks) {
    line(across.start - 4, scale(tick), across.end, scale(tick), "rule");
    label(across.start - 8, scale(tick) + 4, tick_label(tick), "end");
  }
}

void Canvas::name_axes(const Scale& across, double top, std::string_view x_name,
                       std::string_view y_name) {
  label(-(top + y) / 2, 18, y_name, "middle", R"svg( transform="rotate(-90)")svg");
  label((across.start + across.end) / 2, y += line_height, x_name, "middle");
}

std::string Canvas::svg() const {
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"chart\" role=\"img\" width=\"{0:.0f}\" "
      "height=\"{1:.0f}\" viewBox=\"0 0 {0:.0f} {1:.0f}\">\n<title>{2}</title>\n"
      "<style>{3}</style>\n{4}</svg>\n",
      width, y + 10, escape_xml(text::printable(title_)), style, shapes_);
}

}  // namespace cw::report
