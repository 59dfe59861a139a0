#include "sched/report/wait.h"

#include <limits>
#include <map>

#include "sched/report/summary.h"

namespace cw::sched {
namespace {

constexpr int none = Schedule::none;

/// Keeps the `most` items that score highest, highest first. Of equals, the earliest stays.
template <class Item, class Score>
void offer(std::vector<Item>& best, std::size_t most, Item item, Score score) {
  if (best.size() == most && (most == 0 || score(item) <= score(best.back()))) return;
  const auto place = std::ranges::upper_bound(best, score(item), std::greater(), score);
  best.insert(place, std::move(item));
  if (best.size() > most) best.pop_back();
}

/// Follows the heads of the queues, and one job's holds, forward in time.
class Sweep {
 public:
  Sweep(const Schedule& schedule, int job)
      : schedule_(schedule), job_(job), heads_(schedule.partitions.size(), none) {
    std::ranges::copy_if(schedule.holds, std::back_inserter(holds_),
                         [&](const auto& hold) { return hold.job == job; });
  }

  void follow(const Run& run, std::vector<Spell>& spells) {
    for (auto now = run.queued; now < run.start;) {
      const auto until = std::min(advance(now), run.start);
      const auto [cause, subject] = state(run.partition);
      if (now > run.queued && spells.back().cause == cause && spells.back().subject == subject) {
        spells.back().period.to = until;
      } else {
        spells.push_back({{now, until}, cause, subject});
      }
      now = until;
    }
    advance(run.start);
    hold_ = none;
  }

 private:
  /// Gives the time of the next change.
  Seconds advance(Seconds now) {
    const auto& blocks = schedule_.blocks;
    for (; next_block_ < blocks.size() && blocks[next_block_].from <= now; ++next_block_)
      heads_[blocks[next_block_].partition] = blocks[next_block_].job;
    for (; next_hold_ < holds_.size() && holds_[next_hold_].from <= now; ++next_hold_)
      hold_ = holds_[next_hold_].reason;
    constexpr auto never = std::numeric_limits<Seconds>::max();
    return std::min(next_block_ < blocks.size() ? blocks[next_block_].from : never,
                    next_hold_ < holds_.size() ? holds_[next_hold_].from : never);
  }

  [[nodiscard]] std::pair<Cause, int> state(int partition) const {
    if (hold_ != none) return {Cause::held, hold_};
    if (std::ranges::find(heads_, job_) != heads_.end()) return {Cause::first, none};
    if (heads_[partition] != none) return {Cause::behind, heads_[partition]};
    for (const int other : schedule_.partitions[partition].overlaps) {
      if (heads_[other] != none) return {Cause::behind, heads_[other]};
    }
    return {Cause::cycle, none};
  }

  const Schedule& schedule_;
  int job_;
  std::vector<int> heads_;
  std::vector<Schedule::Hold> holds_;
  int hold_ = none;
  std::size_t next_block_ = 0;
  std::size_t next_hold_ = 0;
};

std::vector<Delay> delays_of(const std::vector<Spell>& spells) {
  std::map<std::pair<Cause, int>, Seconds> lengths;
  for (const auto& spell : spells) lengths[{spell.cause, spell.subject}] += spell.period.length();
  std::vector<Delay> delays;
  delays.reserve(lengths.size());
  for (const auto& [key, length] : lengths) delays.push_back({key.first, key.second, length});
  std::ranges::stable_sort(delays, std::greater(), &Delay::length);
  return delays;
}

/// Adds up what others held, and who got ahead, over each of a job's waits.
class RivalTally {
 public:
  RivalTally(const Schedule& schedule, bool by_gpus)
      : schedule_(schedule), rivals_{by_gpus}, by_owner_(schedule.owners.size()) {}

  void add_wait(const Run& own) {
    std::vector<char> is_near(schedule_.partitions.size());
    for (const int other : schedule_.partitions[own.partition].overlaps) is_near[other] = 1;
    for (int index = 0; index < std::ssize(schedule_.runs); ++index) {
      const auto& run = schedule_.runs[index];
      if (run.start >= own.start) break;
      if (run.end < own.queued || is_near[run.partition] == 0 || run.job == own.job) continue;
      add_holder(index, Period{own.queued, own.start}.shared_with({run.start, run.end}));
      // Jobs are in the order of submission, which settles those of one second.
      if (std::pair(run.queued, run.job) > std::pair(own.queued, own.job)) add_overtaker(index);
    }
  }

  Rivals finish() && {
    std::map<std::string_view, double> by_user;
    for (std::size_t owner = 0; owner < by_owner_.size(); ++owner) {
      if (by_owner_[owner] > 0) by_user[schedule_.owners[owner].user] += by_owner_[owner];
    }
    for (const auto& [name, held] : by_user)
      offer(rivals_.users, few, {std::string(name), held / all_}, share);
    for (auto& holder : rivals_.holders) holder.share /= all_;
    return std::move(rivals_);
  }

 private:
  static constexpr std::size_t few = 3;
  static constexpr auto share = [](const auto& item) { return item.share; };

  void add_holder(int index, Seconds seconds) {
    const auto& run = schedule_.runs[index];
    const double held = static_cast<double>(seconds) * (rivals_.by_gpus ? run.gpus : run.cpus);
    if (held <= 0) return;
    all_ += held;
    by_owner_[schedule_.owner_of[run.job]] += held;
    // A run may span several of the waits.
    const auto same = std::ranges::find(rivals_.holders, index, &Rivals::Holder::run);
    if (same == rivals_.holders.end()) return offer(rivals_.holders, few, {index, held}, share);
    same->share += held;
    std::ranges::stable_sort(rivals_.holders, std::greater(), share);
  }

  void add_overtaker(int index) {
    ++rivals_.overtakers;
    rivals_.backfilled += schedule_.runs[index].backfilled ? 1 : 0;
    offer(rivals_.largest, few, index, [&](int run) { return schedule_.runs[run].cpus; });
  }

  const Schedule& schedule_;
  Rivals rivals_;
  std::vector<double> by_owner_;
  double all_ = 0;
};

WaitStory story_of_runs(const Schedule& schedule, int job, std::vector<int> runs) {
  WaitStory story{job, std::move(runs)};
  if (story.runs.empty()) return story;
  Sweep sweep(schedule, job);
  RivalTally tally(schedule, schedule.runs[story.runs.front()].gpus > 0);
  for (const int run : story.runs) {
    sweep.follow(schedule.runs[run], story.spells);
    tally.add_wait(schedule.runs[run]);
  }
  story.delays = delays_of(story.spells);
  story.rivals = std::move(tally).finish();
  return story;
}

}  // namespace

Seconds WaitStory::total() const {
  return total(Cause::held) + total(Cause::first) + total(Cause::behind) + total(Cause::cycle);
}

Seconds WaitStory::total(Cause cause) const {
  Seconds sum = 0;
  for (const auto& delay : delays) sum += delay.cause == cause ? delay.length : 0;
  return sum;
}

WaitStory story_of(const Schedule& schedule, int job) {
  std::vector<int> runs;
  for (int index = 0; index < std::ssize(schedule.runs); ++index) {
    if (schedule.runs[index].job == job) runs.push_back(index);
  }
  auto story = story_of_runs(schedule, job, std::move(runs));
  const auto loss = std::ranges::find(schedule.losses, job, &Schedule::Loss::job);
  if (loss != schedule.losses.end()) story.loss = loss->reason;
  return story;
}

std::vector<HeldSpell> held_spells(const Workload& workload, const Schedule& schedule,
                                   const std::vector<Fate>& fates) {
  auto holds = schedule.holds;
  std::ranges::stable_sort(holds, {}, &Schedule::Hold::job);
  std::vector<HeldSpell> spells;
  for (std::size_t i = 0; i < holds.size(); ++i) {
    const auto& [from, job, reason] = holds[i];
    const auto eligible = workload.jobs[job].eligible;
    Period period{std::max(from, eligible), eligible + fates[job].wait};
    if (i + 1 < holds.size() && holds[i + 1].job == job)
      period.to = std::min(period.to, holds[i + 1].from);
    if (reason != none && period.length() > 0) spells.push_back({job, reason, period});
  }
  return spells;
}

std::vector<Starved> starved_jobs(const Schedule& schedule, const std::vector<Fate>& fates,
                                  std::size_t most) {
  constexpr Seconds pace = 300;
  struct Cohort {
    Fate worst;
    std::int64_t sufferers = 0;
  };
  std::vector<Cohort> cohorts(schedule.partitions.size() * size_classes);
  const auto own = [&](const Fate& fate) -> Cohort& {
    return cohorts[cohort_of(schedule.runs[fate.first_run])];
  };
  for (const auto& fate : fates) {
    if (fate.whole_wait() > pace && fate.whole_wait() > own(fate).worst.whole_wait())
      own(fate).worst = fate;
  }
  for (const auto& fate : fates) {
    if (2 * fate.whole_wait() > pace && 2 * fate.whole_wait() >= own(fate).worst.whole_wait())
      ++own(fate).sufferers;
  }

  std::vector<Cohort> worst;
  for (const auto& cohort : cohorts) {
    if (cohort.worst.started())
      offer(worst, most, cohort, [](const Cohort& each) { return each.worst.whole_wait(); });
  }
  std::vector<Starved> starved;
  starved.reserve(worst.size());
  for (const auto& [fate, sufferers] : worst) {
    const int job = schedule.runs[fate.first_run].job;
    starved.push_back(
        {fate.again > 0 ? story_of(schedule, job) : story_of_runs(schedule, job, {fate.first_run}),
         sufferers - 1});
  }
  return starved;
}

}  // namespace cw::sched
