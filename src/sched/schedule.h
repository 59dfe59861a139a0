#pragma once

#include <string>
#include <vector>

#include "sched/workload.h"

namespace cw::sched {

/// One run of a job. A job that is requeued has several.
struct Run {
  enum class End : std::uint8_t { completed, timed_out, requeued, cancelled };

  int job = 0;         ///< In the workload.
  int partition = 0;   ///< In `Schedule::partitions`.
  Seconds queued = 0;  ///< When the job became eligible, or was requeued.
  Seconds start = 0;
  Seconds end = 0;
  int nodes = 0;
  int cpus = 0;
  int gpus = 0;
  End how = End::completed;
  bool backfilled = false;
};

/// What a simulated scheduler did with a workload.
struct Schedule {
  static constexpr int none = -1;

  struct Capacity {
    std::string name;
    std::int64_t cpus = 0;
    std::int64_t gpus = 0;
    std::vector<int> overlaps;  ///< The partitions that share a node with it, itself included.
  };

  /// From then on this job, or none, is first in the partition's queue and waits for resources.
  struct Block {
    Seconds from = 0;
    int partition = 0;
    int job = none;
  };

  /// From then on the job is held by a limit, or by none.
  struct Hold {
    Seconds from = 0;
    int job = 0;
    int reason = none;
  };

  /// A job that was refused, or that would wait for ever.
  struct Loss {
    int job = 0;
    int reason = 0;
  };

  /// The nodes of a run, and what it holds on each.
  struct Booking {
    int run = 0;
    int node = 0;
    std::int64_t cpus = 0;
    std::int64_t memory_mib = 0;
    std::int64_t gpus = 0;
  };

  Capacity cluster;
  std::vector<Capacity> partitions;
  std::vector<Owner> owners;  ///< With their defaults filled in.
  std::vector<int> owner_of;  ///< By job.
  std::vector<std::string> reasons;

  // Each job has a run or a loss.
  std::vector<Run> runs;  ///< By start.
  std::vector<Loss> losses;
  std::vector<Block> blocks;      ///< By time.
  std::vector<Hold> holds;        ///< By time.
  std::vector<Booking> bookings;  ///< Only if asked for.

  /// Sentences on what the model assumed or left out.
  std::vector<std::string> notes;
};

}  // namespace cw::sched
