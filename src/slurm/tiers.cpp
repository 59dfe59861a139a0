#include "slurm/tiers.h"

#include <unordered_set>

namespace cw::slurm {
namespace {

/// tier[upper] >= tier[lower] + gap.
struct Constraint {
  std::size_t upper;
  std::size_t lower;
  int gap;
};

/// The lowest tiers that meet the constraints, by Bellman-Ford; empty if there are none.
std::vector<int> solve(const std::vector<Partition>& partitions,
                       const std::vector<Constraint>& constraints) {
  std::vector<int> tier;
  tier.reserve(partitions.size());
  for (const auto& partition : partitions) tier.push_back(partition.tier.value_or(1));
  for (std::size_t pass = 0; pass <= partitions.size(); ++pass) {
    bool raised = false;
    for (const auto& [upper, lower, gap] : constraints) {
      if (tier[upper] < tier[lower] + gap) {
        tier[upper] = tier[lower] + gap;
        raised = true;
      }
    }
    if (!raised) return tier;
  }
  return {};
}

}  // namespace

bool suspends_jobs(const Cluster& cluster) {
  return std::ranges::any_of(cluster.partitions, [](const Partition& partition) {
    return !partition.preempted_by.empty() && partition.when_preempted == PreemptMode::suspend;
  });
}

Tiers derive_tiers(const Inventory& inventory) {
  const auto& partitions = inventory.cluster().partitions;
  if (!any_preempted(partitions)) return {};

  std::vector<Constraint> asked;
  std::vector<Constraint> spared;  // A neighbour that a victim does not name must not be above it.
  for (std::size_t victim = 0; victim < partitions.size(); ++victim) {
    const auto& list = partitions[victim].preempted_by;
    const std::unordered_set<std::string_view> named(list.begin(), list.end());
    for (std::size_t other = 0; other < partitions.size() && !named.empty(); ++other) {
      if (named.contains(partitions[other].name)) {
        asked.push_back({other, victim, 1});
      } else if (other != victim && inventory.overlap(partitions[victim], partitions[other])) {
        spared.push_back({victim, other, 0});
      }
    }
  }

  auto both = asked;
  both.insert(both.end(), spared.begin(), spared.end());
  if (auto exact = solve(partitions, both); !exact.empty()) return {.tier = std::move(exact)};

  Tiers tiers{.tier = solve(partitions, asked)};
  for (const auto& [victim, other, gap] : spared) {
    if (!tiers.tier.empty() && tiers.tier[other] > tiers.tier[victim]) {
      tiers.unasked.push_back({&partitions[other], &partitions[victim]});
    }
  }
  return tiers;
}

}  // namespace cw::slurm
