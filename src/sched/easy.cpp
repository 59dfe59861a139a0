#include "sched/easy.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <queue>

namespace cw::sched {
namespace {

constexpr auto endless = std::numeric_limits<std::int64_t>::max();

struct Waiting {
  std::int64_t processors = 0;
  Seconds limit = 0;
  int job = 0;
};

/// What a job may take without delaying the head of the queue.
struct Gap {
  std::int64_t free = 0;
  Seconds length = 0;      ///< Until the head can start.
  std::int64_t spare = 0;  ///< What the head leaves over then.

  [[nodiscard]] bool holds(std::int64_t processors, Seconds limit) const {
    return processors <= free && (limit <= length || processors <= spare);
  }
};

/// The queue, in stretches, so that a pass over a long one can skip most of it.
class Queue {
 public:
  [[nodiscard]] bool empty() const { return stretches_.empty(); }
  [[nodiscard]] const Waiting& head() const { return stretches_.front().jobs.front(); }

  void push(const Waiting& job) {
    if (empty() || stretches_.back().jobs.size() == longest_stretch)
      stretches_.emplace_back().jobs.reserve(longest_stretch);
    stretches_.back().jobs.push_back(job);
    stretches_.back().cover(job);
  }

  void pop() {
    auto& jobs = stretches_.front().jobs;
    jobs.erase(jobs.begin());
    if (jobs.empty()) stretches_.erase(stretches_.begin());
  }

  /// Removes, in order, each job that `gap` holds. `start` narrows the gap.
  template <class Start>
  void take_from(const Gap& gap, Start start) {
    bool emptied = false;
    for (auto& stretch : stretches_) {
      if (gap.free == 0) break;
      if (!gap.holds(stretch.narrowest, stretch.shortest)) continue;
      stretch.take_from(gap, start);
      emptied |= stretch.jobs.empty();
    }
    if (emptied) std::erase_if(stretches_, [](const Stretch& each) { return each.jobs.empty(); });
  }

 private:
  static constexpr std::size_t longest_stretch = 64;

  struct Stretch {
    std::vector<Waiting> jobs;
    std::int64_t narrowest = endless;  ///< No job in it is narrower or shorter.
    Seconds shortest = endless;

    void cover(const Waiting& job) {
      narrowest = std::min(narrowest, job.processors);
      shortest = std::min(shortest, job.limit);
    }

    template <class Start>
    void take_from(const Gap& gap, Start start) {
      const auto fits = [&](const Waiting& job) { return gap.holds(job.processors, job.limit); };
      auto next = std::ranges::find_if(jobs, fits);
      if (next == jobs.end()) return;
      for (; next != jobs.end(); next = std::find_if(next, jobs.end(), fits)) {
        start(*next);
        next = jobs.erase(next);
      }
      narrowest = shortest = endless;
      for (const auto& job : jobs) cover(job);
    }
  };

  std::vector<Stretch> stretches_;
};

/// The processors that are free, and when the time limits promise the others.
class Pool {
 public:
  explicit Pool(std::int64_t processors) : free_(processors) {}

  [[nodiscard]] std::int64_t free() const { return free_; }

  void book(std::int64_t processors, Seconds until) {
    free_ -= processors;
    const auto place = find(until);
    if (place != returns_.end() && place->at == until) {
      place->processors += processors;
    } else {
      returns_.insert(place, {until, processors});
    }
  }

  void end_early(std::int64_t processors, Seconds until) {
    free_ += processors;
    const auto place = find(until);
    place->processors -= processors;
    if (place->processors == 0) returns_.erase(place);
  }

  /// Takes back what is due, and says whether there was any.
  bool expire(Seconds now) {
    const auto before = free_;
    for (; !returns_.empty() && returns_.back().at <= now; returns_.pop_back())
      free_ += returns_.back().processors;
    return free_ != before;
  }

  /// For a job that needs more than is free.
  [[nodiscard]] Gap gap_before(std::int64_t processors, Seconds now) const {
    auto next = returns_.rbegin();
    auto then = free_ + next->processors;
    while (then < processors) then += (++next)->processors;
    return {free_, next->at - now, then - processors};
  }

 private:
  struct Return {
    Seconds at;
    std::int64_t processors;
  };

  std::vector<Return>::iterator find(Seconds at) {
    // std::lower_bound branches on each comparison, and half of them are mispredicted.
    std::size_t first = 0;
    for (auto size = returns_.size(); size > 0; size /= 2)
      first += returns_[first + (size / 2)].at > at ? size - (size / 2) : 0;
    return returns_.begin() + static_cast<std::ptrdiff_t>(first);
  }

  std::int64_t free_;
  std::vector<Return> returns_;  ///< The latest first.
};

/// Ties follow pyss, the simulator of Gaussier et al. (SC15): a pass comes after each single event,
/// and within a second submissions come first, and then ends in the order of their starts.
class Easy {
 public:
  Easy(const Workload& workload, Schedule& schedule)
      : workload_(&workload), schedule_(&schedule), pool_(schedule.cluster.cpus) {}

  void submit(int index) {
    const auto& job = workload_->jobs[index];
    end_jobs_before(job.eligible);
    const bool freed = advance(job.eligible);
    const Waiting waiting{workload_->asks[job.ask].processors, limit_of(job), index};
    if (queue_.empty() && waiting.processors <= pool_.free()) return start(waiting, false);
    if (freed || queue_.empty()) {
      queue_.push(waiting);
      return pass();
    }
    // Nothing has come free since the last pass, so all that it left must still wait.
    if (waiting.processors <= pool_.free() && gap().holds(waiting.processors, waiting.limit))
      return start(waiting, true);
    queue_.push(waiting);
  }

  void end_jobs_before(Seconds time) {
    while (!ends_.empty() && ends_.top().at < time) {
      const auto end = ends_.top();
      ends_.pop();
      const bool freed = advance(end.at);
      if (end.at < end.due) pool_.end_early(end.processors, end.due);
      if (freed || end.at < end.due) pass();
    }
  }

 private:
  struct End {
    Seconds at;
    Seconds due;
    int run;
    int processors;

    bool operator>(const End& other) const {
      return at - other.at + (run > other.run ? 1 : 0) >
             0;  // Without a branch, which would often miss.
    }
  };

  static Seconds limit_of(const Job& job) {
    return job.limit > 0 ? job.limit : std::max<Seconds>(job.runtime, 1);
  }

  /// A job that has reached its limit counts as gone, though its end may be yet to come.
  bool advance(Seconds to) {
    now_ = to;
    return pool_.expire(now_);
  }

  [[nodiscard]] Gap gap() const { return pool_.gap_before(queue_.head().processors, now_); }

  void pass() {
    for (; !queue_.empty() && queue_.head().processors <= pool_.free(); queue_.pop())
      start(queue_.head(), false);
    if (const int head = queue_.empty() ? Schedule::none : queue_.head().job; head != blocked_)
      record_block(head);
    if (queue_.empty() || pool_.free() == 0) return;

    auto left = gap();
    queue_.take_from(left, [&](const Waiting& job) {
      start(job, true);
      left.free -= job.processors;
      if (job.limit > left.length) left.spare -= job.processors;
    });
  }

  void record_block(int head) {
    auto& blocks = schedule_->blocks;
    if (!blocks.empty() && blocks.back().from == now_) blocks.pop_back();
    blocks.push_back({.from = now_, .job = head});
    blocked_ = head;
  }

  void start(const Waiting& waiting, bool backfilled) {
    const auto& job = workload_->jobs[waiting.job];
    const auto end = now_ + std::min(job.runtime, waiting.limit);
    const auto processors = static_cast<int>(waiting.processors);
    pool_.book(processors, now_ + waiting.limit);
    ends_.push({end, now_ + waiting.limit, static_cast<int>(schedule_->runs.size()), processors});
    schedule_->runs.push_back(
        {.job = waiting.job,
         .queued = job.eligible,
         .start = now_,
         .end = end,
         .cpus = processors,
         .how = job.runtime > waiting.limit ? Run::End::timed_out : Run::End::completed,
         .backfilled = backfilled});
  }

  const Workload* workload_;
  Schedule* schedule_;
  Pool pool_;
  Queue queue_;
  std::priority_queue<End, std::vector<End>, std::greater<>> ends_;
  Seconds now_ = 0;
  int blocked_ = Schedule::none;
};

std::vector<int> in_order_of_eligibility(const std::vector<Job>& jobs) {
  std::vector<int> order(jobs.size());
  std::iota(order.begin(), order.end(), 0);
  if (!std::ranges::is_sorted(jobs, {}, &Job::eligible))
    std::ranges::stable_sort(order, {}, [&](int job) { return jobs[job].eligible; });
  return order;
}

}  // namespace

Schedule simulate_easy(const Workload& workload, std::int64_t processors) {
  Schedule schedule;
  schedule.cluster = {.name = "all", .cpus = processors, .overlaps = {0}};
  schedule.partitions = {schedule.cluster};
  schedule.owners = workload.owners;
  schedule.owner_of.resize(workload.jobs.size());
  schedule.runs.reserve(workload.jobs.size());
  schedule.blocks.reserve(workload.jobs.size());

  const auto widest = std::min<std::int64_t>(processors, std::numeric_limits<int>::max());
  Easy easy(workload, schedule);
  for (const int index : in_order_of_eligibility(workload.jobs)) {
    const auto& job = workload.jobs[index];
    schedule.owner_of[index] = job.owner;
    if (const auto size = workload.asks[job.ask].processors; size > 0 && size <= widest) {
      easy.submit(index);
    } else {
      schedule.losses.push_back({.job = index});
    }
  }
  easy.end_jobs_before(endless);
  if (!schedule.losses.empty())
    schedule.reasons = {"it asks for no processors, or for more than the machine has"};
  return schedule;
}

}  // namespace cw::sched
