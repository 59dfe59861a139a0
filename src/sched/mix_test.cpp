#include "sched/mix.h"

#include <set>

#include "sched/simulate.h"
#include "sched/trace/trace_testing.h"
#include "spec/spec_testing.h"

namespace cw::sched {
namespace {

constexpr Seconds hour = 3600;

Cluster with_classes(const std::string& classes) {
  return spec::cluster_from(R"(
nodes: {n: {hosts: "n[1-8]", cpu: {cores: 32}, memory: 128 GiB}}
partitions: {batch: {nodes: n, default: true, max_time: 6h}}
qos: {quick: {max_time: 30m}}
accounts: {lab: {qos: [normal, quick]}}
users: {ann: lab, bob: lab}
workload:
  load: 0.8
  classes: {)" + classes + "}");
}

Texts lines_of(const Cluster& cluster, std::uint64_t seed) {
  return jobs_of({generate_workload(cluster, 24 * hour, seed).value()});
}

TEST(Mix, OffersTheLoadInTheSharesThatTheFileGives) {
  const auto cluster = with_classes(
      "small: {request: -n 4 -q quick, shortest: 1m, longest: 20m, users: ann},"
      "wide: {request: sbatch -N 2 --exclusive, shortest: 10m, longest: 4h, share: 3}");
  const auto span = 3000 * hour;
  const auto workload = generate_workload(cluster, span, 1).value();
  EXPECT_EQ(workload.asks,
            (std::vector<Ask>{{{"--ntasks=4"}, 4}, {{"--nodes=2", "--exclusive"}, 64}}));
  EXPECT_TRUE(std::ranges::is_sorted(workload.jobs, {}, &Job::submit));

  std::array<double, 2> load{};
  std::array<Seconds, 2> longest_limit{};
  std::array<std::set<Owner>, 2> owners;
  for (const auto& job : workload.jobs) {
    load.at(job.ask) +=
        static_cast<double>(job.runtime * workload.asks[job.ask].processors) / (256.0 * span);
    longest_limit.at(job.ask) = std::max(longest_limit.at(job.ask), job.limit);
    owners.at(job.ask).insert(workload.owners[job.owner]);
    ASSERT_GE(job.limit, job.runtime);
  }
  EXPECT_NEAR(load[0], 0.2, 0.01);
  EXPECT_NEAR(load[1], 0.6, 0.03);
  EXPECT_EQ(longest_limit, (std::array{hour / 2, 6 * hour}));
  EXPECT_EQ(owners[0], (std::set<Owner>{{"ann", "", "quick"}}));
  EXPECT_EQ(owners[1], (std::set<Owner>{{"ann"}, {"bob"}}));
}

TEST(Mix, DependsOnlyOnTheSeedAndKeepsAStatedTime) {
  const auto cluster = with_classes("a: {request: -n 32 -t 90, longest: 1h}");
  EXPECT_EQ(lines_of(cluster, 1), lines_of(cluster, 1));
  EXPECT_NE(lines_of(cluster, 1), lines_of(cluster, 2));
  for (const auto& line : lines_of(cluster, 1))
    EXPECT_NE(line.find(" of 5400,"), std::string::npos) << line;
}

TEST(Mix, SaysWhyItCannotDraw) {
  const auto error = [](const std::string& classes, Seconds span) {
    return generate_workload(with_classes(classes), span, 1).error().message;
  };
  EXPECT_EQ(
      error("a: {request: -n 300, longest: 1h}", hour),
      "in the job class 'a', Slurm would refuse this job: partition 'batch' has 256 CPUs, and "
      "the job asks for 300");
  EXPECT_EQ(error("a: {request: -n 1, longest: 1s}", 24 * hour),
            "the mix would have more than 5,000,000 jobs in 1d");
  EXPECT_EQ(error("a: {request: -n 1, longest: 1h, share: 0}", hour), "no job class has a share");
}

TEST(Mix, EveryJobThatIsDerivedForAClusterRunsThere) {
  auto files = os::find_files("examples/*.yaml");
  std::ranges::copy(os::find_files("tests/clusters/*.yaml"), std::back_inserter(files));
  ASSERT_FALSE(files.empty());
  for (const auto& file : files) {
    auto cluster = spec::Spec(os::read_file(file).value()).cluster.value();
    cluster.workload = {.load = 0.3};
    const auto schedule = simulate(cluster, generate_workload(cluster, 12 * hour, 1).value());
    EXPECT_EQ(schedule.losses.size(), 0) << file << ": " << schedule.reasons.back();
    const auto has_gpus = [](const sched::Run& run) { return run.gpus > 0; };
    if (file.starts_with("examples")) {
      EXPECT_EQ(std::ranges::any_of(schedule.runs, has_gpus), schedule.cluster.gpus > 0) << file;
    }
  }
}

TEST(Mix, ALargeClusterGetsLargeJobsAndNotMillionsOfSmallOnes) {
  const auto cluster = spec::cluster_from(R"(
nodes: {n: {hosts: "n[1-2000]", cpu: {cores: 128}, memory: 256 GiB}}
partitions: {batch: {nodes: n, default: true}}
)");
  const auto workload = generate_workload(cluster, 72 * hour, 1).value();
  EXPECT_LT(workload.jobs.size(), 20'000);
  EXPECT_EQ(std::ranges::max(workload.asks, {}, &Ask::processors).processors, 500 * 128);
}

}  // namespace
}  // namespace cw::sched
