#pragma once

#include "sched/trace/draft.h"
#include "sched/trace/values.h"

namespace cw::sched::trace {

/// A row of sacct that is not a step: one run of a job, or its wait for one. Times count from 1970.
struct Record {
  static constexpr Seconds unknown = -1;

  std::string_view id;
  JobId parsed_id;
  Seconds submit = 0;
  Seconds eligible = 0;
  Seconds start = unknown;
  Seconds runtime = unknown;
  Seconds limit = 0;
  int line = 0;
  int cluster = 0;
  int user = 0;
  int owner = 0;
  int ask = 0;
  State state = State::unstated;
  bool id_is_cut = false;

  [[nodiscard]] bool ran() const { return runtime != unknown; }
};

/// Makes one job of each job's records: it was submitted and started as the first says, and takes
/// as long as its last run.
void add_jobs(std::vector<Record> records, Draft& draft);

}  // namespace cw::sched::trace
