#pragma once

#include "sched/slurm/plan.h"

namespace cw::sched {

/// Slurm's backfill scheduler: every job that it tests starts now, or reserves nodes that those
/// behind it may not delay.
///
/// A plan is thrown away after its cycle, and shows only in the jobs that it starts. So a cycle
/// ends once none of the jobs left could start, which is often before any is planned.
class Backfiller {
 public:
  explicit Backfiller(State& state);

  void cycle();

 private:
  struct Test {
    const Entry* entry = nullptr;
    bool reserves = true;
  };

  /// The shortest time limits with which a shape has failed in this cycle. Room only shrinks.
  struct Failures {
    std::int64_t cycle = -1;
    Seconds now = 0;
    Seconds ever = 0;
  };

  /// Counts up to a cap for each of several things.
  class Quota {
   public:
    Quota(Count most, std::size_t things) : most_(most), counts_(most > 0 ? things : 0) {}
    void clear() { std::ranges::fill(counts_, 0); }
    [[nodiscard]] bool is_spent(std::size_t thing) const {
      return most_ > 0 && counts_[thing] >= most_;
    }
    void spend(std::size_t thing) {
      if (most_ > 0) ++counts_[thing];
    }

   private:
    Count most_;
    std::vector<int> counts_;
  };

  void choose_tests();
  bool within_quotas(const Standing& standing);
  Failures& failures_of(const Option& option);
  bool could_start(const Entry& entry);
  bool visit(const Test& test);

  State* state_;
  const BackfillRules* rules_;
  Plan plan_;
  std::vector<Test> tests_;
  std::vector<Failures> failures_;  ///< By shape; the last is never kept.
  std::int64_t cycle_ = 0;
  Quota per_user_;
  Quota per_association_;
  Quota per_partition_;
  Quota per_user_and_partition_;
  Quota reservations_;
};

}  // namespace cw::sched
