#pragma once

#include <vector>

#include "sched/goal.h"

namespace cw::sched::tune {

/// How far a figure is on the wrong side of its goal, on a scale that all goals share: 0 at the
/// bound, 0.69 for twice the wait, and negative with room to spare.
double strain(const Goal& goal, double figure);

/// Lower is better. Meeting a goal counts most, then coming near one, then room to spare. A goal
/// that selects nothing counts for nothing.
double score(const std::vector<Goal>& goals, const std::vector<Judgement>& judgements);

}  // namespace cw::sched::tune
