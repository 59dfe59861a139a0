#pragma once

#include <vector>

#include "sched/slurm/intake.h"

namespace cw::sched {

/// A job that waits in one partition.
struct Entry {
  std::uint64_t rank = 0;  ///< Its precedence and then its priority. The highest goes first.
  int turn = 0;            ///< Among equals, the lowest.
  int job = 0;
  Seconds since = 0;
  const Option* option = nullptr;

  [[nodiscard]] Count priority() const { return static_cast<std::uint32_t>(rank); }
  [[nodiscard]] const Shape& shape() const { return *option->shape; }
  [[nodiscard]] const Standing& standing() const { return *option->standing; }
};

/// The jobs that wait, in the order in which both schedulers try them.
class WaitingList {
 public:
  WaitingList(const PriorityRules& rules, Shares& shares, std::size_t jobs, std::size_t partitions);

  /// Whether the order can change as time passes.
  [[nodiscard]] bool drifts() const {
    return rules_->weighted && rules_->age + rules_->fair_share > 0;
  }
  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] bool has(int job) const { return waits_[job] != 0; }
  [[nodiscard]] int in_partition(int partition) const { return counts_[partition]; }

  /// It ages from `since`.
  void add(int job, const Profile& profile, Seconds since);

  /// With the priorities of the last period. They stay in place until `sweep`.
  const std::vector<Entry>& entries();

  void strike(int job, const Profile& profile);
  /// Removes those that were struck.
  void sweep();

 private:
  void weigh(Entry& entry);

  const PriorityRules* rules_;
  Shares* shares_;
  std::vector<Entry> entries_;
  std::vector<std::uint8_t> waits_;  ///< By job.
  std::vector<int> counts_;          ///< By partition.
  std::size_t struck_ = 0;
  int turns_ = 0;
  Seconds weighed_for_ = 0;
};

}  // namespace cw::sched
