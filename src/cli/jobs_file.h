#pragma once

#include <string>

#include "diag/result.h"
#include "sched/schedule.h"
#include "sched/trace/trace.h"

namespace cw::cli {

/// Writes the TSV of `simulate --jobs`: a row for each run, in the order of the jobs. The file "-"
/// is standard output.
Result<> write_jobs_file(const std::string& file, const sched::Trace& trace,
                         const sched::Schedule& schedule);

}  // namespace cw::cli
