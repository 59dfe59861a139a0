#include <gtest/gtest.h>

#include "sched/tune/advice.h"
#include "sched/tune/knobs.h"
#include "sched/tune/moves.h"
#include "sched/tune/patch.h"
#include "sched/tune/shortlist.h"
#include "spec/spec.h"

namespace cw::sched::tune {
namespace {

const std::string machine = R"(format: 1
name: test
nodes: {n: {hosts: "n[1-2]", cpu: {cores: 8}, memory: 16 GiB}}
partitions:
  cpu: {nodes: n, default: true, max_time: 1d, default_memory_per_cpu: 1 GiB}
)";

const std::string first_come = machine + R"(accounts: {all: {}}
users: {ada: all, bob: all}
scheduling:
  backfill: false  # As delivered.
  priority: {age: 0, fair_share: 0, job_size: 0, partition: 0, qos: 0}
)";

Cluster read(const std::string& source) { return spec::Spec(source).cluster.value(); }

/// In each of six rounds a job that needs the whole machine waits for one that holds half of it.
/// In the first `blocked` rounds, five short jobs come while it waits; in the rest, after it.
Workload rounds(int blocked) {
  Workload workload{.asks = {{{"-n8"}, 8}, {{"-n16"}, 16}, {{"-n1"}, 1}},
                    .owners = {{"ada"}, {"bob"}}};
  const auto add = [&](Seconds submit, Seconds runtime, int ask) {
    workload.jobs.push_back({std::to_string(workload.jobs.size()), submit, submit, runtime,
                             runtime + 60, ask, ask / 2});
  };
  for (int round = 0; round < 6; ++round) {
    const Seconds start = round * Seconds{3000};
    add(start, 1200, 0);
    add(start + 100, 300, 1);
    for (int job = 0; job < 5; ++job) add(start + (round < blocked ? 200 : 2000) + job, 60, 2);
  }
  return workload;
}

Result<Study> study_of(const Workload& workload, const std::string& goals,
                       std::vector<std::string> kept = {}, int threads = 1) {
  const auto cluster = read(first_come);
  return prepare({.cluster = cluster,
                  .source = first_come,
                  .workload = workload,
                  .goals = read_goals(goals, cluster).value(),
                  .kept = std::move(kept),
                  .workers = {threads}});
}

Advice advice_for(const Study& study) {
  return advise(study, [&] { return search(study, 12, 1); }).value();
}

const std::vector<std::string> all_but_backfill{"priority", "fair_share", "limits",    "window",
                                                "interval", "depth",      "resolution"};

const Knob& knob_named(const Space& space, const std::string& name) {
  const auto* knob = find_named(space.knobs, name);
  if (knob == nullptr) throw std::invalid_argument(name);
  return *knob;
}

Policy with(const Space& space, const std::vector<std::pair<std::string, std::int64_t>>& values) {
  auto policy = space.current();
  for (const auto& [name, value] : values)
    policy[&knob_named(space, name) - space.knobs.data()] = value;
  return policy;
}

TEST(Tune, ProposesAGainThatHolds) {
  const auto study = study_of(rounds(6), "small jobs start within 5m", all_but_backfill).value();
  const auto advice = advice_for(study);
  ASSERT_EQ(advice.outcome, Advice::Outcome::proposed);
  EXPECT_GT(advice.present.held_back[0].best, 1000);
  EXPECT_EQ(advice.proposal.value().whole[0].times_met, replays);
  EXPECT_NE(advice.text.find("  backfill: true  # As delivered.\n"), std::string::npos);
}

TEST(Tune, RejectsAGainThatIsOnlyInTheJobsItSaw) {
  const auto study = study_of(rounds(4), "small jobs start within 5m", all_but_backfill).value();
  const auto advice = advice_for(study);
  EXPECT_EQ(advice.outcome, Advice::Outcome::none_found);
  ASSERT_EQ(advice.rejected.size(), 1);
  EXPECT_TRUE(advice.rejected[0].why.starts_with("on the jobs held back"))
      << advice.rejected[0].why;
  EXPECT_EQ(advice.text, first_come);
}

TEST(Tune, TestsATradeOffThatQuietJobsMadeSeemNotWorthItsCost) {
  const auto study = study_of(rounds(6), "small jobs start within 5m", all_but_backfill).value();
  const auto backfill = with(study.space, {{"backfill", 1}});
  const auto advice = advise(study, [&] {
    return Findings{{{study.space.current(), {60}, -0.3}, {backfill, {30}, -0.05}}, 1};
  });
  ASSERT_EQ(advice.value().outcome, Advice::Outcome::proposed);
  EXPECT_EQ(advice->proposal.value().policy, backfill);
}

TEST(Tune, DoesNotSearchIfTheGoalsAreMet) {
  const auto study = study_of(rounds(6), "jobs start within a day").value();
  const auto advice = advise(study, []() -> Result<Findings> { return failure("it searched"); });
  EXPECT_EQ(advice.value().outcome, Advice::Outcome::nothing_to_gain);
}

TEST(Tune, SearchesAlikeOnAnyThreadsAndWhateverIsHeldBack) {
  const auto* goal = "mean wait under 1m";
  const auto one = search(study_of(rounds(6), goal).value(), 10, 7);
  EXPECT_EQ(one.tried, 10);
  EXPECT_EQ(one.trials, search(study_of(rounds(4), goal, {}, 3).value(), 10, 7).trials);
}

TEST(Tune, TriesNoPolicyThatIsUnacceptable) {
  auto study = study_of(rounds(6), "small jobs start within 5m").value();
  study.is_acceptable = [](const Cluster& tuned) { return !tuned.scheduling.backfill.enabled; };
  const auto findings = search(study, 8, 1);
  ASSERT_GT(findings.trials.size(), 1);
  for (const auto& trial : findings.trials) EXPECT_EQ(trial.policy.front(), 0);
}

TEST(Tune, SetsNoLimitBelowAJobOfTheTrace) {
  auto workload = rounds(6);
  workload.asks[1] = {{"-n12"}, 12};
  const auto space = study_of(workload, "mean wait under 1m").value().space;
  EXPECT_EQ(knob_named(space, "partitions.cpu.limits.per_user.cpus").values,
            (std::vector<std::int64_t>{0, 12, 13, 16}));
  EXPECT_TRUE(limit_knobs(read(machine), {}).empty());
}

TEST(Tune, LeavesJobsThatNeverRunOutOfTheSearchAndInTheVerdict) {
  auto workload = rounds(6);
  workload.asks.push_back({{"-n99"}, 99});
  workload.jobs[2].ask = 3;
  const auto study = study_of(workload, "jobs start within a day").value();
  EXPECT_EQ(study.playable.jobs.size(), 41);
  const auto present = advice_for(study).present;
  EXPECT_TRUE(present.whole[0].is_missed());
  EXPECT_EQ(present.held_back[0].typical.jobs, 14);
}

TEST(Tune, RefusesWhatItCannotAnswer) {
  auto few = rounds(6);
  few.jobs.resize(20);
  EXPECT_EQ(study_of(few, "mean wait under 1m").error().message,
            "20 of 20 jobs can run, and it takes 30 to test a gain on jobs that were held back");
  EXPECT_EQ(study_of(rounds(6), "GPU jobs start within 1h").error().message,
            "no goal selects any of the 42 jobs");
}

/// Replays in which the first goal has these figures, and the second always 50.
Record record_of(const std::vector<Goal>& goals, std::vector<double> figures, double second = 50) {
  figures.resize(replays, figures.back());
  Record record;
  for (const double first : figures) {
    auto& each = record.whole.emplace_back();
    for (const double figure : {first, second}) {
      const double margin = 1 - (figure / goals[each.size()].bound);
      each.push_back(
          {margin < 0 ? Judgement::Status::missed : Judgement::Status::met, 1, 0, figure, margin});
    }
  }
  record.held_back = record.whole;
  return record;
}

TEST(Proof, DoubtsLuckTriflesAndLosses) {
  const auto goals = read_goals("small jobs within 1m, large jobs within 1m", {}).value();
  const auto before = record_of(goals, {600});
  EXPECT_EQ(doubt(goals, before, record_of(goals, {700, 300})), "");
  EXPECT_EQ(doubt(goals, before, record_of(goals, {700, 700, 30})),
            "on the jobs held back it is better in 6 of 8 replays");
  EXPECT_EQ(doubt(goals, before, record_of(goals, {590})),
            "on the jobs held back it brings no missed goal 5% nearer");
  EXPECT_EQ(doubt(goals, before, record_of(goals, {30}, 61)),
            "it gives up 'large jobs within 1m', which is met now");
  auto lossy = record_of(goals, {30});
  lossy.lost = 1;
  EXPECT_EQ(doubt(goals, before, lossy), "it leaves more jobs that never run");
}

TEST(TradeOffs, AreThePoliciesThatNoOtherBeatsOnEveryGoal) {
  const auto goals = read_goals("mean wait under 1m, utilisation at least 90%", {}).value();
  const Findings findings{{{{1}, {50, 0.8}, 1},
                           {{2}, {60, 0.7}, 2},
                           {{3}, {90, 0.9}, 3},
                           {{4}, {50, 0.8}, 4},
                           {{5}, {10, 0.5}, 5}}};
  Policy shown;
  for (const auto& trial : trade_offs(goals, findings)) shown.push_back(trial.policy.front());
  EXPECT_EQ(shown, (Policy{5, 1, 3}));
}

const std::string passed_through = machine + R"(slurm:
  version: "22.05"
  defaults: slurm
  settings:
    SchedulerType: sched/builtin
    SchedulerParameters: [defer, bf_window=120, bf_continue]
    PriorityMaxAge: 3-0
)";

TEST(Patch, ChangesWhatAnAdoptedSitePassesThroughWhereItStands) {
  const auto cluster = read(passed_through);
  const Space space{scheduler_knobs(cluster)};
  EXPECT_EQ(knob_named(space, "backfill.window").current, 7200);
  EXPECT_TRUE(knob_named(space, "priority.fair_share").is_fixed());
  const auto policy = with(space, {{"backfill", 1},
                                   {"backfill.window", 86'400},
                                   {"priority.multifactor", 1},
                                   {"priority.age", 1000},
                                   {"priority.max_age", 3600}});
  EXPECT_EQ(patched(passed_through, cluster, space, policy).value(), machine + R"(slurm:
  version: "22.05"
  defaults: slurm
  settings:
    SchedulerType: sched/backfill
    SchedulerParameters: [defer, bf_window=1440, bf_continue]
    PriorityMaxAge: "01:00:00"
    PriorityType: priority/multifactor
scheduling: {priority: {age: 1000}}
)");
}

TEST(Patch, GivesAnyPolicyBack) {
  for (const auto& source : {machine, first_come, passed_through}) {
    const auto cluster = read(source);
    const Space space{scheduler_knobs(cluster)};
    Moves moves(space, 1);
    for (int draw = 0; draw < 10; ++draw) {
      const auto policy = space.tidied(moves.fresh());
      const auto text = patched(source, cluster, space, policy);
      ASSERT_TRUE(text) << text.error().message;
      const auto now = Space{scheduler_knobs(read(*text))}.current();
      for (const int knob : space.changed(policy)) EXPECT_EQ(now[knob], policy[knob]) << *text;
    }
  }
}

TEST(Patch, IsRefusedWhereAnAnchorWouldCarryItFurther) {
  const auto source = machine + "scheduling: {priority: {age: &w 1000, qos: *w}}\n";
  const auto cluster = read(source);
  const Space space{scheduler_knobs(cluster)};
  EXPECT_FALSE(patched(source, cluster, space, with(space, {{"priority.age", 2000}})));
}

}  // namespace
}  // namespace cw::sched::tune
