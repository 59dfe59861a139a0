#pragma once

#include <map>
#include <stdexcept>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "diag/limits/records.h"
#include "os/gzip.h"
#include "sched/trace/trace.h"
#include "text/text.h"

namespace cw::sched {

using Texts = std::vector<std::string>;

inline const std::string real_traces = "../shared/data/traces/";

/// A trace that must be readable, and whose rows must all be accounted for.
inline Trace trace_from(std::string_view text, const TraceOptions& options = {}) {
  auto trace = read_trace(text, options);
  if (!trace) throw std::invalid_argument(trace.error().message);
  auto rows = std::ssize(trace->workload.jobs);
  for (const auto& each : trace->remarks) {
    if (each.kind == Remark::Kind::dropped || each.kind == Remark::Kind::merged) rows += each.count;
  }
  EXPECT_EQ(rows, trace->rows);
  return std::move(*trace);
}

inline Trace real_trace(const std::string& name, const TraceOptions& options = {}) {
  return trace_from(os::read_unpacked(real_traces + name, limits::trace_bytes).value(), options);
}

inline std::string error_of(std::string_view text, const TraceOptions& options = {}) {
  const auto trace = read_trace(text, options);
  return trace ? "no error" : trace.error().message;
}

inline std::string request_of(const Workload& workload, const Job& job) {
  return text::join(workload.asks[job.ask].arguments, " ");
}

/// "ID: SUBMIT ELIGIBLE START, RUNTIME of LIMIT, USER/ACCOUNT/QOS ARGUMENTS" for each job.
inline Texts jobs_of(const Trace& trace) {
  Texts lines;
  for (const auto& job : trace.workload.jobs) {
    const auto& [user, account, qos] = trace.workload.owners[job.owner];
    lines.push_back(fmt::format("{}: {} {} {}, {} of {}, {}/{}/{} {}", job.id, job.submit,
                                job.eligible, job.recorded_start.value_or(-1), job.runtime,
                                job.limit, user, account, qos, request_of(trace.workload, job)));
  }
  return lines;
}

/// "dropped 2 from 5: WHY" for each remark on some rows.
inline Texts remarks_of(const Trace& trace) {
  Texts lines;
  for (const auto& [kind, count, why, line] : trace.remarks) {
    if (count > 0)
      lines.push_back(fmt::format("{} {} from {}: {}", name_of(kind), count, line, why));
  }
  return lines;
}

}  // namespace cw::sched
