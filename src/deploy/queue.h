#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cw::deploy {

/// A job in Slurm's queue.
struct Job {
  std::string id;
  bool waits = false;  ///< Otherwise it holds its `hosts`.
  std::string user;
  std::string account;
  std::string partition;  ///< One that waits may have several, with commas between.
  std::string qos;
  std::vector<std::string> hosts;
  std::string reason;
  std::vector<std::string> arguments;  ///< For sbatch, as far as squeue shows them.

  /// As it was asked for, or as a default gave it. Zero if squeue does not tell.
  std::int64_t memory_mib = 0;
  bool memory_is_per_cpu = false;  ///< Otherwise it is for each node.
};

/// The command whose output `read_queue` reads.
std::vector<std::string> queue_query();
std::vector<Job> read_queue(std::string_view output);

/// The ids of those that hold any of `hosts`.
std::vector<std::string> jobs_on(const std::vector<Job>& jobs,
                                 const std::vector<std::string>& hosts);

}  // namespace cw::deploy
