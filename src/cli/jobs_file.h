#pragma once

#include <functional>
#include <string_view>

#include "diag/result.h"
#include "sched/schedule.h"
#include "sched/trace/trace.h"

namespace cw::cli {

/// Writes the TSV of `simulate --jobs`: a row for each run, in the order of the jobs.
Result<> write_jobs(const sched::Trace& trace, const sched::Schedule& schedule,
                    const std::function<Result<>(std::string_view)>& write);

}  // namespace cw::cli
