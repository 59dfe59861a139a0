#include "report/marks.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "report/canvas.h"
#include "report/chart.h"
#include "text/prose.h"

namespace cw::report {
namespace {

constexpr double large = 11;

/// Gathers marks into one path for each kind, which keeps a chart of thousands small.
class Marks {
 public:
  /// Centred on that point. One that would cover another exactly is left out.
  void put(Mark mark, double x, double y, double size) {
    ++counts_.at(index(mark));
    const double half = size / 2;
    auto shape = mark == Mark::odd
                     ? fmt::format("M{:g} {:g}l{:g} {:g}h{:g}z", x, y - half, half, size, -size)
                     : fmt::format("M{0:g} {1:g}h{2:g}v{2:g}h-{2:g}z", x - half, y - half, size);
    if (mark == Mark::bad && size >= large) {
      crosses_.insert(fmt::format("M{0:g} {1:g}l{2:g} {2:g}m0 -{2:g}l-{2:g} {2:g}", x - (half / 2),
                                  y - (half / 2), half));
    }
    shapes_.at(index(mark)).insert(std::move(shape));
  }

  /// Draws the marks, and beneath all else a line for each kind with its count.
  void finish(Canvas& canvas, const Legend& legend) {
    for (const auto mark : {Mark::bad, Mark::odd, Mark::sound, Mark::unknown}) {
      const auto count = counts_.at(index(mark));
      if (count == 0) continue;
      put(mark, 16, canvas.y + 15, large);
      canvas.paragraph(30, fmt::format("{}: {}", legend.at(index(mark)), text::grouped(count)));
    }
    constexpr std::array styles{
        "fill: none; stroke: var(--s4); stroke-width: .6", "fill: var(--s0); opacity: .5",
        "fill: var(--s1); stroke: var(--paper)", "fill: var(--s5); stroke: var(--paper)"};
    for (std::size_t i = 0; i < styles.size(); ++i) draw(canvas, shapes_.at(i), styles.at(i));
    draw(canvas, crosses_, "stroke: var(--paper); stroke-width: 1.2");
  }

 private:
  using Shapes = std::set<std::string>;

  static std::size_t index(Mark mark) { return static_cast<std::size_t>(mark); }

  static void draw(Canvas& canvas, const Shapes& shapes, std::string_view style) {
    std::string path;
    for (const auto& shape : shapes) path += shape;
    if (!path.empty()) canvas.add(fmt::format(R"(<path d="{}" style="{}"/>)", path, style));
  }

  std::array<Shapes, 4> shapes_;
  std::array<std::int64_t, 4> counts_{};
  Shapes crosses_;
};

/// Its end, where numbered names differ.
std::string shortened(std::string_view name, std::size_t room) {
  const auto characters = text::characters(name);
  if (characters.size() <= room) return std::string(name);
  return "…" + std::string(characters[characters.size() - room + 1].begin(), name.end());
}

/// Names the worst dots, as far as the names do not collide.
void name_dots(Canvas& canvas, const DotPlot& plot, const Scale& across, const Scale& up) {
  constexpr std::size_t most_named = 8;
  std::vector<const DotPlot::Dot*> worst;
  double mean = 0;
  for (const auto& dot : plot.dots) {
    mean += dot.y / static_cast<double>(plot.dots.size());
    if (dot.mark > Mark::sound) worst.push_back(&dot);
  }
  std::ranges::stable_sort(worst, std::greater(),
                           [&](auto* dot) { return std::abs(dot->y - mean); });

  struct Place {
    double left, right, y;
  };
  std::vector<Place> taken;
  for (const auto* dot : worst) {
    const auto name = shortened(dot->name, 30);
    const double length = 7 * static_cast<double>(name.size());
    const double x = across(dot->x);
    const bool fits = x + large + length < Canvas::width;
    const double left = fits ? x + large : x - large - length;
    const Place place{left, left + length, up(dot->y)};
    const bool collides = std::ranges::any_of(taken, [&](const Place& other) {
      return place.left < other.right + large && other.left < place.right + large &&
             std::abs(place.y - other.y) < 14;
    });
    if (collides || taken.size() == most_named) continue;
    taken.push_back(place);
    canvas.label(fits ? place.left : place.right, place.y + 4, name, fits ? "start" : "end",
                 R"( class="haloed")");
  }
}

/// Rows of a round length, as long as keeps the map within a page.
std::size_t row_length(std::size_t tiles) {
  if (tiles <= 400) return 25;
  if (tiles <= 2000) return 50;
  return tiles <= 12'000 ? 100 : 500;
}

}  // namespace

std::vector<double> ticks_between(double least, double most) {
  const double span = std::max(most - least, most / 50);
  const double step = ticks_up_to(span).at(1);
  const double first = std::floor(std::max(0.0, least - (span / 20)) / step);
  std::vector<double> ticks{first * step};
  while (ticks.size() < 2 || ticks.back() < most + (span / 20))
    ticks.push_back((first + static_cast<double>(ticks.size())) * step);
  return ticks;
}

std::string to_svg(const DotPlot& plot) {
  constexpr double height = 150;
  auto figures = plot.limit ? std::vector{*plot.limit} : std::vector<double>{};
  double last = 4;  // Less would put ticks between the things.
  for (const auto& dot : plot.dots) {
    figures.push_back(dot.y);
    last = std::max(last, dot.x);
  }
  if (figures.empty()) figures.push_back(0);
  const auto [least, most] = std::ranges::minmax(figures);

  Canvas canvas(plot.title);
  const double top = canvas.y + 14;
  const Scale across{ticks_up_to(last), 80, Canvas::right};
  const Scale up{ticks_between(least, most), top + height, top};
  canvas.y_axis(up, across);
  canvas.x_axis(across, up.end, up.start);
  canvas.y = up.start + 18;
  canvas.name_axes(across, top, plot.x_axis, plot.y_axis);
  if (plot.limit) {
    canvas.line(across.start, up(*plot.limit), across.end, up(*plot.limit), "limit");
    canvas.line(6, canvas.y + 15, 25, canvas.y + 15, "limit");
    canvas.paragraph(30, plot.limit_name);
  }
  Marks marks;
  const double small = plot.dots.size() > 300 ? 2 : 6;
  for (const auto& dot : plot.dots) {
    marks.put(dot.mark, std::round(across(dot.x)), std::round(up(dot.y)),
              dot.mark > Mark::sound ? large : small);
  }
  marks.finish(canvas, plot.legend);
  name_dots(canvas, plot, across, up);
  return canvas.svg();
}

std::string to_svg(const TileMap& map) {
  constexpr double left = 130;
  constexpr std::size_t most_enlarged = 300;
  std::size_t tiles = 0;
  std::size_t faults = 0;
  for (const auto& band : map.bands) {
    tiles += band.tiles.size();
    faults += std::ranges::count_if(band.tiles, [](auto& tile) { return tile.mark > Mark::sound; });
  }
  const auto columns = row_length(tiles);
  const double pitch = 500 / static_cast<double>(columns);
  const double size = 0.8 * pitch;
  const double fault_size = faults <= most_enlarged ? std::max(size, large) : size;
  const auto named_every = static_cast<std::size_t>(Canvas::line_height / pitch);

  Canvas canvas(fmt::format("{}, {} to a row", map.title, columns));
  Marks marks;
  for (const auto& band : map.bands) {
    canvas.paragraph(left, band.name);
    canvas.y += 6;
    for (std::size_t i = 0; const auto& [name, mark] : band.tiles) {
      if (i % columns == 0) canvas.y += pitch;
      const double x = left + (pitch * (static_cast<double>(i % columns) + 0.5));
      const double y = canvas.y - (pitch / 2);
      if (i++ % (columns * named_every) == 0)
        canvas.label(left - 8, y + 4, shortened(name, 16), "end");
      marks.put(mark, x, y, mark > Mark::sound ? fault_size : size);
    }
  }
  canvas.y += 6;
  marks.finish(canvas, map.legend);
  return canvas.svg();
}

}  // namespace cw::report
