#pragma once

#include <string>
#include <vector>

#include "sched/report/figures.h"

/// Why jobs waited.
namespace cw::sched {

/// Where several hold, the first of these counts.
enum class Cause : std::uint8_t {
  held,    ///< By a limit.
  first,   ///< In a partition's queue, and waiting for resources.
  behind,  ///< A job that waits for resources, in its partition or one that shares nodes with it.
  cycle    ///< Nothing is in the way, and the scheduler has not yet come to it.
};

/// A time in which a job waited for one cause.
struct Spell {
  Period period;
  Cause cause = Cause::cycle;
  int subject = Schedule::none;  ///< The reason that it was held, or the job that it was behind.
};

/// The spells of one cause and subject, added up.
struct Delay {
  Cause cause = Cause::cycle;
  int subject = Schedule::none;
  Seconds length = 0;
};

/// What other jobs did, on nodes that the job could use, while it waited.
struct Rivals {
  struct User {
    std::string name;
    double share = 0;
  };
  struct Holder {
    int run = 0;
    double share = 0;
  };

  /// Shares are of the GPU time that was used if the job took GPUs, and otherwise of the CPU time.
  bool by_gpus = false;
  std::vector<User> users;      ///< The few with the largest shares, largest first.
  std::vector<Holder> holders;  ///< Likewise.

  std::int64_t overtakers = 0;  ///< Runs that were queued later and started sooner.
  std::int64_t backfilled = 0;  ///< Of those.
  std::vector<int> largest;     ///< A few of those.
};

/// All the waits of a job: for its first run, and after each requeue.
struct WaitStory {
  int job = 0;
  std::vector<int> runs;
  int loss = Schedule::none;  ///< The reason that it was refused, or would wait for ever.
  std::vector<Spell> spells;  ///< In order. They cover each wait exactly.
  std::vector<Delay> delays;  ///< The longest first.
  Rivals rivals;

  [[nodiscard]] Seconds total() const;
  [[nodiscard]] Seconds total(Cause cause) const;
};

WaitStory story_of(const Schedule& schedule, int job);

/// A part of a job's first wait in which a limit held it.
struct HeldSpell {
  int job = 0;
  int reason = 0;
  Period period;
};

/// Of the jobs that ran, by job and then by time.
std::vector<HeldSpell> held_spells(const Workload& workload, const Schedule& schedule,
                                   const std::vector<Fate>& fates);

struct Starved {
  WaitStory story;  ///< Up to its first start.

  /// The other jobs of its size in its partition that waited at least half as long.
  std::int64_t alike = 0;
};

/// The longest wait of each size of job in each partition, longest first: at most `most` of them.
/// A wait of a few minutes is only the scheduler's pace, and is left out.
std::vector<Starved> starved_jobs(const Schedule& schedule, const std::vector<Fate>& fates,
                                  std::size_t most);

}  // namespace cw::sched
