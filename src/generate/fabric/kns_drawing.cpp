// One plane of a KNS: routers in a grid, with the switch of each row and of each column at its end.
#include <algorithm>

#include "generate/fabric/drawing.h"
#include "text/prose.h"

namespace cw::generate {
namespace {

using report::Point;
using report::Sketch;

constexpr int room = 6;
constexpr int wire_pitch = 5;
constexpr int gutter = (room + 4) * wire_pitch;

std::vector<std::string> notes_on(const fabric::KnsPlan& plan) {
  const auto& design = plan.design;
  std::vector<std::string> notes{
      design.n == 1
          ? "Each router has a cable to the box at the end of its row."
          : "Each router has a solid cable to the box at the end of its row (dimension 0), "
            "and a dashed one to the box above its column (dimension 1)."};
  if (design.s > 1) {
    notes.push_back(fmt::format("Each of those boxes is a fat-tree: {} stages of {} switches.",
                                design.s, plan.stage_width()));
  }
  if (design.n > 2) {
    notes.push_back(
        fmt::format("This is the first of {} like planes. A thick stub stands for a router's cable "
                    "in each further dimension.",
                    text::grouped(plan.routers / design.k / design.k)));
  }
  return notes;
}

std::vector<std::string> router_label(const fabric::KnsPlan& plan, const fabric::Fabric& fabric,
                                      int router) {
  const int first = router * plan.design.hosts_per_router;
  const int hosts = std::min(plan.design.hosts_per_router, plan.design.hosts - first);
  if (hosts <= 0) return {plan.name(router), "no host"};
  return {plan.name(router),
          host_name(fabric, first) + (hosts > 1 ? fmt::format(" +{}", hosts - 1) : "")};
}

int box_width(const fabric::KnsPlan& plan, const fabric::Fabric& fabric) {
  int width = 0;
  for (int router = 0; router < std::min(plan.routers, plan.design.k * plan.design.k); ++router) {
    for (const auto& line : router_label(plan, fabric, router))
      width = std::max(width, Sketch::width_for(line));
  }
  return width;
}

}  // namespace

Sketch draw(const fabric::KnsPlan& plan, const fabric::Fabric& fabric) {
  const int k = plan.design.k;
  const bool has_columns = plan.design.n > 1;
  const auto columns = some_of(k, room);
  const auto rows = has_columns ? columns : std::vector{0};
  const int width = box_width(plan, fabric);
  const int height = Sketch::height_for(2);
  const auto centre = [&](int column, int row) {
    return Point{(column * (width + gutter)) + (width / 2),
                 ((row + (has_columns ? 1 : 0)) * (height + gutter)) + (height / 2)};
  };
  auto sketch = blank_sketch(figures_of(plan), notes_on(plan));
  const auto joiner = [&](Point at, int router, int dimension) {
    sketch.box(at, width, {plan.name(router, dimension), fmt::format("{} routers", k)},
               Sketch::Shape::heavy);
  };

  // The cables of a line run side by side in the gutter, those from furthest away outermost.
  const int across = static_cast<int>(columns.size());
  for (int row = 0; row < std::ssize(rows); ++row) {
    const auto row_end = centre(across, row);
    for (int column = 0; column < across; ++column) {
      const auto at = centre(column, row);
      if (rows[row] == left_out || columns[column] == left_out) {
        sketch.label(at, "· · ·");
        continue;
      }
      const int router = (rows[row] * k) + columns[column];
      sketch.box(at, width, router_label(plan, fabric, router), Sketch::Shape::square);
      const int y = at.y + (height / 2) + ((across - column + 1) * wire_pitch);
      const int x_in = row_end.x + ((across - (2 * column)) * wire_pitch / 2);
      sketch.wire({at, {at.x, y}, {x_in, y}, {x_in, row_end.y}});
      if (plan.design.n > 2)
        sketch.wire({{at.x, at.y - (height / 2)}, {at.x + 8, at.y - (height / 2) - 8}},
                    Sketch::Stroke::thick);
      if (!has_columns) continue;
      const auto top = centre(column, -1);
      const int x = at.x + (width / 2) + ((row + 2) * wire_pitch);
      const int y_in = top.y + ((across - (2 * row)) * wire_pitch / 2);
      sketch.wire({at, {x, at.y}, {x, y_in}, {top.x, y_in}}, Sketch::Stroke::dashed);
      if (row == 0) joiner(top, router, 1);
    }
    if (rows[row] != left_out) joiner(row_end, rows[row] * k, 0);
  }
  return sketch;
}

}  // namespace cw::generate
