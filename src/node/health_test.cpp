#include "node/health.h"

#include <gtest/gtest.h>

#include "node/inspect.h"
#include "text/text.h"

namespace cw::node {
namespace {

constexpr const char* ours = "node health: 7 GPUs, not 8";

Standing standing(const std::string& state, const std::string& reason = "") {
  const auto line = reason.empty() ? "" : "   Reason=" + reason + " [root@2026-03-01T09:30:00]\n";
  return read_standings(
             fmt::format("NodeName=g1 Arch=x86_64\n   State={} ThreadsPerCore=1\n{}", state, line))
      .at(0);
}

TEST(Health, DrainsAFaultyNodeOnceForEachReason) {
  EXPECT_EQ(decide(standing("MIXED"), ours), Action::drain);
  EXPECT_EQ(decide(standing("IDLE+DRAIN", ours), ours), Action::none);
  EXPECT_EQ(decide(standing("IDLE+DRAIN", ours), "node health: 6 GPUs, not 8"), Action::drain);
}

TEST(Health, ResumesOnlyItsOwnDrain) {
  EXPECT_EQ(decide(standing("IDLE"), ""), Action::none);
  EXPECT_EQ(decide(standing("IDLE+DRAIN", ours), ""), Action::resume);
  EXPECT_EQ(decide(standing("IDLE+DRAIN", "new DIMM on order"), ""), Action::leave);
  EXPECT_EQ(decide(standing("IDLE+DRAIN", std::string("see ") + ours), ""), Action::leave);
  EXPECT_EQ(decide(standing("DOWN", "Node unexpectedly rebooted"), ""), Action::leave);
}

TEST(Health, KeepsAnothersReasonAndAPendingReboot) {
  EXPECT_EQ(decide(standing("IDLE+DRAIN", "new DIMM on order"), ours), Action::leave);
  EXPECT_EQ(decide(standing("IDLE+DRAIN+REBOOT_REQUESTED", ours), ""), Action::leave);
}

TEST(Health, DrainsANodeThatIsAboutToReturnWithItsFault) {
  EXPECT_EQ(decide(standing("DOWN+NOT_RESPONDING", "Not responding"), ours), Action::drain);
}

TEST(Health, KeepsAReasonShortAndCountsTheRest) {
  std::vector<Mismatch> many(12,
                             {Aspect::link, "mlx5_0:1 to \"ib\" runs at 200 Gb/s, not 400 Gb/s"});
  many.push_back({Aspect::cpu, "4 sockets, not 2", false});
  const auto reason = reason_for(many);
  EXPECT_TRUE(reason.starts_with("node health: mlx5_0:1 to 'ib' runs at")) << reason;
  EXPECT_TRUE(reason.ends_with("; and 9 more")) << reason;
  EXPECT_EQ(reason_for({many.back()}), "");
}

/// What a node that should have two H100s is drained for, given nvidia-smi's answer.
std::string reason_given(const os::Outcome& answer, bool in_job = false) {
  Survey survey{.gpus = {{"0000:1b:00.0"}, {"0000:3b:00.0"}}};
  take_nvidia_smi(answer, in_job, survey);
  return reason_for(compare(survey, {.gpus = {{{"H100", {"h100"}}, 2, Bytes::from_gib(80)}}}));
}

std::string with_first(const std::string& second) {
  return "00000000:1B:00.0, NVIDIA H100 80GB HBM3, 81559, 0, 550.90.07\n" + second;
}

TEST(NvidiaSmi, FindsWhatIsWrongWithAGpu) {
  const auto second = [](const std::string& rest) {
    return reason_given({.out = with_first("00000000:3B:00.0, NVIDIA H100 80GB HBM3, " + rest)});
  };
  EXPECT_EQ(second("81559, [N/A], 550.90.07\n"), "");
  EXPECT_EQ(second("99999999999999, 0, 550.90.07\n"), "");
  EXPECT_EQ(second("81559, 2, 550.90.07\n"),
            "node health: GPU 0000:3b:00.0 has 2 uncorrected memory errors");
  EXPECT_EQ(second("81559, [GPU requires reset], 550.90.07\n"),
            "node health: GPU 0000:3b:00.0 needs a reset");
  EXPECT_EQ(second("40960, 0, 550.90.07\n"),
            "node health: GPU 0000:3b:00.0 has 40960 MiB, not 80 GiB");
  EXPECT_EQ(reason_given({.timed_out = true}), "node health: nvidia-smi: timed out");
}

TEST(NvidiaSmi, MissesNoGpuThatAJobIsMerelyKeptFrom) {
  EXPECT_EQ(reason_given({.out = with_first("")}), "node health: 1 GPU, not 2");
  EXPECT_EQ(reason_given({.out = with_first("")}, true), "");
  EXPECT_EQ(reason_given({.status = 6, .out = "No devices were found\n"}, true), "");
}

TEST(Survey, IsReadBackFromAmongAJobsOutputAndNeverWhenCutOff) {
  const Survey survey{.host = "g1",
                      .mounts = read_mounts("a:/b /my\\040data nfs4 ro,vers=4.2 0 0\n"),
                      .locked_memory = Bytes{65536}};
  const auto written = write_survey(survey);
  const auto read = read_survey("Welcome {you}\n" + written + "srun: done }\n");
  ASSERT_TRUE(read) << read.error().message;
  EXPECT_EQ(write_survey(*read), written);
  EXPECT_EQ(read->mounts.at(0).path, "/my data");
  for (std::size_t length = 0; length < written.size() - 1; ++length)
    EXPECT_FALSE(read_survey(written.substr(0, length))) << length;
}

TEST(Survey, IsReadWithItsKeysInAnyOrder) {
  const auto written = write_survey({.host = "g1"});
  const auto moved = text::replace_all(text::replace_all(written, "\"survey\": 1,", ""),
                                       "\"versions\"", "\"survey\": 1, \"versions\"");
  EXPECT_EQ(write_survey(read_survey("Welcome {you}\n" + moved).value()), written);
}

TEST(Survey, WithAnAbsurdFigureIsRefused) {
  const auto written = write_survey({.cpu = {.cores = 64}});
  EXPECT_EQ(read_survey(text::replace_all(written, ": 64", ": 4294967360")).error().message,
            "cannot read the survey: 4294967360 is out of range");
}

TEST(Survey, DigestsOnlyWhatAFileSays) {
  EXPECT_EQ(digest_of("# today\r\nA=1\r\n\r\n  B=2"), digest_of("A=1\nB=2\n"));
  EXPECT_NE(digest_of("A=1\nB=3\n"), digest_of("A=1\nB=2\n"));
}

}  // namespace
}  // namespace cw::node
