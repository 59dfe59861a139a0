#pragma once

#include "sched/schedule.h"

namespace cw::sched::testing {

struct Played {
  Workload workload;
  Schedule schedule;
};

/// Partitions "main" and "spare" share 100 CPUs, and "gpu" has 20 others and 4 GPUs.
///
///   job  user   CPUs  eligible  runs
///   1    ann    60    0         0-1000
///   2    bob    100   100       1000-2000, first in main's queue until then
///   3    ann    16    200       2030-2130, held until 500 and then behind job 2
///   4    cat    10    300       300-900 by backfill in spare, and requeued; then 2000-2700
///   5    cat    20    400       400-405, with 4 GPUs
///   6    bob          500       refused
inline Played small_day() {
  constexpr int none = Schedule::none;
  Played day;
  day.workload.asks = {{}};
  day.workload.owners = {
      {"ann", "physics", "normal"}, {"bob", "physics", "long"}, {"cat", "art", "normal"}};
  day.schedule.owners = day.workload.owners;
  day.schedule.owner_of = {0, 1, 0, 2, 2, 1};
  for (Seconds time = 0; const int owner : day.schedule.owner_of) {
    day.workload.jobs.push_back(
        {.id = std::to_string((time / 100) + 1), .submit = time, .eligible = time, .owner = owner});
    time += 100;
  }
  day.schedule.cluster = {"day", 120, 4};
  day.schedule.partitions = {
      {"main", 100, 0, {0, 1}}, {"spare", 100, 0, {0, 1}}, {"gpu", 20, 4, {2}}};
  day.schedule.reasons = {"ann's CPUs", "too large"};
  day.schedule.runs = {
      {0, 0, 0, 0, 1000, 1, 60},       {3, 1, 300, 300, 900, 1, 10, 0, Run::End::requeued, true},
      {4, 2, 400, 400, 405, 1, 20, 4}, {1, 0, 100, 1000, 2000, 1, 100},
      {3, 1, 900, 2000, 2700, 1, 10},  {2, 0, 200, 2030, 2130, 1, 16}};
  day.schedule.blocks = {{100, 0, 1}, {1000, 0, 2}, {2000, 0, none}};
  day.schedule.holds = {{200, 2, 0}, {500, 2, none}};
  day.schedule.losses = {{5, 1}};
  return day;
}

}  // namespace cw::sched::testing
