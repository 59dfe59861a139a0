#include "judge/judge.h"

#include <algorithm>
#include <map>

#include <gtest/gtest.h>

#include "judge/comparison.h"
#include "judge/verdict_files.h"
#include "node/survey.h"
#include "os/file.h"
#include "os/gzip.h"
#include "spec/spec.h"
#include "text/text.h"

namespace cw::judge {
namespace {

using Files = std::map<std::string, std::string>;
using Names = std::vector<std::string>;

std::string sample(const char* file, std::string_view from = "\n", std::string_view to = "\n") {
  const auto output = os::read_file(os::Path("tests/benchmarks") / file).value();
  EXPECT_NE(output.find(from), std::string::npos) << from;
  return text::replace_all(output, from, to);
}

std::string hpl(std::string_view gflops) { return sample("hpl.out", "4.0000e+03", gflops); }
std::string latency(std::string_view us) { return sample("osu_latency.out", "1.20", us); }
std::string bandwidth(std::string_view mb) { return sample("osu_bw.out", "48000.00", mb); }

Folder folder_of(const Files& files) {
  Folder folder{.read = [files](const std::string& file) -> Result<std::string> {
    if (!files.contains(file)) return failure("there is no {}", file);
    return files.at(file);
  }};
  for (const auto& entry : files) folder.files.push_back(entry.first);
  return folder;
}

/// It begins with a sound result for all that the file asks, both loose and as the jobs of a run.
class Judge : public testing::Test {
 protected:
  Judge() {
    const Names nodes{"n1", "n2", "n3", "n4", "g1"};
    for (auto a = nodes.begin(); a != nodes.end(); ++a) {
      add(judge::Test::hpl, {*a}, sample("hpl.out"));
      for (auto b = a + 1; b != nodes.end(); ++b) {
        add(judge::Test::latency, {*a, *b}, sample("osu_latency.out"));
        add(judge::Test::bandwidth, {*a, *b}, sample("osu_bw.out"));
      }
    }
    add(judge::Test::nccl, {"g1"}, sample("nccl.out"));
    add(judge::Test::storage, {"n1"}, sample("ior.out")).subject = "work";
  }

  Job& add(judge::Test test, const Names& nodes, const std::string& output) {
    const auto file = fmt::format("{}/{}.out", name_of(test), text::join(nodes, "+"));
    files[file] = output;
    return manifest.jobs.emplace_back(Job{
        .name = file, .test = test, .nodes = nodes, .state = JobState::finished, .output = file});
  }

  Job& job(const std::string& file) {
    return *std::ranges::find(manifest.jobs, file, &Job::output);
  }

  void throttle(const std::string& node, std::string_view mb) {
    for (const auto& each : manifest.jobs) {
      if (each.test == judge::Test::bandwidth && contains(each.nodes, node))
        files[each.output] = bandwidth(mb);
    }
  }

  void record(Origin origin = Origin::hardware) {
    manifest.origin = origin;
    files[manifest_file] = to_json(manifest);
  }

  [[nodiscard]] Judgement judgement() const {
    const spec::Spec spec(cluster);
    return judge_folder(spec.cluster.value(), folder_of(files)).value();
  }

  [[nodiscard]] Ruling ruling(const std::string& title) const {
    for (const auto& each : judgement().rulings) {
      if (title_of(each) == title) return each;
    }
    ADD_FAILURE() << "no ruling on " << title;
    return {};
  }

  [[nodiscard]] std::string_view status(const std::string& title) const {
    return name_of(ruling(title).status);
  }
  [[nodiscard]] std::string remarks() const { return text::join(judgement().remarks, "\n"); }

  std::string cluster = sample("cluster.yaml");
  Files files;
  Manifest manifest{.cluster = "bay", .id = "7"};
};

TEST_F(Judge, AcceptsSoundResultsLooseOrRecorded) {
  for (int recorded = 0; recorded < 2; ++recorded, record()) {
    EXPECT_EQ(summary_of(judgement()),
              "Accepted: 10 passed, 0 failed, 0 not run; 2 lines of the checklist left open.");
  }
  EXPECT_EQ(parse_manifest(to_json(manifest)).value(), manifest);
}

TEST_F(Judge, SaysWhichSpecHplIsHeldTo) {
  files["hpl/n3.out"] = hpl("3799.9");
  const auto slow = ruling("hpl (cpu)");
  EXPECT_EQ(slow.detail, "n3: 3799.9 Gflop/s");
  EXPECT_EQ(slow.reference, "95% of the vendor's figure, 4,000 Gflop/s");
  EXPECT_EQ(source_of(slow), "hpl/n3.out:13");
  cluster =
      text::replace_all(cluster, "{at_least: 95%, vendor: {cpu: 4 TFLOPS, gpu: 4 TFLOPS}}", "70%");
  EXPECT_EQ(ruling("hpl (cpu)").reference, "70% of the theoretical peak, 5,325 Gflop/s");
  EXPECT_EQ(status("hpl (cpu)"), "pass");
}

TEST_F(Judge, ARateMayEqualItsLimitAndALatencyMayNot) {
  files["hpl/n1.out"] = hpl("3800");
  files["bandwidth/n1+n2.out"] = bandwidth("46250.00");
  files["latency/n1+n2.out"] = latency("1.50");
  EXPECT_EQ(status("hpl (cpu)"), "pass");
  EXPECT_EQ(status("bandwidth"), "pass");
  EXPECT_EQ(status("latency"), "fail");
  files["bandwidth/n1+n2.out"] = bandwidth("46249.00");
  files["storage/n1.out"] =
      sample("ior.out", "10240.00", "10100.00");  // Over 10 GB/s, and under 10 GiB/s.
  EXPECT_EQ(status("bandwidth"), "fail");
  EXPECT_EQ(status("storage-write (work)"), "fail");
}

TEST_F(Judge, WhatIsMissingCutOrUncheckedIsNotRun) {
  files.erase("hpl/n2.out");
  files["hpl/n3.out"].resize(files["hpl/n3.out"].find("Finished"));
  files["nccl/g1.out"] = sample("nccl.out", "validation: 1", "validation: 0");
  for (int recorded = 0; recorded < 2; ++recorded, record()) {
    EXPECT_EQ(ruling("hpl (cpu)").detail, "2 of 4 nodes have no result that counts: n[2-3]");
    EXPECT_EQ(status("nccl-within-node (gpu)"), "not-run");
    EXPECT_EQ(judgement().decision(), Decision::incomplete);
  }
  files.clear();
  EXPECT_EQ(summary_of(judgement()), "Incomplete: 0 passed, 0 failed, 6 not run.");
}

TEST_F(Judge, ARetryHidesASlowRunButNotAWrongAnswer) {
  files["first-try/n1.txt"] = hpl("2000");
  EXPECT_EQ(status("hpl (cpu)"), "pass");
  EXPECT_NE(remarks().find("leaves out 1 result; some FALL SHORT, on n1"), std::string::npos);
  files["first-try/n1.txt"] = sample("hpl.out", "PASSED", "FAILED");
  EXPECT_EQ(ruling("hpl (cpu)").culprits, Names{"n1"});
}

TEST_F(Judge, WhatIsTooGoodToBeTrueOrLeavesAGpuOutCannotPass) {
  cluster = text::replace_all(cluster, "2 x H100", "4 x H100");
  files["storage/n1.out"] = sample("ior.out", "10240.00", "902400.00");
  for (const auto* other : {"n2", "n3", "n4", "g1"})
    files[fmt::format("latency/n1+{}.out", other)] = latency("0.15");
  for (int recorded = 0; recorded < 2; ++recorded, record()) {
    EXPECT_EQ(ruling("nccl-within-node (gpu)").detail, "it used 2 of the 4 GPUs");
    EXPECT_EQ(status("latency"), "not-run");
    EXPECT_EQ(status("storage-write (work)"), "not-run");
  }
}

TEST_F(Judge, StreamMustNotFitInTheCaches) {
  files["stream/g1.out"] = sample("stream.out");
  EXPECT_EQ(status("stream (gpu)"), "pass");
  files["stream/g1.out"] = sample("stream.out", "200000000", "1000000");
  EXPECT_EQ(ruling("stream (gpu)").detail, "its arrays fit in the processors' caches");
}

TEST_F(Judge, ACrashBeforeTheBannerCountsBesideAGoodRepeat) {
  files["HPL-n3.log"] = "srun: error: n3: task 0: Illegal instruction (core dumped)\n";
  EXPECT_EQ(ruling("hpl (cpu)").culprits, Names{"n3"});
}

TEST_F(Judge, FindsAnOutlierThatMeetsTheCriterion) {
  for (const auto* node : {"n1", "n2", "n4"}) files[fmt::format("hpl/{}.out", node)] = hpl("4500");
  EXPECT_EQ(status("hpl (cpu)"), "pass");
  EXPECT_EQ(ruling("hpl-outliers (cpu)").culprits, Names{"n3"});
}

TEST_F(Judge, TellsOneBadNodeFromThePairsThatItSpoils) {
  throttle("n3", "24000.00");
  EXPECT_EQ(ruling("bandwidth").culprits, Names{"n3"});
  EXPECT_EQ(ruling("bandwidth").faults.size(), 4);
  EXPECT_EQ(judgement().checklist.at(4).status, Status::fail);
}

TEST_F(Judge, TellsOneBadCableFromThePairsThatItSpoils) {
  for (const auto* pair : {"n1+n3", "n1+n4", "n2+n3", "n2+n4"}) {
    const auto file = fmt::format("bandwidth/{}.out", pair);
    job(file).cables = {"leaf1/9"};
    files[file] = sample("osu_bw.out") + bandwidth("24000.00");  // Only on the way back.
  }
  record();
  EXPECT_EQ(ruling("bandwidth").culprits, Names{"leaf1/9"});
}

TEST_F(Judge, AJobThatHungFailsAndOneThatWasSkippedIsNotRun) {
  job("hpl/n2.out").state = JobState::timed_out;
  job("latency/n1+n2.out").state = JobState::skipped;
  record();
  EXPECT_EQ(ruling("hpl (cpu)").detail, "n2: its job timed out");
  EXPECT_EQ(ruling("latency").detail,
            "1 of 10 results are owed; for n1 and n2, its job was skipped");
}

TEST_F(Judge, WhatWasRunByHandFillsAGapInARun) {
  job("nccl/g1.out").state = JobState::skipped;
  record();
  EXPECT_EQ(judgement().decision(), Decision::incomplete);
  files["extra/container.log"] = sample("nccl.out");
  EXPECT_EQ(judgement().decision(), Decision::accepted);
}

TEST_F(Judge, HpccStandsInForHplAndStreamAndTheProbeForOsu) {
  files["hpl/n1.out"] = os::read_unpacked("tests/benchmarks/hpcc.txt.gz", 1 << 20).value();
  add(judge::Test::stream, {"n1"}, files["hpl/n1.out"]);
  files["latency/n1+n2.out"] =
      "# Clusterwright MPI Latency Probe\n# From n1 to n2\n# Size Latency (us)\n8 1.30\n# End of "
      "probe\n";
  record();
  EXPECT_EQ(ruling("hpl (cpu)").measured, "0.8212 Gflop/s");
  EXPECT_EQ(ruling("stream (cpu)").measured, "71.73 GB/s");  // Of two processes.
  EXPECT_EQ(ruling("latency").detail,
            "10 sound results, from 1.2 us to 1.3 us (measured by Clusterwright's probe, in place "
            "of OSU)");
}

TEST_F(Judge, ANodeWithOneRailIsNoOutlierAmongNodesWithTwo) {
  cluster =
      text::replace_all(cluster, "memory: 250 GiB}", "memory: 250 GiB, links: {ib: 2 x NDR}}");
  for (const auto& each : manifest.jobs) {
    if (each.test == judge::Test::bandwidth && !contains(each.nodes, "g1"))
      files[each.output] = bandwidth("96000.00");
  }
  EXPECT_EQ(status("bandwidth-outliers"), "pass");
}

TEST_F(Judge, HoldsSurveysAgainstTheFileAndEachOther) {
  node::Survey survey{.cpu = {"x86_64", "Intel(R) Xeon(R) Platinum 8358", 2, 64, 64},
                      .memory = Bytes::from_gib(251),
                      .ports = {{"eth0", "eth0", NetworkType::ethernet, true, {25e9}},
                                {"mlx5_0:1", "ib0", NetworkType::infiniband, true, {400e9}}},
                      .mounts = {{"/work", "lustre"}},
                      .digests = {{"/etc/ucx/ucx.conf", "1"}}};
  const auto save = [&](const std::string& host) {
    survey.host = host;
    files[host + ".json"] = write_survey(survey);
  };
  for (const auto* host : {"n1", "n2", "n3", "n4"}) save(host);
  EXPECT_EQ(status("inventory (cpu)"), "pass") << ruling("inventory (cpu)").detail;
  survey.mounts.clear();
  survey.digests.begin()->second = "2";
  save("n2");
  EXPECT_EQ(ruling("inventory (cpu)").culprits, Names{"n2"});
  EXPECT_EQ(judgement().checklist.at(4).detail,
            "/etc/ucx/ucx.conf on n2 differs from that of the other cpu nodes");
  EXPECT_EQ(judgement().checklist.at(7).detail, "mounts are wrong on n2");
}

TEST_F(Judge, TheChecklistTakesModulesFromTheChecksOfDeliver) {
  cluster += "software: {}\n";
  const auto line_for = [&](const char* outcome) {
    files["checks.json"] = fmt::format(
        R"({{"checks": [{{"kind": "software", "name": "x", "status": "{}", "origin": "lab"}}]}})",
        outcome);
    return name_of(judgement().checklist.at(5).status);
  };
  for (const auto* outcome : {"pass", "not-run", "fail"}) EXPECT_EQ(line_for(outcome), outcome);
  EXPECT_EQ(judgement().decision(), Decision::rejected);
}

TEST_F(Judge, ALabPassesNothingOfTheHardware) {
  const auto expect_unproven = [&] {
    const auto judged = judgement();
    EXPECT_EQ(judged.decision(), Decision::incomplete);
    for (const auto& each : judged.rulings)
      EXPECT_EQ(each.status == Status::pass, each.origin == Origin::lab) << title_of(each);
    for (const auto& line : judged.checklist)
      EXPECT_FALSE(line.status == Status::pass && line.origin == Origin::hardware);
  };
  record(Origin::lab);
  expect_unproven();
  files.erase(manifest_file);
  for (const auto& each : manifest.jobs)
    files[each.output].insert(0, stamp(Origin::lab, each) + "\n");
  expect_unproven();
}

TEST_F(Judge, InALabAThrottledNodeFailsAndOneSlowPairIsNoise) {
  record(Origin::lab);
  files["bandwidth/n1+n2.out"] = bandwidth("5000.00");
  EXPECT_EQ(status("bandwidth-outliers"), "pass");
  throttle("n4", "5000.00");
  EXPECT_EQ(ruling("bandwidth-outliers").culprits, Names{"n4"});
}

TEST_F(Judge, InALabARepeatAtAQuieterTimeBlamesNoOtherNode) {
  for (auto& each : manifest.jobs) each.attempts = contains(each.nodes, "n4") ? 2 : 1;
  record(Origin::lab);
  throttle("n4", "480000.00");
  EXPECT_EQ(status("bandwidth-outliers"), "pass");
  throttle("n4", "5000.00");
  EXPECT_EQ(ruling("bandwidth-outliers").culprits, Names{"n4"});
}

TEST_F(Judge, PlacesLooseOutputsByPathLabelOrCaption) {
  files = {{"N1.example.org/linpack.log", sample("hpl.out")},
           {"pdsh.log", "n2: " + text::replace_all(sample("hpl.out"), "\n", "\nn2: ")},
           {"all.log", "== n3 ==\n" + sample("hpl.out") + "== n4 ==\n" + sample("hpl.out")},
           {"slurm-7.out", "Running on n[1-2]\n" + latency("2.00")}};
  EXPECT_EQ(status("hpl (cpu)"), "pass");
  EXPECT_EQ(ruling("latency").detail, "n1 and n2: 2 us");
}

TEST_F(Judge, AnOutputOfUnknownNodesCanFailButNotPass) {
  files = {{"latency.txt", latency("1.20")}, {"hpl.txt", hpl("100")}};
  EXPECT_EQ(ruling("latency").detail, "no result says which nodes it is of");
  EXPECT_EQ(status("hpl (unnamed nodes)"), "fail");
}

TEST_F(Judge, SetsAsideWhatDoesNotMeasureTheCriterion) {
  files = {
      {"hpl-g1.out", hpl("400000")},
      {"hpl-n1.out", hpl("16000")},
      {"bw-n1-n2.out", bandwidth("90000.00")},
      {"rdma-n1-n2.out", sample("ib_write_bw.out", "LID 0x12", "LID 0x11")},
      {"bibw-n1-n2.out", sample("osu_bw.out", "MPI Bandwidth", "MPI Bi-Directional Bandwidth")},
      {"notes.txt", "All went well.\n"}};
  EXPECT_TRUE(judgement().measurements.empty());
  for (const auto& entry : files)
    EXPECT_NE(remarks().find(entry.first), std::string::npos) << entry.first;
}

TEST_F(Judge, RefusesARecordThatItCannotTrust) {
  EXPECT_FALSE(parse_manifest(R"({"format": 2, "origin": "lab", "jobs": []})"));
  EXPECT_FALSE(parse_manifest(to_json(manifest).substr(0, 200)));
  manifest.jobs[0].output = "../other/n1.out";
  EXPECT_FALSE(parse_manifest(to_json(manifest)));
}

TEST_F(Judge, NamesOfFilesStayTextOnThePageAndInTheSpreadsheet) {
  files["=<script>x.out"] = latency("9.00");
  const auto judged = judgement();
  EXPECT_EQ(verdict_page(judged).find("<script>x"), std::string::npos);
  EXPECT_NE(verdict_page(judged).find("&lt;script&gt;x"), std::string::npos);
  EXPECT_NE(verdict_files(judged).at("measurements.csv").content.find(",'=<script>"),
            std::string::npos);
}

/// The rows, less their first two cells.
std::string compared(const Files& a, const Files& b) {
  const auto words = words_of(compare({{"a", folder_of(a)}, {"b", folder_of(b)}}).value());
  return text::join({words.at(1).begin() + 2, words.at(1).end()}, " | ");
}

TEST(Compare, KnowsWhichWayIsBetter) {
  EXPECT_EQ(compared({{"x", hpl("4000")}}, {{"x", hpl("3000")}}),
            "Gflop/s | 4,000 | 3,000 | 0.75 worse");
  EXPECT_EQ(compared({{"x", latency("2.00")}}, {{"x", latency("1.50")}}),
            "us | 2 | 1.5 | 0.75 better");
  EXPECT_EQ(compared({{"x", hpl("4000")}}, {{"x", hpl("4040")}}),
            "Gflop/s | 4,000 | 4,040 | 1.01 same");
}

TEST(Compare, CallsNoWinnerWithinTheNoise) {
  EXPECT_EQ(compared({{"x", hpl("100") + hpl("110") + hpl("130")}}, {{"x", hpl("121")}}),
            "Gflop/s | 110 (3 from 100 to 130) | 121 | 1.10 unclear");
}

TEST(Compare, BringsUnitsTogether) {
  const auto in_gigabits =
      text::replace_all(sample("ib_write_bw.out", "MB/sec", "Gb/sec"), "45000.00", "377.49");
  EXPECT_EQ(compared({{"x", sample("ib_write_bw.out")}}, {{"x", in_gigabits}}),
            "MB/sec | 45,000 | 45,000 | 1.00 same");
}

TEST(Compare, SaysWhatMakesItUnfair) {
  const Files other{{"small", sample("hpl.out", "115200", "57600")},
                    {"wrong", sample("hpl.out", "PASSED", "FAILED")}};
  EXPECT_EQ(compare({{"a", folder_of({{"x", hpl("4000")}})}, {"b", folder_of(other)}})->remarks,
            (Names{"no figure was measured twice, so any change may be noise",
                   "hpl was not run alike: A has N 115200; B has N 57600",
                   "in B, left out as failed: wrong"}));
  EXPECT_EQ(compare({{"a", folder_of(other)}, {"b", folder_of({})}}).error().message,
            "b holds no benchmark that ran to its end without error");
}

}  // namespace
}  // namespace cw::judge
