#pragma once

#include <functional>
#include <string>
#include <vector>

#include "compute/workers.h"
#include "diag/result.h"
#include "sched/goal.h"
#include "sched/tune/space.h"

namespace cw::sched::tune {

/// What the site asks.
struct Question {
  Cluster cluster;
  std::string source;  ///< The text of its file.
  Workload workload;
  std::vector<Goal> goals;
  std::vector<std::string> kept;  ///< Knobs to leave alone, by a part of their names.

  /// Whether a tuned cluster may be proposed at all. Several threads call it at once.
  std::function<bool(const Cluster&)> is_acceptable = [](const Cluster&) { return true; };
  std::function<void(const std::string&)> progress = [](const std::string&) {};
  Workers workers;
};

/// A question made ready for the search.
struct Study : Question {
  Space space;

  /// The jobs that run under the present policy. The rest would hide what a policy can change.
  Workload playable;

  /// The first two thirds of `playable`. The search sees no other job.
  Workload seen;

  std::vector<std::string> notes;  ///< Of the simulator, and on what cannot be tuned.
};

/// Fails if there are too few jobs to hold some back, if no goal selects anything, or if `kept`
/// names no knob.
Result<Study> prepare(Question question);

}  // namespace cw::sched::tune
