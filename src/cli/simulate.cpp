#include "sched/simulate.h"

#include <nlohmann/json.hpp>

#include "cli/jobs_file.h"
#include "cli/workload_input.h"
#include "sched/easy.h"
#include "sched/report/figures.h"

namespace cw::cli {

Result<Exit> run_simulate(const Arguments& arguments) {
  const auto& options = arguments.simulate;
  const bool easy = !options.policy.empty();
  const auto design = easy ? deliver::Design{} : load_cluster(arguments.spec, arguments);
  CW_TRY(design);
  const auto trace = easy ? load_easy_workload(arguments.workload, options.processors)
                          : load_workload(arguments.workload, *design->cluster);
  CW_TRY(trace);
  const auto& workload = trace->workload;
  const auto schedule = easy ? sched::simulate_easy(workload, workload.processors)
                             : sched::simulate(*design->cluster, workload);
  if (!options.jobs_file.empty()) CW_TRY(write_jobs_file(options.jobs_file, *trace, schedule));
  for (const auto& note : schedule.notes) say("note: " + note);
  std::map<int, int> losses;
  for (const auto& loss : schedule.losses) ++losses[loss.reason];
  for (const auto& [reason, count] : losses)
    warn(fmt::format("{} did not run: {}", count, schedule.reasons[reason]));

  std::vector<double> waits;
  std::vector<double> slowdowns;
  for (const auto& fate : fates_of(workload, schedule)) {
    if (!fate.started()) continue;
    waits.push_back(static_cast<double>(fate.wait));
    slowdowns.push_back(fate.bounded_slowdown());
  }
  if (options.jobs_file != "-") {
    print_json({{"jobs", waits.size()},
                {"mean_wait_s", sched::spread_of(waits).mean},
                {"mean_bounded_slowdown", sched::spread_of(slowdowns).mean}});
  }
  return Exit::well;
}

}  // namespace cw::cli
