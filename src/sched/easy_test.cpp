#include "sched/easy.h"

#include <algorithm>

#include "compute/random.h"
#include "sched/trace/trace_testing.h"

namespace cw::sched {
namespace {

struct Given {
  Seconds submit;
  std::int64_t processors;
  Seconds runtime;
  Seconds limit;
};

Workload workload_of(const std::vector<Given>& jobs) {
  Workload workload{.owners = {{"ann"}}};
  for (const auto& [submit, processors, runtime, limit] : jobs) {
    workload.jobs.push_back({.submit = submit,
                             .eligible = submit,
                             .runtime = runtime,
                             .limit = limit,
                             .ask = static_cast<int>(workload.asks.size())});
    workload.asks.push_back({.processors = processors});
  }
  return workload;
}

using Starts = std::vector<Seconds>;

Starts starts_of(const Workload& workload, std::int64_t processors) {
  Starts starts(workload.jobs.size(), -1);
  for (const auto& run : simulate_easy(workload, processors).runs) starts[run.job] = run.start;
  return starts;
}

TEST(Easy, BackfillsWhatEndsInTimeOrFitsBesideTheHead) {
  const auto workload = workload_of({{0, 6, 100, 100},
                                     {1, 9, 10, 10},
                                     {2, 2, 98, 98},
                                     {3, 2, 10, 98},
                                     {4, 1, 500, 500},
                                     {5, 1, 500, 500}});
  EXPECT_EQ(starts_of(workload, 10), (Starts{0, 100, 2, 110, 4, 110}));

  const auto schedule = simulate_easy(workload, 10);
  EXPECT_EQ(std::ranges::count_if(schedule.runs, &sched::Run::backfilled), 2);
  std::vector<std::pair<Seconds, int>> blocks;
  blocks.reserve(schedule.blocks.size());
  for (const auto& block : schedule.blocks) blocks.emplace_back(block.from, block.job);
  EXPECT_EQ(blocks, (decltype(blocks){{1, 1}, {100, 3}, {110, Schedule::none}}));
}

TEST(Easy, ASubmissionComesBeforeAnEndOfTheSameSecond) {
  // The third job is backfilled while the first still seems to have 90 seconds to go.
  EXPECT_EQ(starts_of(workload_of({{0, 1, 10, 100}, {1, 2, 5, 5}, {10, 1, 50, 50}}), 2),
            (Starts{0, 60, 10}));
  // A job at its limit is gone already.
  EXPECT_EQ(starts_of(workload_of({{0, 1, 10, 10}, {1, 2, 5, 5}, {10, 1, 50, 50}}), 2),
            (Starts{0, 10, 15}));
}

TEST(Easy, TakesAWorkloadThatWasNotFiltered) {
  auto workload =
      workload_of({{0, 3, 5, 5}, {0, 2, 50, 20}, {0, 2, 0, 0}, {0, 2, 7, Job::no_limit}});
  workload.jobs[1].eligible = 1;
  const auto schedule = simulate_easy(workload, 2);
  EXPECT_EQ(starts_of(workload, 2), (Starts{-1, 7, 0, 0}));
  EXPECT_EQ(schedule.runs.back().end, 27);
  EXPECT_EQ(schedule.runs.back().how, sched::Run::End::timed_out);
  ASSERT_EQ(schedule.losses.size(), 1);
  EXPECT_EQ(schedule.reasons.size(), 1);
}

/// EASY as its rules state it, with nothing remembered from one pass to the next.
class PlainEasy {
 public:
  PlainEasy(const std::vector<Given>& jobs, std::int64_t processors)
      : jobs_(jobs), processors_(processors), starts_(jobs.size()) {}

  Starts run() {
    const auto end_of = [&](int job) { return starts_[job] + jobs_[job].runtime; };
    for (int next = 0; next < std::ssize(jobs_) || !running_.empty(); pass()) {
      const auto first = std::ranges::min_element(running_, {}, end_of);
      if (next < std::ssize(jobs_) && (running_.empty() || jobs_[next].submit <= end_of(*first))) {
        now_ = jobs_[next].submit;
        queue_.push_back(next++);
      } else {
        now_ = end_of(*first);
        running_.erase(first);
      }
    }
    return starts_;
  }

 private:
  [[nodiscard]] std::int64_t free_at(Seconds time) const {
    auto free = processors_;
    for (const int job : running_)
      free -= starts_[job] + jobs_[job].limit > time ? jobs_[job].processors : 0;
    return free;
  }

  void pass() {
    std::optional<Seconds> promised;
    std::vector<int> left;
    for (const int job : queue_) {
      const auto size = jobs_[job].processors;
      if (size <= free_at(now_) && (!promised || now_ + jobs_[job].limit <= *promised ||
                                    size + jobs_[left.front()].processors <= free_at(*promised))) {
        starts_[job] = now_;
        running_.push_back(job);
        continue;
      }
      left.push_back(job);
      if (promised) continue;
      for (promised = now_; free_at(*promised) < size;) ++*promised;
    }
    queue_ = left;
  }

  std::vector<Given> jobs_;
  std::int64_t processors_;
  Starts starts_;
  std::vector<int> queue_;
  std::vector<int> running_;
  Seconds now_ = 0;
};

TEST(Easy, AgreesWithThePlainRulesOnCrowdedQueuesFullOfTies) {
  for (int seed = 1; seed <= 8; ++seed) {
    Random random(seed);
    std::vector<Given> jobs;
    for (Seconds time = 0; jobs.size() < 300; time += random.below(seed + 1)) {
      const Seconds runtime = 1 + random.below(20);
      jobs.push_back({time, 1 + random.below(random.below(2) == 0 ? 3 : 16), runtime,
                      runtime + (Seconds{random.below(3)} * 5)});
    }
    EXPECT_EQ(starts_of(workload_of(jobs), 16), PlainEasy(jobs, 16).run()) << seed;
  }
}

TEST(Easy, ReproducesEveryPublishedStart) {
  if (!os::exists(real_traces)) GTEST_SKIP() << "../shared is not here";
  for (const auto& [name, jobs] :
       {std::pair{"KTH-SP2", 28481}, {"CTC-SP2", 77199}, {"CEA-Curie", 295540}}) {
    const auto workload =
        real_trace(fmt::format("easy-oracle/{}.easy.swf.gz", name), {.for_easy = true}).workload;
    const auto same = std::ranges::count_if(
        simulate_easy(workload, workload.processors).runs,
        [&](const sched::Run& run) { return workload.jobs[run.job].recorded_start == run.start; });
    EXPECT_EQ(same, jobs) << name;
  }
}

TEST(Easy, TheRawLogOfKthGivesThePublishedWaits) {
  if (!os::exists(real_traces)) GTEST_SKIP() << "../shared is not here";
  const auto workload = real_trace("KTH-SP2-1996.swf.gz", {.for_easy = true}).workload;
  Seconds waits = 0;
  for (const auto& run : simulate_easy(workload, workload.processors).runs)
    waits += run.start - run.queued;
  EXPECT_EQ(waits, 194'720'954);
}

}  // namespace
}  // namespace cw::sched
