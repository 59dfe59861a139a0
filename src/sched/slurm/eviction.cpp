// Which running jobs give way to one that may preempt them.
#include <ranges>

#include "sched/slurm/state.h"

namespace cw::sched {
namespace {

class Evictor {
 public:
  Evictor(State& state, const Entry& entry, const NodeMask& allowed)
      : state_(state), entry_(entry), allowed_(allowed) {
    for (const auto& [end, slot] : state.by_planned_end) {
      const auto& tenant = state.tenants[slot];
      const auto is_in_the_way = [&](const Berth& berth) {
        return allowed.has(berth.node) && entry.shape().usable().has(berth.node);
      };
      if (state.is_prey(tenant, entry.standing()) &&
          std::ranges::any_of(tenant.berths, is_in_the_way))
        prey_.push_back(slot);
    }
    std::ranges::sort(prey_, {}, [&](int slot) {
      const auto& tenant = state.tenants[slot];
      const auto& run = state.schedule.runs[tenant.run];
      return state.policy.preemption.youngest_first
                 ? std::tuple(-run.start, 0, run.job)
                 : std::tuple(tenant.option->standing->dearness, run.nodes, run.job);
    });
  }

  /// Slurm removes them in order until the job fits. It then puts those that mattered most first,
  /// and tries again to do with fewer.
  std::optional<Eviction> plan() {
    if (prey_.empty() || !without(prey_.size())) return std::nullopt;
    const auto& rules = state_.policy.preemption;
    for (Count pass = 0;; ++pass) {
      const auto counts = std::views::iota(std::size_t{1}, prey_.size());
      const auto needed =
          *std::ranges::partition_point(counts, [&](std::size_t count) { return !without(count); });
      auto allocation = without(needed);
      if (!allocation) return std::nullopt;
      NodeMask chosen(state_.nodes.size());
      for (const auto& berth : allocation->berths) chosen.add(berth.node);
      const auto overlap = [&](int slot) {
        return std::ranges::count_if(state_.tenants[slot].berths,
                                     [&](const Berth& berth) { return chosen.has(berth.node); });
      };
      const auto gone = std::span(prey_).first(needed);
      if (pass > rules.reorderings || pass + 1 >= std::ssize(prey_)) {
        Eviction eviction{std::move(*allocation)};
        std::ranges::copy_if(gone, std::back_inserter(eviction.victims), overlap);
        return eviction;
      }
      std::rotate(gone.begin(), gone.end() - 1, gone.end());
      if (!rules.strict_order) std::ranges::stable_sort(gone.subspan(1), std::greater(), overlap);
    }
  }

 private:
  std::optional<Allocation> without(std::size_t count) {
    free_ = state_.nodes.free();
    for (const int slot : std::span(prey_).first(count)) {
      for (const auto& berth : state_.tenants[slot].berths) free_[berth.node] += berth.room;
    }
    return state_.intake.allocator.allocate(entry_.shape(), allowed_, free_);
  }

  State& state_;
  const Entry& entry_;
  const NodeMask& allowed_;
  std::vector<int> prey_;
  std::vector<Room> free_;
};

}  // namespace

std::optional<Eviction> plan_eviction(State& state, const Entry& entry, const NodeMask& allowed) {
  return Evictor(state, entry, allowed).plan();
}

}  // namespace cw::sched
