// A fat-tree in rows: cores, spines, leaves and hosts.
#include <algorithm>
#include <map>

#include "generate/fabric/drawing.h"
#include "text/prose.h"

namespace cw::generate {
namespace {

using fabric::FatTreePlan;
using report::Point;
using report::Sketch;

constexpr int row_pitch = 150;
constexpr int hosts_drop = 76;
constexpr int gap = 14;

/// The switches of one level, in groups of `per_group`. The last group may be smaller.
struct Level {
  int first_node = 0;
  int switches = 0;
  int per_group = 0;
};

/// What stands in each place of a level's row: a node, or `left_out`.
std::vector<int> row_of(const Level& level, bool in_pods) {
  std::vector<int> row;
  const int groups = (level.switches + level.per_group - 1) / level.per_group;
  for (const int group : some_of(groups, 3)) {
    if (group == left_out) {
      row.push_back(left_out);
      continue;
    }
    const int first = group * level.per_group;
    for (const int i : some_of(std::min(level.per_group, level.switches - first), in_pods ? 4 : 10))
      row.push_back(i == left_out ? left_out : level.first_node + first + i);
  }
  return row;
}

/// From the top down.
std::vector<std::vector<int>> rows_of(const FatTreePlan& plan) {
  const std::vector<Level> levels{
      {plan.hosts, plan.leaves, plan.leaves_per_pod},
      {plan.hosts + plan.leaves, plan.spines(), plan.spines_per_pod},
      {plan.hosts + plan.leaves + plan.spines(), plan.cores(), plan.cores_per_group}};
  std::vector<std::vector<int>> rows;
  for (int level = plan.levels; level-- > 0;)
    rows.push_back(row_of(levels[level], plan.levels == 3));
  return rows;
}

std::vector<std::string> notes_on(const FatTreePlan& plan) {
  if (plan.levels == 1) return {};
  const auto cables = text::count(plan.parallel, "cable");
  if (plan.levels == 2) return {fmt::format("Each leaf has {} to each spine.", cables)};
  return {
      fmt::format("There are {} pods. In a pod, each of up to {} leaves has a cable to each of {}.",
                  plan.pods(), plan.leaves_per_pod, text::count(plan.spines_per_pod, "spine")),
      fmt::format("Spine i of every pod has {} to each of the {} of group i.", cables,
                  text::count(plan.cores_per_group, "core"))};
}

std::vector<std::string> hosts_label(const FatTreePlan& plan, const fabric::Fabric& fabric,
                                     int leaf) {
  const int first = leaf * plan.hosts_per_leaf;
  const int hosts = std::min(plan.hosts_per_leaf, plan.hosts - first);
  return {text::count(hosts, "host"), host_name(fabric, first),
          hosts > 1 ? "to " + host_name(fabric, first + hosts - 1) : ""};
}

int box_width(const FatTreePlan& plan, const fabric::Fabric& fabric) {
  int width = 0;
  for (auto node = fabric.nodes.begin() + plan.hosts; node != fabric.nodes.end(); ++node)
    width = std::max(width, Sketch::width_for(node->name));
  for (int leaf = 0; leaf < plan.leaves; ++leaf) {
    for (const auto& line : hosts_label(plan, fabric, leaf))
      width = std::max(width, Sketch::width_for(line));
  }
  return width;
}

/// Spreads each row over the width of the widest, and marks what is left out.
std::map<int, Point> place(Sketch& sketch, const std::vector<std::vector<int>>& rows, int width) {
  const auto room = [&](int node) { return node == left_out ? 3 * gap : width + gap; };
  const auto length = [&](const std::vector<int>& row) {
    int sum = 0;
    for (const int node : row) sum += room(node);
    return sum;
  };
  const int widest = length(std::ranges::max(rows, {}, length));
  std::map<int, Point> places;
  int y = Sketch::height_for(1) / 2;
  for (const auto& row : rows) {
    int x = 0;
    for (const int node : row) {
      const Point at{((x + (room(node) / 2)) * widest / length(row)) - (gap / 2), y};
      x += room(node);
      if (node == left_out) {
        sketch.label(at, "· · ·");
      } else {
        places[node] = at;
      }
    }
    y += row_pitch;
  }
  return places;
}

}  // namespace

Sketch draw(const FatTreePlan& plan, const fabric::Fabric& fabric) {
  auto sketch = blank_sketch(figures_of(plan), notes_on(plan));
  const int width = box_width(plan, fabric);
  const int half = Sketch::height_for(1) / 2;
  const auto places = place(sketch, rows_of(plan), width);
  for (const auto& [node, at] : places) {
    const int leaf = node - plan.hosts;
    const bool is_leaf = leaf < plan.leaves;
    sketch.box(at, width, {fabric.nodes[node].name},
               is_leaf ? Sketch::Shape::square : Sketch::Shape::heavy);
    if (is_leaf) {
      const Point below{at.x, at.y + hosts_drop};
      sketch.wire({at, below}, Sketch::Stroke::thick);
      sketch.box(below, width, hosts_label(plan, fabric, leaf), Sketch::Shape::round);
    }
    std::map<int, int> cables_up;
    for (const auto& port : fabric.nodes[node].ports) {
      if (port.peer.node > node && places.contains(port.peer.node)) ++cables_up[port.peer.node];
    }
    for (const auto& [parent, cables] : cables_up) {
      const auto above = places.at(parent);
      sketch.wire({{at.x, at.y - half}, {above.x, above.y + half}},
                  cables > 1 ? Sketch::Stroke::thick : Sketch::Stroke::solid);
    }
  }
  return sketch;
}

}  // namespace cw::generate
