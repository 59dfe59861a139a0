#pragma once

#include <optional>
#include <string_view>

#include "sched/workload.h"

/// The cells of a trace, as sacct prints them and as a spreadsheet saves them again.
namespace cw::sched::trace {

/// Empty, or a word such as "Unknown", "None" or "N/A".
bool is_missing(std::string_view cell);

/// "1152", "1,152", "1152.0", "1.50K".
std::optional<std::int64_t> read_count(std::string_view cell);

/// "4000M", "62.50G", "1T". Without a unit it is in MiB.
std::optional<std::int64_t> read_mib(std::string_view cell);

/// "1-02:03:04", "02:03:04", "03:04" for minutes and seconds, or a count of `unit` seconds.
std::optional<Seconds> read_span(std::string_view cell, Seconds unit);

/// As `Job::limit`: a time in any form that sbatch takes, "UNLIMITED" or "Partition_Limit".
std::optional<Seconds> read_limit(std::string_view cell);

/// "123", "123_4", "123_[5-9%2]", "123+1", "123.batch".
struct JobId {
  enum class Kind : std::uint8_t { plain, task, waiting_tasks, component, step };

  std::int64_t number = 0;
  std::int64_t part = 0;  ///< The task or the component.
  Kind kind = Kind::plain;
};

std::optional<JobId> read_job_id(std::string_view cell);

enum class State : std::uint8_t {
  unstated,
  pending,
  running,
  ended,
  timed_out,
  cancelled,
  interrupted,  ///< Another run may follow.
  resized
};

/// "COMPLETED", "CANCELLED by 1001", "CANCELLED+", "CD". Nothing if it is none of Slurm's.
std::optional<State> read_state(std::string_view cell);

}  // namespace cw::sched::trace
