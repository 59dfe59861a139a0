#include "cli/jobs_file.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "report/csv.h"
#include "sched/report/figures.h"

namespace cw::cli {

using report::tsv_cell;

Result<> write_jobs(const sched::Trace& trace, const sched::Schedule& schedule,
                    const std::function<Result<>(std::string_view)>& write) {
  constexpr std::size_t piece = 64 << 10;
  const auto& workload = trace.workload;
  // SWF and event files count seconds themselves, whatever date their headers give.
  const auto clock = trace.format == "sacct" ? workload.origin.value_or(0) : 0;

  std::vector<std::string> partitions;
  partitions.reserve(schedule.partitions.size());
  for (const auto& partition : schedule.partitions) partitions.push_back(tsv_cell(partition.name));
  std::vector<std::string> owners;
  owners.reserve(schedule.owners.size());
  for (const auto& [user, account, qos] : schedule.owners)
    owners.push_back(fmt::format("{}\t{}\t{}", tsv_cell(user), tsv_cell(account), tsv_cell(qos)));
  std::vector<int> order(schedule.runs.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int run) { return schedule.runs[run].job; });

  CW_TRY(
      write("job_id\tsubmit\tstart\tend\tpartition\tuser\taccount\tqos\tnodes\tcpus\tgpus\t"
            "outcome\tbackfilled\tfirst_submit\trecorded_start\n"));
  fmt::memory_buffer rows;
  for (const int index : order) {
    const auto& run = schedule.runs[index];
    const auto& job = workload.jobs[run.job];
    fmt::format_to(fmt::appender(rows), "{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{:d}\t{}\t{}\n",
                   tsv_cell(job.id), clock + run.queued, clock + run.start, clock + run.end,
                   partitions[run.partition], owners[schedule.owner_of[run.job]], run.nodes,
                   run.cpus, run.gpus, name_of(run.how), run.backfilled, clock + job.submit,
                   job.recorded_start ? std::to_string(clock + *job.recorded_start) : "-");
    if (rows.size() < piece) continue;
    CW_TRY(write({rows.data(), rows.size()}));
    rows.clear();
  }
  return write({rows.data(), rows.size()});
}

}  // namespace cw::cli
