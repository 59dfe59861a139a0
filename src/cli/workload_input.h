#pragma once

#include <string>

#include "cli/console.h"
#include "sched/trace/trace.h"

/// What `simulate` and `tune` share.
namespace cw::cli {

/// Where the jobs come from.
struct WorkloadArguments : Arguments {
  std::string trace;  ///< Empty for the cluster file's mix.
  std::string dates;
  int hours = 72;
  std::uint64_t seed = 1;
};

/// Gives the option --seed.
Option workload_options(Command command, WorkloadArguments& options);

Option dates_option(Command command, std::string& value);
sched::DateOrder date_order(const std::string& value);

/// A cluster file, read as `load_runnable` reads one, with --slurm-version.
Result<deliver::Design> load_cluster(const std::string& file, const Arguments& arguments);

/// The trace that --trace names; or else a workload drawn from the cluster's mix, whose format is
/// "generated". Either is described on standard error, with any rows dropped or repaired.
Result<sched::Trace> load_workload(const WorkloadArguments& arguments, const Cluster& cluster);

/// The trace that --trace names, as EASY takes it. `processors` is 0 for what the trace says.
Result<sched::Trace> load_easy_workload(const WorkloadArguments& arguments,
                                        std::int64_t processors);

}  // namespace cw::cli
