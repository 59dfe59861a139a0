#pragma once

#include <vector>

#include "model/inventory.h"

namespace cw::slurm {

/// Slurm has no "A preempts B". It has a tier for each partition, and a job preempts those of every
/// lower tier on its nodes. These are the tiers that say what the file's `preempted_by` lists say.
struct Tiers {
  struct Pair {
    const Partition* preemptor;
    const Partition* victim;
  };

  /// By partition, from its stated tier or 1. Empty if no partition is preempted, or the lists are
  /// circular.
  std::vector<int> tier;

  /// Preemption that the tiers bring although no list asks for it; empty where that can be avoided.
  std::vector<Pair> unasked;
};

Tiers derive_tiers(const Inventory& inventory);

/// Whether any partition is suspended when preempted. That takes Slurm's gang scheduler, which then
/// does all the preempting and gives no grace time.
bool suspends_jobs(const Cluster& cluster);

template <class T>
bool any_preempted(const std::vector<T>& items) {
  return std::ranges::any_of(items, [](const T& item) { return !item.preempted_by.empty(); });
}

}  // namespace cw::slurm
