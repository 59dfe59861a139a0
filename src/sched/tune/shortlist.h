#pragma once

#include "sched/tune/search.h"

namespace cw::sched::tune {

/// The best few trials, best first: by cost; or, for a goal's index, with more weight on that goal.
/// A part of a trace is often easier than the whole, so room to spare on one goal is worth seeking.
std::vector<const Trial*> leaders(const std::vector<Goal>& goals, const std::vector<Trial>& trials,
                                  std::size_t count, std::optional<std::size_t> goal);

/// Every further test would be a further chance to pass by luck.
inline constexpr std::size_t most_finalists = 6;

/// The few policies that are worth a test on the jobs held back, best first.
std::vector<Policy> finalists(const Study& study, const std::vector<Trial>& trials);

/// A few of the trials that no other beats on every goal: the best for each goal, and the
/// cheapest. They come in the order of the first goal.
std::vector<Trial> trade_offs(const std::vector<Goal>& goals, const Findings& findings);

}  // namespace cw::sched::tune
