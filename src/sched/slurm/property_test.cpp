// Random workloads on random clusters, judged from the schedule alone.
#include <set>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "compute/random.h"
#include "sched/slurm/scenario_testing.h"

namespace cw::sched {
namespace {

constexpr int gpus_per_node = 4;
constexpr int gpu_nodes = 2;  // They come first, by name.
constexpr int memory_mib = 30 * 1024;

struct Case {
  int cores = 0;
  int threads = 0;
  int user_cpus = 0;
  int user_jobs = 0;
  int account_gpus = 0;
  int total_nodes = 0;
};

const char* one_of(Random& random, std::initializer_list<const char*> choices) {
  return std::data(choices)[random.below(std::ssize(choices))];
}

std::string cluster_text(const Case& limits, Random& random) {
  auto text = fmt::format(
      "nodes:\n"
      "  g: {{hosts: 'g[1-2]', cpu: {{cores: {0}}}, smt: {1}, memory: 30 GiB, gpus: 4 x H100}}\n"
      "  n: {{hosts: 'n[001-{2:03}]', cpu: {{cores: {0}}}, smt: {1}, memory: 30 GiB, features: "
      "x}}\n"
      "accounts: {{a: {{share: 2}}, b: {{}}}}\nusers: {{u0: a, u1: a, u2: b}}\n"
      "partitions:\n"
      "  high: {{nodes: all, default: true, limits: {{per_user: {{cpus: {3}, running_jobs: {4}}},\n"
      "         per_account: {{gpus: {5}}}, total: {{nodes: {6}}}}}}}\n",
      limits.cores, limits.threads == 2, random.below(8) == 0 ? 140 : 2 + random.below(5),
      limits.user_cpus, limits.user_jobs, limits.account_gpus, limits.total_nodes);
  text += fmt::format(
      "  low: {{nodes: all{}}}\n",
      one_of(random, {"", ", preempted_by: high", ", preempted_by: high, grace_time: 40s",
                      ", preempted_by: high, when_preempted: cancel"}));
  text += fmt::format(
      "scheduling: {{backfill: {}}}\n",
      one_of(random, {"true", "true", "false", "{window: 10m, depth: 4}", "{resolution: 5m}"}));
  return text +
         fmt::format("slurm: {{version: '{}'}}\n", one_of(random, {"22.05", "24.11", "26.05"}));
}

testing::Scenario random_scenario(const Case& limits, Random& random) {
  testing::Scenario jobs(cluster_text(limits, random));
  for (Seconds now = 0; jobs.workload.jobs.size() < 60; now += random.below(40)) {
    std::string request = one_of(random, {"-phigh", "-phigh", "-plow", "-plow", "-plow,high"});
    request +=
        one_of(random, {" -n1", " -n3 -c2", " -n12", " -n20", " -N2 -n8", " -N1-3", " --exclusive",
                        " --gpus=5", " --gres=gpu:1", " -N2 --gpus-per-node=2", " -n2 -Cx",
                        " -wn002", " --hint=nomultithread -n3"});
    request += one_of(random, {"", "", " --mem=12G", " --mem-per-cpu=3G", " --mem=0"});
    request += one_of(random, {" -t2", " -t5", " -t20", ""});
    const auto runtime = random.below(400);
    jobs.job(now, runtime, request, fmt::format("u{}", random.below(3)));
    jobs.workload.jobs.back().eligible += random.below(10) == 0 ? 100 : 0;
  }
  return jobs;
}

/// All that runs at one time.
void expect_within_bounds(const Schedule& schedule, const Case& limits, Seconds time) {
  std::map<int, std::array<std::int64_t, 3>> on_node;
  std::map<std::string, std::int64_t> cpus;
  std::map<std::string, std::int64_t> gpus;
  std::map<std::string, std::set<int>> runs;
  std::set<int> nodes;
  for (const auto& booking : schedule.bookings) {
    const auto& run = schedule.runs[booking.run];
    if (run.start > time || run.end <= time) continue;
    auto& [node_cpus, node_memory, node_gpus] = on_node[booking.node];
    ASSERT_LE(node_cpus += booking.cpus, limits.cores * limits.threads);
    ASSERT_LE(node_memory += booking.memory_mib, memory_mib);
    ASSERT_LE(node_gpus += booking.gpus, booking.node < gpu_nodes ? gpus_per_node : 0);
    if (schedule.partitions[run.partition].name != "high") continue;
    const auto& owner = schedule.owners[schedule.owner_of[run.job]];
    runs[owner.user].insert(booking.run);
    nodes.insert(booking.node);
    ASSERT_LE(cpus[owner.user] += booking.cpus, limits.user_cpus);
    ASSERT_LE(gpus[owner.account] += booking.gpus, limits.account_gpus);
    ASSERT_LE(std::ssize(runs[owner.user]), limits.user_jobs);
    ASSERT_LE(std::ssize(nodes), limits.total_nodes);
  }
}

void expect_each_job_once(const Schedule& schedule, const Workload& workload) {
  std::vector<int> fates(workload.jobs.size());
  std::vector<Seconds> free_from;
  free_from.reserve(fates.size());

  for (const auto& job : workload.jobs) free_from.push_back(job.eligible);
  for (const auto& run : schedule.runs) {
    ASSERT_GE(run.start, std::exchange(free_from[run.job], run.end));
    ASSERT_GT(run.cpus, 0);
    fates[run.job] += run.how != Run::End::requeued ? 1 : 0;
    const auto slip = run.end - run.start - workload.jobs[run.job].runtime;
    ASSERT_TRUE(slip <= 3 && (slip >= -3 || run.how != Run::End::completed));
  }
  for (const auto& loss : schedule.losses) {
    ++fates[loss.job];
    ASSERT_FALSE(schedule.reasons[loss.reason].ends_with("idle cluster")) << loss.job;
  }
  ASSERT_EQ(fates, std::vector(fates.size(), 1));
}

TEST(Property, NothingIsBookedTwicePassesALimitStartsEarlyOrIsLost) {
  std::map<std::string, std::ptrdiff_t> seen;
  const char* cases = std::getenv("CW_CASES");
  for (int seed = 0; seed < (cases != nullptr ? std::stoi(cases) : 40); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Case limits{4 << random.below(2), 1 + random.below(2), 12 + random.below(30),
                      2 + random.below(5),  2 + random.below(6), 2 + random.below(5)};
    const auto jobs = random_scenario(limits, random);
    const auto schedule = jobs.play(seed % 3);
    expect_each_job_once(schedule, jobs.workload);
    for (const auto& run : schedule.runs) expect_within_bounds(schedule, limits, run.start);
    ASSERT_FALSE(HasFailure());
    ASSERT_TRUE(std::ranges::equal(schedule.runs, jobs.play(seed % 3).runs, {}, &sched::Run::start,
                                   &sched::Run::start));
    seen["backfilled"] += std::ranges::count_if(schedule.runs, &sched::Run::backfilled);
    seen["requeued"] +=
        std::ranges::count(schedule.runs, sched::Run::End::requeued, &sched::Run::how);
    seen["held"] += std::ssize(schedule.holds);
  }
  for (const auto& [what, count] : seen) EXPECT_GT(count, 50) << what;
}

}  // namespace
}  // namespace cw::sched
