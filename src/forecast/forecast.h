#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compute/workers.h"
#include "sched/goal.h"
#include "sched/report/summary.h"
#include "sched/report/wait.h"
#include "sched/trace/trace.h"

/// What a workload would meet on one cluster or two, and the ways to show it.
namespace cw::forecast {

/// What a workload is played on.
struct Subject {
  std::string name;
  const Cluster* cluster = nullptr;  ///< Null for EASY, on the workload's processors.
  int errors = 0;                    ///< In its file.
  std::vector<sched::Goal> goals;
};

/// One playing of the workload.
struct Trial {
  sched::Summary summary;
  std::vector<sched::Judgement> judgements;  ///< By goal.
};

struct Side : Subject {
  std::vector<Trial> trials;  ///< The unperturbed one, and then each repeat.

  // Of the unperturbed trial.
  sched::Schedule schedule;
  std::vector<sched::Starved> starved;
  std::optional<sched::WaitStory> why;

  [[nodiscard]] const sched::Summary& summary() const { return trials.front().summary; }
};

struct Forecast {
  const sched::Trace& trace;
  std::vector<Side> sides;

  [[nodiscard]] std::int64_t repeats() const { return std::ssize(sides.front().trials) - 1; }
};

struct Options {
  int repeats = 0;
  std::optional<int> why;  ///< A job whose wait is to be told.
  Workers workers;
  bool keep_bookings = false;  ///< In each side's schedule.
};

/// The forecast refers to the trace and to the subjects' clusters, of which there is at least one.
Forecast predict(const sched::Trace& trace, const std::vector<Subject>& subjects,
                 const Options& options = {});

}  // namespace cw::forecast
