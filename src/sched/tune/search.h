#pragma once

#include <vector>

#include "sched/tune/study.h"

namespace cw::sched::tune {

/// A policy, played on the jobs that the search sees.
struct Trial {
  Policy policy;
  std::vector<double> figures;  ///< By goal.
  double cost = 0;              ///< Its score, and a little for each change.

  bool operator==(const Trial&) const = default;
};

struct Findings {
  std::vector<Trial> trials;  ///< Cheapest first. The present policy is one; none loses more jobs.
  int tried = 0;              ///< Policies that were simulated, apart from the present one.
};

/// So many policies that a search takes about as long whatever the size of the trace.
int default_budget(const Study& study);

/// Tries at most `budget` policies. The result depends on the study and the seed alone.
Findings search(const Study& study, int budget, std::uint64_t seed);

/// The findings of several searches as one.
Findings joined(const std::vector<Findings>& parts);

}  // namespace cw::sched::tune
