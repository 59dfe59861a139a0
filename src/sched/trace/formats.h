#pragma once

#include "sched/trace/trace.h"

namespace cw::sched::trace {

/// The Standard Workload Format of the Parallel Workloads Archive.
bool is_swf_row(std::string_view line);
Result<Trace> read_swf(std::string_view text, const TraceOptions& options);

/// The input of the Slurm simulator of the University at Buffalo.
bool is_event(std::string_view line);
Result<Trace> read_events(std::string_view text, const TraceOptions& options);

Result<Trace> read_sacct(std::string_view text, const TraceOptions& options);

}  // namespace cw::sched::trace
