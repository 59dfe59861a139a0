#include "benchmark/benchmark.h"

#include <array>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "compute/random.h"
#include "os/file.h"
#include "os/gzip.h"
#include "text/text.h"

namespace cw::benchmark {
namespace {

struct Sample {
  const char* file;
  const char* benchmark;
  double value;
  const char* unit;
  const char* last_words;  ///< Without them it is cut off. Null for a tool that marks no end.
};

constexpr auto samples = std::to_array<Sample>({
    {"hpl.out", "hpl", 4000, "Gflop/s", "End of Tests"},
    {"stream.out", "stream", 310000, "MB/s", "Solution Validates"},
    {"osu_latency.out", "osu_latency", 1.2, "us", nullptr},
    {"osu_bw.out", "osu_bw", 48000, "MB/s", nullptr},
    {"nccl.out", "nccl-tests", 350, "GB/s", "Collective test concluded"},
    {"fio.out", "fio", 116, "MiB/s", "READ: bw"},
    {"netgauge.out", "netgauge", 415.42, "Mbit/s", "64 bytes"},
    {"ior.out", "ior", 10240, "MiB/s", "Finished"},
    {"ib_write_bw.out", "ib_write_bw", 45000, "MB/sec", "0.720000\n-"},
});

std::string sample(const char* file) {
  return os::read_file(os::Path("tests/benchmarks") / file).value();
}

std::string with_prefix(const std::string& output, std::string_view prefix) {
  return fmt::format("{}{}\n", prefix,
                     text::replace_all(output, "\n", fmt::format("\n{}", prefix)));
}

/// "hpl ok, stream failed".
std::string statuses(const std::string& output) {
  std::vector<std::string> words;
  for (const auto& run : parse(output))
    words.push_back(fmt::format("{} {}", run.benchmark, name_of(run.status)));
  return text::join(words, ", ");
}

std::string edited(const char* file, std::string_view from, std::string_view to) {
  EXPECT_NE(sample(file).find(from), std::string::npos) << from;
  return statuses(text::replace_all(sample(file), from, to));
}

void expect_is(const benchmark::Run& run, const Sample& expected) {
  EXPECT_EQ(run.benchmark, expected.benchmark);
  EXPECT_EQ(name_of(run.status), "ok") << run.reason;
  EXPECT_EQ(run.headline.value_or(Metric{}).value, expected.value);
  EXPECT_EQ(run.unit, expected.unit);
}

TEST(Parse, ReadsEachToolWhateverSurroundsIt) {
  for (const auto& each : samples) {
    const auto plain = sample(each.file);
    for (const auto& output :
         {plain, "Loading openmpi/4.1\nJob 7 starts\n" + plain + "real 0m3.1s\n3 files removed\n",
          "\xEF\xBB\xBF" + text::replace_all(plain, "\n", "\r\n"), with_prefix(plain, "0: "),
          with_prefix(plain, "Mon Mar  2 10:00:00 2026<stdout>:"),
          with_prefix(plain, "Mon Mar  2 10:00:00 2026[1,0]<stdout>:"),
          with_prefix(plain, "node07: "), with_prefix(plain, "[1,0]<stdout>:"),
          with_prefix(plain, "\x1b[32m"), with_prefix(plain, "2026-03-02T10:00:01Z "),
          with_prefix(plain, "    ")}) {
      SCOPED_TRACE(output.substr(0, 200));
      const auto runs = parse(output);
      ASSERT_EQ(runs.size(), 1);
      expect_is(runs[0], each);
    }
  }
}

TEST(Parse, ReadsAllOfOneLogInOrder) {
  std::string log;
  for (const auto& each : samples) log += sample(each.file) + sample(each.file);
  const auto runs = parse(log);
  ASSERT_EQ(runs.size(), 2 * samples.size());
  for (std::size_t i = 0; i < runs.size(); ++i) expect_is(runs[i], samples.at(i / 2));
}

TEST(Parse, TakesApartWhatPdshInterleaves) {
  std::string log;
  for (const auto& line : text::split(sample("hpl.out"), '\n'))
    log += fmt::format("n1: {}\nn2: {}\n", line, text::replace_all(line, "4.0000e", "3.0000e"));
  const auto runs = parse(log);
  ASSERT_EQ(runs.size(), 2);
  EXPECT_EQ(runs[1].hosts, std::vector<std::string>{"n2"});
  EXPECT_EQ(runs[0].headline->value, 4000);
  EXPECT_EQ(runs[1].headline->value, 3000);
}

TEST(Parse, NothingThatIsCutBeforeItsEndIsOk) {
  for (const auto& each : samples) {
    if (each.last_words == nullptr) continue;
    const auto output = sample(each.file);
    const auto end = output.rfind(each.last_words);
    ASSERT_NE(end, std::string::npos) << each.file;
    for (std::size_t length = end % 7; length <= end; length += 7 * (1 + (end / 3000))) {
      for (const auto& run : parse(std::string_view(output).substr(0, length)))
        EXPECT_NE(run.status, Status::ok) << each.file << " cut at byte " << length;
    }
  }
  const auto other_end = text::replace_all(sample("ib_write_bw.out"),
                                           "local address: LID 0x11 QPN 0x0047 PSN 0x1a2b3c",
                                           "local address: LID 0x12 QPN 0x0048 PSN 0x4d5e6f");
  EXPECT_EQ(statuses(sample("ib_write_bw.out") + other_end), "ib_write_bw ok");
  EXPECT_EQ(statuses(sample("ib_write_bw.out") + other_end.substr(0, other_end.find("#bytes"))),
            "ib_write_bw incomplete");
  EXPECT_EQ(edited("osu_bw.out", "48000.00\n", "480"), "osu_bw incomplete");
  EXPECT_EQ(statuses("# OSU MPI Latency Test v7.4\n# Size Latency (us)\n1 1.18\n"),
            "osu_latency incomplete");
}

TEST(Parse, WrongAnswersFail) {
  EXPECT_EQ(edited("hpl.out", "PASSED", "FAILED"), "hpl failed");
  EXPECT_EQ(edited("hpl.out", "2.71828183e-03", "2.7e+03"), "hpl failed");
  EXPECT_EQ(edited("hpl.out", "2.71828183e-03", "-nan"), "hpl failed");
  EXPECT_EQ(edited("stream.out", "Solution Validates", "Failed Validation on array a[]"),
            "stream failed");
  EXPECT_EQ(edited("nccl.out", "360.00       0\n", "360.00       3\n"), "nccl-tests failed");
  EXPECT_EQ(edited("nccl.out", "0 OK", "2 FAILED"), "nccl-tests failed");
  EXPECT_EQ(
      edited("ior.out", "Summary", "WARNING: Incorrect data on read (9 errors found).\nSummary"),
      "ior failed");
  EXPECT_EQ(edited("ib_write_bw.out", " 65536 ", " Completion with error at client\n"),
            "ib_write_bw failed");
}

TEST(Parse, AVerdictWithCheckingOffIsUnchecked) {
  EXPECT_EQ(edited("nccl.out", "validation: 1", "validation: 0"), "nccl-tests unchecked");
  EXPECT_EQ(edited("nccl.out", ".00       0", ".00     N/A"), "nccl-tests unchecked");
  EXPECT_EQ(edited("hpl.out", "||Ax-b||", ""), "hpl unchecked");
}

TEST(Parse, ACrashOfWhatFollowsAFinishedTestIsNotItsOwn) {
  const auto hpl = sample("hpl.out");
  const std::string crash = "srun: error: n3: task 0: Exited with exit code 1\n";
  EXPECT_EQ(statuses(hpl + crash), "hpl failed");
  EXPECT_EQ(statuses(hpl + "+ srun ./collect_logs.sh\n" + crash), "hpl ok");
}

TEST(Parse, AShortTableThatEndsInAnErrorIsNotOk) {
  const auto whole = sample("osu_bw.out");
  const auto begun = whole.substr(0, whole.find("4194304"));
  EXPECT_EQ(statuses(begun + "[1.1] [n1:1:0] ucp_ep.c:1465 UCX  ERROR ep 0x1: error\n"),
            "osu_bw failed");
  EXPECT_EQ(
      statuses(begun + "flush.c:28 UCX  ERROR req 0x1: error during flush: Endpoint timeout\n"),
      "osu_bw ok");
  EXPECT_EQ(statuses(begun + "TERM_RUNLIMIT: job killed after reaching LSF run time limit.\n"),
            "osu_bw incomplete");
  EXPECT_EQ(
      statuses(
          begun +
          "[n1:mpispawn_0][child_handler] MPI process (rank: 0, pid: 1) exited with status 252\n"),
      "osu_bw failed");
}

TEST(Parse, ACrashFailsOnlyTheTestThatItEnds) {
  const auto hpl = sample("hpl.out");
  const auto begun = hpl.substr(0, hpl.find("WR11"));
  EXPECT_EQ(statuses(sample("stream.out") + begun + "Segmentation fault (core dumped)\n" +
                     sample("ior.out")),
            "stream ok, hpl failed, ior ok");
  EXPECT_EQ(statuses(sample("osu_latency.out") +
                     "mpirun noticed that process rank 1 exited on signal 11\n"),
            "osu_latency failed");
  const std::string stopped =
      "slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2026-03-02T10:00:00 DUE TO TIME LIMIT ***\n";
  EXPECT_EQ(statuses(sample("osu_latency.out") + stopped), "osu_latency incomplete");
  EXPECT_EQ(statuses(hpl + stopped), "hpl ok");
}

TEST(Parse, ReadsWhatRealProgramsPrinted) {
  expect_is(parse(sample("fio.terse")).at(0), {"", "fio", 819200, "KiB/s", ""});
  for (const auto& each :
       {Sample{"fio.json.gz", "fio", 240941, "KiB/s", "}"},
        Sample{"graph500.out.gz", "graph500", 8225840, "TEPS", "stddev_validate"},
        Sample{"hpcc.txt.gz", "hpcc", 0.000821247, "Tflop/s", "End of HPC"}}) {
    const auto output =
        os::read_unpacked(os::Path("tests/benchmarks") / each.file, 1 << 20).value();
    const auto runs = parse(output);
    ASSERT_EQ(runs.size(), 1);
    expect_is(runs[0], each);
    EXPECT_EQ(statuses(output.substr(0, output.rfind(each.last_words))),
              fmt::format("{} incomplete", each.benchmark));
  }
}

TEST(Parse, TakesNoAbsurdFigure) {
  EXPECT_EQ(parse(sample("osu_bw.out") + "9000000000000000000 1.00\n").at(0).largest_message,
            4 << 20);
  EXPECT_EQ(parse(R"({"fio version": "3", "jobs": [{"jobname": "a", "write": {"bw": 1e308}}]})")
                .at(0)
                .reason,
            "job 'a' has an absurd rate");
}

TEST(Parse, KeepsUnitsApart) {
  const auto bits = [](const char* file) {
    return parse(sample(file)).at(0).headline->rate()->bits_per_second;
  };
  EXPECT_EQ(bits("osu_bw.out"), 384e9);
  EXPECT_EQ(bits("ior.out"), 8 * 10 * 0x1p30);
  EXPECT_EQ(bits("ib_write_bw.out"), 8 * 45000 * 0x1p20);  // perftest's MB is a MiB.
  EXPECT_EQ((Metric{"", 370, "Gb/sec"}).rate()->bits_per_second, 370e9);
  EXPECT_FALSE((Metric{"", 1, "Gflop/s"}).rate());
}

TEST(Parse, SurvivesLinesThatAreShuffledAndClipped) {
  std::vector<std::string> lines;
  for (const auto& each : samples) {
    for (const auto& line : text::words(sample(each.file), "\n")) {
      for (const auto part : {1, 1, 2}) lines.push_back(line.substr(0, line.size() / part));
    }
  }
  Random random(1);
  for (int round = 0; round < 20; ++round) {
    random.shuffle(lines);
    for (const auto& run : parse(text::join(lines, "\n")))
      EXPECT_EQ(run.reason.empty(), run.status == Status::ok);
  }
}

}  // namespace
}  // namespace cw::benchmark
