#pragma once

#include <map>
#include <string>
#include <vector>

#include "sched/workload.h"
#include "slurm/request/controller.h"

namespace cw::sched {

using slurm::Count;

/// What backfill takes a job without a time limit to last.
inline constexpr Seconds a_year = Seconds{365} * 24 * 3600;

/// For a cap, 0 is none.
struct MainRules {
  Seconds interval = 0;      ///< Between full passes.
  Seconds submit_delay = 0;  ///< The least between passes that submissions ask for.
  Count depth = 0;           ///< Of a short pass.
  Count partition_depth = 0;
  Count most_starts = 0;
  bool defers = false;
  bool limits_block = false;
};

/// For a cap, 0 is none.
struct BackfillRules {
  bool enabled = false;
  Seconds interval = 0;
  Seconds window = 0;
  Seconds resolution = 0;
  Seconds batch_growth = 0;  ///< 0 if batches double.
  bool rounds_ends_up = false;
  Count depth = 0;
  Count slices = 0;
  Count per_user = 0;
  Count per_association = 0;
  Count per_partition = 0;
  Count per_user_and_partition = 0;
  Count most_starts = 0;
  Count array_reservations = 0;
  Count partition_reservations = 0;

  // A job below either holds no nodes against others, in either scheduler.
  Seconds least_age = 0;
  Count least_priority = 0;
};

struct PriorityRules {
  bool weighted = false;  ///< Otherwise jobs go in the order of submission.
  double age = 0;
  double fair_share = 0;
  double size = 0;
  double partition = 0;
  double qos = 0;
  double association = 0;
  std::map<std::string, double> resources;
  Seconds max_age = 0;
  Seconds period = 0;
  Seconds half_life = 0;  ///< 0 for no decay.
  bool favours_small = false;
  bool fair_tree = true;
  double dampening = 1;
};

struct PreemptionRules {
  enum class By : std::uint8_t { nothing, partition, qos };

  By by = By::nothing;
  bool youngest_first = false;
  bool strict_order = false;
  Count reorderings = 0;
  Seconds patience = 0;  ///< How long a job waits for its victims before it picks others.
  Seconds requeue_delay = 0;
  bool may_requeue = true;
};

/// The settings that steer the scheduler, with the defaults of the cluster's release of Slurm.
struct Policy {
  explicit Policy(const slurm::Controller& controller);

  MainRules main;
  BackfillRules backfill;
  PriorityRules priority;
  PreemptionRules preemption;
  Seconds overtime = 0;  ///< Past its limit, before a job is stopped.
  Seconds kill_wait = 0;
};

/// A number or a time among some settings, or `otherwise` if it is absent or cannot be read.
Count count_in(const Settings& settings, std::string_view key, Count otherwise);
Seconds time_in(const Settings& settings, std::string_view key, Seconds otherwise);

/// The settings that bear on scheduling and that the model leaves out, a sentence for each.
std::vector<std::string> unmodelled_settings(const slurm::Controller& controller);

}  // namespace cw::sched
