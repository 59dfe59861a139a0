#include <numeric>

#include <gtest/gtest.h>

#include "compute/random.h"
#include "sched/jitter.h"
#include "sched/report/history.h"
#include "sched/report/report_testing.h"
#include "sched/report/starvation.h"
#include "sched/report/summary.h"
#include "sched/report/wait.h"

namespace cw::sched {
namespace {

using testing::Played;
using testing::small_day;

Summary summary_of(const Played& day) {
  return summarise(day.workload, day.schedule, fates_of(day.workload, day.schedule));
}

std::string spells_of(const WaitStory& story) {
  constexpr std::array causes{"held", "first", "behind", "cycle"};
  std::string out;
  for (const auto& [period, cause, subject] : story.spells) {
    out += std::to_string(period.from) + '-' + std::to_string(period.to) + ' ' +
           causes.at(static_cast<std::size_t>(cause)) +
           (subject == Schedule::none ? "" : ' ' + std::to_string(subject)) + "; ";
  }
  return out;
}

TEST(Figures, AWaitRunsFromEligibilityToTheFirstStart) {
  auto day = small_day();
  day.workload.jobs[1].eligible = 400;
  const auto fates = fates_of(day.workload, day.schedule);
  EXPECT_EQ(fates[1].wait, 600);
  EXPECT_EQ(fates[3].wait, 0);
  EXPECT_EQ(fates[3].run, 700);
  EXPECT_FALSE(fates[5].started());
}

TEST(Figures, SlowdownIsBoundedBelowAndForShortRuns) {
  EXPECT_EQ((Fate{0, 0, 5}).bounded_slowdown(), 1);
  EXPECT_EQ((Fate{0, 98, 2}).bounded_slowdown(), 10);
  EXPECT_EQ((Fate{0, 100, 100}).bounded_slowdown(), 2);
}

TEST(Figures, PercentilesAreThoseOfASortedList) {
  Random random(1);
  for (const int count : {1, 2, 19, 20, 21, 100, 1000, 5003}) {
    std::vector<double> values(count);
    for (auto& value : values) value = std::max(0, random.below(1000) - 400);
    auto sorted = values;
    std::ranges::sort(sorted);
    const auto at = [&](int percent) { return sorted[(((count * percent) + 99) / 100) - 1]; };
    const auto spread = spread_of(values);
    EXPECT_EQ((std::array{spread.median, spread.p95, spread.p99, spread.most}),
              (std::array{at(50), at(95), at(99), sorted.back()}));
    EXPECT_EQ(percentile(values, 90), at(90));
  }
  EXPECT_EQ(spread_of({}).mean, 0);
}

TEST(Figures, UtilisationCountsOnlyItsPeriod) {
  const auto day = small_day();
  EXPECT_DOUBLE_EQ(utilisation(day.schedule, {500, 1500}, 0).cpus, 0.8);
  EXPECT_DOUBLE_EQ(utilisation(day.schedule, arrival_period(day.workload, day.schedule)).gpus,
                   0.01);
  EXPECT_EQ(utilisation(day.schedule, {7, 7}).cpus, 0);
}

TEST(Summary, SizesGoUpInFours) {
  std::vector<int> classes;
  for (const int cpus : {0, 1, 2, 4, 5, 16, 17, 512, 2'147'483'647})
    classes.push_back(size_class(cpus));
  EXPECT_EQ(classes, (std::vector{0, 0, 1, 1, 2, 2, 3, 5, size_classes - 1}));
}

TEST(Summary, CountsEachJobOnceAndEveryRunsTime) {
  const auto summary = summary_of(small_day());
  EXPECT_EQ(summary.all.jobs, 5);
  EXPECT_DOUBLE_EQ(summary.all.wait.mean, (900 + 1830) / 5.0);
  EXPECT_DOUBLE_EQ(summary.all.slowdown.mean, (1 + 1.9 + 19.3 + 1 + 1) / 5);
  EXPECT_DOUBLE_EQ(summary.all.utilisation.cpus, 174'700.0 / (120 * 2700));
  EXPECT_EQ(summary.preempted, 1);
  EXPECT_DOUBLE_EQ(summary.preempted_cpu_hours, 6000.0 / 3600);
  ASSERT_EQ(summary.losses.size(), 1);
  EXPECT_EQ(summary.losses[0].reason, "too large");
  ASSERT_EQ(summary.limits.size(), 1);
  EXPECT_EQ(summary.limits[0].held, 300);
}

TEST(Summary, GroupsJobsAlongEachAxis) {
  const auto summary = summary_of(small_day());
  const auto listed = [&](Axis axis) {
    std::string out;
    for (const auto& group : summary.by(axis)) {
      out += group.name + ':' + std::to_string(group.jobs) + ':' +
             std::to_string(static_cast<int>(group.wait.mean)) + ' ';
    }
    return out;
  };
  EXPECT_EQ(listed(Axis::partition), "main:3:910 spare:1:0 gpu:1:0 ");
  EXPECT_EQ(listed(Axis::qos), "long:1:900 normal:4:457 ");
  EXPECT_EQ(listed(Axis::account), "art:2:0 physics:3:910 ");
  EXPECT_EQ(listed(Axis::size), "5-16 CPUs:2:915 17-64 CPUs:2:0 65-256 CPUs:1:900 ");
  EXPECT_DOUBLE_EQ(summary.by(Axis::partition)[1].utilisation.cpus, 13'000.0 / (100 * 2700));
}

TEST(Summary, ComparesOnlyJobsThatHaveBothWaits) {
  auto day = small_day();
  day.workload.jobs[0].recorded_start = 0;
  day.workload.jobs[1].recorded_start = 700;
  day.workload.jobs[5].recorded_start = 9000;
  const auto summary = summary_of(day);
  EXPECT_EQ(summary.all.accuracy.jobs, 2);
  EXPECT_EQ(summary.all.accuracy.exact, 1);
  EXPECT_EQ(summary.all.accuracy.error(), 0.5);
  EXPECT_EQ(summary.all.accuracy.mean_absolute_error, 150);
  EXPECT_EQ(summary.recorded_wait.most, 600);
  EXPECT_EQ(summary.by(Axis::account)[0].accuracy.error(), std::nullopt);
}

TEST(Summary, OfNoRunsIsEmpty) {
  auto day = small_day();
  day.schedule.runs.clear();
  const auto summary = summary_of(day);
  EXPECT_EQ(summary.all.jobs, 0);
  EXPECT_TRUE(summary.by(Axis::size).empty());
  EXPECT_TRUE(summary.limits.empty());
}

TEST(Wait, IsPartedByCause) {
  const auto story = story_of(small_day().schedule, 2);
  EXPECT_EQ(spells_of(story),
            "200-500 held 0; 500-1000 behind 1; 1000-2000 first; 2000-2030 cycle; ");
  EXPECT_EQ(story.total(), 1830);
  EXPECT_EQ(story.delays.front().cause, Cause::first);
}

TEST(Wait, AfterARequeueCanBeBehindAnotherPartition) {
  const auto story = story_of(small_day().schedule, 3);
  EXPECT_EQ(spells_of(story), "900-1000 behind 1; 1000-2000 behind 2; ");
  EXPECT_EQ(story.runs, (std::vector{1, 4}));
}

TEST(Wait, HasRivalsOnlyOnSharedNodes) {
  const auto rivals = story_of(small_day().schedule, 1).rivals;
  ASSERT_EQ(rivals.users.size(), 2);
  EXPECT_EQ(rivals.users[0].name, "ann");
  EXPECT_DOUBLE_EQ(rivals.users[0].share, 0.9);
  EXPECT_EQ(rivals.holders[0].run, 0);
  EXPECT_EQ(rivals.overtakers, 1);
  EXPECT_EQ(rivals.backfilled, 1);
}

TEST(Wait, OfARefusedJobIsItsReason) {
  const auto story = story_of(small_day().schedule, 5);
  EXPECT_EQ(story.loss, 1);
  EXPECT_TRUE(story.runs.empty());
}

TEST(Wait, TheStarvedAreTheWorstOfEachSize) {
  auto day = small_day();
  const auto starved = [&](std::size_t most) {
    return starved_jobs(day.schedule, fates_of(day.workload, day.schedule), most);
  };
  ASSERT_EQ(starved(8).size(), 3);
  EXPECT_EQ(starved(8)[1].story.job, 3);  // After it was requeued.
  EXPECT_EQ(starved(8)[2].story.job, 1);
  EXPECT_EQ(starved(1).size(), 1);

  day.schedule.runs[3].cpus = 16;
  day.workload.jobs[1].eligible = 0;
  ASSERT_EQ(starved(8).size(), 2);
  EXPECT_EQ(starved(8)[0].story.job, 2);
  EXPECT_EQ(starved(8)[0].alike, 1);
}

/// Job 1 runs on node 0 and leaves node 1 empty until job 2 takes both; job 3 is like job 1.
Played draining(Seconds limit) {
  constexpr Seconds hour = 3600;
  Played day;
  day.workload.asks.resize(2);
  day.workload.jobs = {
      {.limit = 5 * hour}, {.ask = 1}, {.submit = hour, .eligible = hour, .limit = limit}};
  day.schedule.cluster.cpus = 200;
  day.schedule.runs = {{0, 0, 0, 0, 5 * hour, 1, 16},
                       {1, 0, 0, 5 * hour, 6 * hour, 2, 200},
                       {2, 0, hour, 6 * hour, 7 * hour, 1, 16}};
  day.schedule.bookings = {{0, 0}, {1, 0}, {1, 1}, {2, 1}};
  return day;
}

TEST(Starvation, IsAWaitBesideAGapThatTheJobFits) {
  auto day = draining(14'400);
  const auto starvation = starvation_of(day.workload, day.schedule);
  EXPECT_EQ(starvation.passed_over, 1);
  EXPECT_EQ(starvation.most_passed_over, 2);
  EXPECT_EQ(starvation.longest_passed_over, 18'000);
  EXPECT_EQ(starvation.small.jobs, 2);
  EXPECT_EQ(starvation.large.longest, 1);

  day = draining(14'401);
  EXPECT_EQ(starvation_of(day.workload, day.schedule).passed_over, 0);
}

TEST(Starvation, LeavesOutLimitsAndNodesThatMayNotSuit) {
  auto day = draining(3600);
  day.schedule.holds = {{3600, 2, 0}, {16'000, 2, Schedule::none}};
  const auto held = starvation_of(day.workload, day.schedule);
  EXPECT_EQ(held.passed_over, 0);
  EXPECT_EQ(held.small.longest_wait, 5600);

  day = draining(3600);
  day.schedule.bookings.back().node = 0;
  EXPECT_EQ(starvation_of(day.workload, day.schedule).passed_over, 0);
}

TEST(History, AveragesEachStep) {
  const auto schedule = small_day().schedule;
  const auto history = history_of(schedule, {0, 3000}, 3, 0);
  for (int step = 0; const auto& [waiting, cpus] : {std::pair{1.7, 0.6}, {1, 1}, {0.03, 0.016}}) {
    EXPECT_NEAR(history.waiting[step], waiting, 1e-9);
    EXPECT_NEAR(history.cpus[step++], cpus, 1e-9);
  }
  const auto period = whole_period(schedule);
  const auto all = history_of(schedule, period, 7).gpus;
  EXPECT_NEAR(std::accumulate(all.begin(), all.end(), 0.0) / 7, utilisation(schedule, period).gpus,
              1e-9);
}

TEST(Jitter, ReordersTiesAndKeepsEachJob) {
  Workload workload;
  for (int i = 0; i < 50; ++i)
    workload.jobs.push_back({.submit = 10, .eligible = 15, .runtime = 2, .ask = i});
  const auto jobs = jittered(workload, 1).jobs;
  EXPECT_TRUE(std::ranges::is_sorted(jobs, {}, &Job::submit));
  EXPECT_FALSE(std::ranges::is_sorted(jobs, {}, &Job::ask));
  EXPECT_TRUE(std::ranges::is_permutation(jobs, workload.jobs, {}, &Job::ask, &Job::ask));
  EXPECT_TRUE(std::ranges::all_of(jobs, [](const Job& job) {
    return job.submit <= 12 && job.eligible == job.submit + 5 && job.runtime >= 1;
  }));
}

}  // namespace
}  // namespace cw::sched
