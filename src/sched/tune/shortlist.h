#pragma once

#include "sched/tune/search.h"

namespace cw::sched::tune {

/// The few policies that are worth a test on the jobs held back, best first. Every further one
/// would be a further chance to pass by luck.
std::vector<Policy> finalists(const Space& space, const Findings& findings);

/// A few of the trials that no other beats on every goal: the best for each goal, and the
/// cheapest. They come in the order of the first goal.
std::vector<Trial> trade_offs(const std::vector<Goal>& goals, const Findings& findings);

}  // namespace cw::sched::tune
