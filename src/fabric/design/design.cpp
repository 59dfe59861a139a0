#include "fabric/design/design.h"

#include "fabric/design/fat_tree.h"
#include "fabric/design/kns.h"
#include "fabric/design/spelling.h"
#include "text/prose.h"

namespace cw::fabric {

std::optional<Obstacle> obstacle_to(const Design& design) {
  return std::visit(
      [](const auto& shape) -> std::optional<Obstacle> {
        const auto planned = plan(shape);
        if (planned) return std::nullopt;
        for (const auto& neighbour : neighbours(shape)) {
          if (plan(neighbour)) return Obstacle{planned.error().message, neighbour};
        }
        return Obstacle{planned.error().message, std::nullopt};
      },
      design);
}

Result<Fabric> build(const Design& design) {
  if (const auto obstacle = obstacle_to(design)) {
    const auto& nearest = obstacle->nearest;
    return failure("{} cannot be built: {}{}", spell(design), obstacle->reason,
                   nearest ? "; the nearest that can is " + spell(*nearest) : "");
  }
  return std::visit([](const auto& shape) { return assemble(plan(shape).value()); }, design);
}

std::string describe(const std::vector<Tier>& tiers) {
  std::vector<std::string> counts;
  counts.reserve(tiers.size());
  for (const auto& [role, switches, ports_used] : tiers) {
    const auto plural = role == "leaf" ? "leaves" : role + (role.ends_with("ch") ? "es" : "s");
    counts.push_back(text::grouped(switches) + " " + (switches == 1 ? role : plural));
  }
  return text::series(counts);
}

int Figures::switches() const {
  int all = 0;
  for (const auto& tier : tiers) all += tier.switches;
  return all;
}

Figures figures_of(const Design& design) {
  return std::visit([](const auto& shape) { return figures_of(plan(shape).value()); }, design);
}

std::vector<std::string> parts_around(const Design& design, int host) {
  return std::visit([&](const auto& shape) { return parts_around(plan(shape).value(), host); },
                    design);
}

}  // namespace cw::fabric
