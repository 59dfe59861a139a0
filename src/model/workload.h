#pragma once

#include <string>
#include <vector>

#include "units/duration.h"

namespace cw {

/// A kind of job that the site expects.
struct JobClass {
  std::string name;
  std::string request;  ///< sbatch's arguments.
  Duration shortest;
  Duration longest;
  double share = 1;  ///< Of the CPU time that is offered, against the other classes' shares.
  std::vector<std::string> users;
};

/// The work of a site that has no history, and what any site wants of its queue.
struct ExpectedWork {
  double load = 0;  ///< The CPU time that is offered, as a fraction of the cluster's.
  std::vector<JobClass> classes;
  std::vector<std::string> goals;
};

}  // namespace cw
