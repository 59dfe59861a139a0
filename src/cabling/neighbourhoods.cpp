#include "cabling/neighbourhoods.h"

namespace cw::cabling {

std::optional<Wiring> compute_fabric(const Cluster& cluster) {
  for (auto& wiring : fabrics_of(cluster)) {
    if (std::ranges::any_of(wiring.hosts, &Attachment::computes) && !obstacle_to(wiring.design))
      return std::move(wiring);
  }
  return std::nullopt;
}

std::vector<Neighbourhood> neighbourhoods(const Cluster& cluster) {
  const auto wiring = compute_fabric(cluster);
  if (!wiring) return {};
  std::vector<std::vector<Neighbourhood>> levels(parts_around(wiring->design, 0).size());
  int place = 0;
  for (const auto& host : wiring->hosts) {
    if (!host.computes) break;
    // Hosts come in order, so each is in the last neighbourhood of a level or opens the next.
    const auto names = parts_around(wiring->design, place);
    for (auto level = names.size(); level-- > 0;) {
      if (!levels[level].empty() && levels[level].back().name == names[level]) continue;
      levels[level].push_back({names[level]});
      if (level + 1 < levels.size()) levels[level + 1].back().parts.push_back(names[level]);
    }
    levels[0].back().nodes.push_back(host.host);
    place += host.adapters;
  }
  std::vector<Neighbourhood> all;
  for (auto& level : levels) std::ranges::move(level, std::back_inserter(all));
  return all;
}

}  // namespace cw::cabling
