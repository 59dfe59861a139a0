#include "report/diagram.h"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "report/html.h"
#include "text/prose.h"

namespace cw::report {
namespace {

constexpr int width = 500;
constexpr int margin = 12;
constexpr int padding = 14;
constexpr int line_height = 22;
constexpr int bus_spacing = 16;
constexpr int tap_length = 96;
constexpr int unit_pitch = 12;
constexpr int most_unit_rows = 3;
constexpr std::size_t bus_colours = 4;

/// A generous mean for the fonts below, since the reader's are not known.
constexpr int character_width = 8;

constexpr std::string_view style = R"(
svg { --paper: #fff; --ink: #1b2430; --soft: #525e6d; --box: #f5f7fa; --edge: #c5cdd8;
  --accent: #0b5cad; --tint: #e2edfa; --bus0: #0b5cad; --bus1: #b4500b; --bus2: #14794f;
  --bus3: #7b3fb3; font: 14px system-ui, sans-serif; background: var(--paper); fill: var(--ink) }
@media (prefers-color-scheme: dark) {
  svg { --paper: #12171e; --ink: #e3e8ef; --soft: #a2aebd; --box: #1b222c; --edge: #3a4554;
    --accent: #7db8f7; --tint: #1d3450; --bus0: #7db8f7; --bus1: #f3a968; --bus2: #62d0a0;
    --bus3: #c6a0f0 }
}
.box { fill: var(--box); stroke: var(--edge) }
.prominent { stroke: var(--accent) }
.title { font-size: 16px; font-weight: 600 }
.soft { fill: var(--soft) }
.small { font-size: 13px }
.unit { fill: var(--accent) }
.tag { fill: var(--tint) }
.name { font: 13px ui-monospace, Menlo, Consolas, monospace }
)";

int length_of(std::string_view text) {
  return character_width * static_cast<int>(text::characters(text).size());
}

std::string cut_to(std::string_view text, int room) {
  if (length_of(text) <= room) return std::string(text);
  std::string kept;
  for (const auto character : text::characters(text)) {
    if (length_of(kept) + (2 * character_width) > room) break;
    kept += character;
  }
  return kept + "…";
}

std::string colour_of(std::size_t bus) { return fmt::format("var(--bus{})", bus % bus_colours); }

std::string label(int x, int y, std::string_view text, std::string_view kind,
                  std::string_view anchor = "start") {
  return fmt::format("<text x=\"{}\" y=\"{}\" class=\"{}\" text-anchor=\"{}\">{}</text>\n", x, y,
                     kind, anchor, escape_xml(text));
}

std::string rectangle(int x, int y, int across, int down, int radius, std::string_view kind) {
  return fmt::format(
      "<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" rx=\"{}\" class=\"{}\"/>\n", x, y, across,
      down, radius, kind);
}

std::string wire(std::size_t bus, int thickness, std::string_view path) {
  return fmt::format(
      "<path d=\"{}\" fill=\"none\" stroke-width=\"{}\" stroke-linecap=\"round\" "
      "style=\"stroke: {}\"/>\n",
      path, thickness, colour_of(bus));
}

/// Draws from the top down.
class Pen {
 public:
  explicit Pen(const Diagram& diagram)
      : diagram_(&diagram),
        left_(diagram.buses.empty() ? margin : bus_x(diagram.buses.size() - 1) + tap_length) {}

  std::string draw() && {
    y_ = legend_y(diagram_->buses.size()) - (line_height / 2);
    for (const auto& each : diagram_->boxes) box(each);
    for (std::size_t i = 0; i < diagram_->buses.size(); ++i) bus(i);
    return fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{0}\" height=\"{1}\" "
        "viewBox=\"0 0 {0} {1}\">\n<title>{2}</title>\n<style>{3}</style>\n{4}</svg>\n",
        width, y_, escape_xml(diagram_->title), style, shapes_);
  }

 private:
  static int bus_x(std::size_t bus) { return margin + (bus_spacing * static_cast<int>(bus)); }
  static int legend_y(std::size_t bus) { return line_height * static_cast<int>(bus + 1); }

  [[nodiscard]] int text_left() const { return left_ + padding; }
  [[nodiscard]] int room() const { return width - margin - padding - text_left(); }

  void bus(std::size_t index) {
    const int top = legend_y(index) - 5;
    const int end = last_tap_.contains(index) ? last_tap_.at(index) : top;
    shapes_ += wire(index, 3, fmt::format("M{} {}H{}V{}", left_ + 4, top, bus_x(index), end));
    shapes_ += label(text_left(), legend_y(index), cut_to(diagram_->buses[index], room()), "soft");
  }

  void box(const Diagram::Box& box) {
    const int top = y_;
    y_ += 4;
    auto inside = heading(box);
    for (const auto& line : box.lines) inside += paragraph(line);
    inside += units(box.units);
    inside += tags(box.tags);
    y_ = std::max(y_ + padding, top + (line_height * static_cast<int>(box.taps.size())) + padding);
    shapes_ += rectangle(left_, top, width - margin - left_, y_ - top, 8,
                         box.prominent ? "box prominent" : "box");
    shapes_ += inside;
    for (int level = top + 2; const auto& each : box.taps) tap(each, level += line_height);
    y_ += margin;
  }

  void tap(const Diagram::Tap& tap, int y) {
    last_tap_[tap.bus] = y;
    shapes_ += wire(tap.bus, 2, fmt::format("M{} {}H{}", bus_x(tap.bus), y, left_ - 1));
    shapes_ += wire(tap.bus, 9, fmt::format("M{} {}h0", bus_x(tap.bus), y));
    shapes_ += label(left_ - 6, y - 5, cut_to(tap.label, tap_length), "soft small", "end");
  }

  std::string heading(const Diagram::Box& box) {
    y_ += line_height;
    const auto title = cut_to(box.title, room() * 3 / 4);
    const int left_over = room() - (length_of(title) * 5 / 4);
    auto shapes = label(text_left(), y_, title, "title");
    if (length_of(box.aside) > left_over) return shapes + paragraph(box.aside);
    return shapes + label(text_left() + room(), y_, box.aside, "soft", "end");
  }

  std::string paragraph(std::string_view words) {
    constexpr std::size_t most_lines = 3;
    auto lines = text::wrap(words, room() / character_width);
    if (lines.size() > most_lines) {
      lines[most_lines - 1] += "…";
      lines.resize(most_lines);
    }
    std::string shapes;
    for (const auto& line : lines)
      shapes += label(text_left(), y_ += line_height, cut_to(line, room()), "soft");
    return shapes;
  }

  std::string units(std::size_t count) {
    const int per_row = room() / unit_pitch;
    const int places = per_row * most_unit_rows;
    const bool all_fit = std::cmp_less_equal(count, places);
    const int drawn = all_fit ? static_cast<int>(count) : places - 2;
    std::string shapes;
    if (count > 0) y_ += 8;
    for (int i = 0; i < drawn; ++i) {
      if (i % per_row == 0) y_ += unit_pitch;
      shapes += rectangle(text_left() + (i % per_row * unit_pitch), y_ - 9, 9, 9, 2, "unit");
    }
    if (!all_fit) shapes += label(text_left() + (drawn % per_row * unit_pitch), y_, "…", "unit");
    return shapes;
  }

  std::string tags(const std::vector<std::string>& names) {
    std::string shapes;
    int used = room();
    for (const auto& name : names) {
      const auto shown = cut_to(name, room() - padding);
      const int across = length_of(shown) + padding;
      if (used + across > room()) {
        y_ += line_height + (shapes.empty() ? 10 : 5);
        used = 0;
      }
      shapes += rectangle(text_left() + used, y_ - line_height, across, line_height, 11, "tag");
      shapes += label(text_left() + used + (across / 2), y_ - 6, shown, "name", "middle");
      used += across + 5;
    }
    return shapes;
  }

  const Diagram* diagram_;
  int left_;
  int y_ = 0;
  std::string shapes_;
  std::map<std::size_t, int> last_tap_;
};

}  // namespace

std::string to_svg(const Diagram& diagram) { return Pen(diagram).draw(); }

}  // namespace cw::report
