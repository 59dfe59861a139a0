#include "report/sketch.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "report/html.h"
#include "text/prose.h"

namespace cw::report {
namespace {

constexpr int margin = 20;
constexpr int title_height = 40;
constexpr int line_height = 16;
constexpr int note_height = 20;
constexpr int least_width = 560;
constexpr int note_character = 8;  ///< A generous mean, since the reader's font is not known.

constexpr std::string_view style = R"(
svg { --paper: #fff; --ink: #1b2430; --wire: #525e6d; --box: #e9edf2;
  font: 14px system-ui, sans-serif; background: var(--paper); fill: var(--ink) }
@media (prefers-color-scheme: dark) {
  svg { --paper: #12171e; --ink: #e3e8ef; --wire: #a2aebd; --box: #2a3441 }
}
path { fill: none; stroke: var(--wire) }
rect { fill: var(--paper); stroke: var(--ink) }
.heavy { fill: var(--box); stroke-width: 2.5 }
.dashed { stroke-dasharray: 5 3 }
.thick { stroke-width: 3.5 }
.title { font-size: 18px; font-weight: 600 }
.name { font: 12px ui-monospace, Menlo, Consolas, monospace; text-anchor: middle }
)";

std::string text_at(Point at, std::string_view kind, std::string_view text) {
  return fmt::format("<text x=\"{}\" y=\"{}\" class=\"{}\">{}</text>\n", at.x, at.y, kind,
                     escape_xml(text));
}

}  // namespace

Sketch::Sketch(std::string title, std::vector<std::string> notes)
    : title_(std::move(title)), notes_(std::move(notes)) {}

int Sketch::width_for(std::string_view text) {
  return (static_cast<int>(text::characters(text).size()) * 15 / 2) + 14;
}

int Sketch::height_for(int lines) { return (lines * line_height) + 10; }

void Sketch::reach(Point corner) {
  extent_ = {std::max(extent_.x, corner.x), std::max(extent_.y, corner.y)};
}

void Sketch::box(Point centre, int width, const std::vector<std::string>& lines, Shape shape) {
  const int count = static_cast<int>(lines.size());
  const int height = height_for(count);
  boxes_ +=
      fmt::format("<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" rx=\"{}\"{}/>\n",
                  centre.x - (width / 2), centre.y - (height / 2), width, height,
                  shape == Shape::round ? 12 : 0, shape == Shape::heavy ? " class=\"heavy\"" : "");
  for (int i = 0; i < count; ++i)
    label({centre.x, centre.y + (((2 * i) + 1 - count) * line_height / 2)}, lines[i]);
  reach({centre.x + (width / 2), centre.y + (height / 2)});
}

void Sketch::wire(const std::vector<Point>& points, Stroke stroke) {
  constexpr std::array kinds{"solid", "dashed", "thick"};
  wires_ += fmt::format("<path class=\"{}\" d=\"M", kinds.at(static_cast<std::size_t>(stroke)));
  for (const auto point : points) {
    wires_ += fmt::format(" {},{}", point.x, point.y);
    reach(point);
  }
  wires_ += "\"/>\n";
}

void Sketch::label(Point centre, std::string_view text) {
  boxes_ += text_at({centre.x, centre.y + 4}, "name", text);
  reach({centre.x + (width_for(text) / 2), centre.y + (line_height / 2)});
}

std::string Sketch::svg() const {
  const int width = std::max({extent_.x, least_width, width_for(title_) * 3 / 2});
  int y = margin + title_height + extent_.y + note_height;
  std::string notes;
  for (const auto& note : notes_) {
    for (const auto& line : text::wrap(note, width / note_character))
      notes += text_at({margin, y += note_height}, "note", line);
  }
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{0}\" height=\"{1}\" "
      "viewBox=\"0 0 {0} {1}\">\n<title>{2}</title>\n<style>{3}</style>\n{4}"
      "<g transform=\"translate({5} {6})\">\n{7}{8}</g>\n{9}</svg>\n",
      width + (2 * margin), y + margin, escape_xml(title_), style,
      text_at({margin, margin + line_height}, "title", title_), margin, margin + title_height,
      wires_, boxes_, notes);
}

}  // namespace cw::report
