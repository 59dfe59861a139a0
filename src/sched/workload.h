#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cw::sched {

using Seconds = std::int64_t;

/// Who submitted. An empty account or QOS is the user's default.
struct Owner {
  std::string user;
  std::string account;
  std::string qos;

  auto operator<=>(const Owner&) const = default;
};

/// What a job asked for, but for its time. Jobs that asked alike share one.
struct Ask {
  std::vector<std::string> arguments;  ///< Options of sbatch; never --array.
  std::int64_t processors = 0;         ///< For a policy that knows nothing else.

  auto operator<=>(const Ask&) const = default;
};

struct Job {
  std::string id;
  Seconds submit = 0;
  Seconds eligible = 0;  ///< When it may first start. Its wait is counted from here.
  Seconds runtime = 0;   ///< What it takes if nothing stops it.
  Seconds limit = 0;     ///< What it asked for; 0 for the default, or `no_limit`.
  int ask = 0;
  int owner = 0;
  int array = -1;  ///< The same for the tasks of one array.

  /// Its first start on the real cluster. No simulator reads it.
  std::optional<Seconds> recorded_start;

  static constexpr Seconds no_limit = -1;
};

/// Times count from `origin`.
struct Workload {
  std::vector<Job> jobs;  ///< In the order of submission, and then of job number.
  std::vector<Ask> asks;
  std::vector<Owner> owners;
  std::optional<Seconds> origin;  ///< Since 1970, in the trace's own time zone, if it has dates.
  std::int64_t processors = 0;    ///< Of the machine, if the trace says.
};

}  // namespace cw::sched
