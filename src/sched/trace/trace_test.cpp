// SWF, event files, and what is no trace at all.
#include "sched/trace/trace_testing.h"

namespace cw::sched {
namespace {

constexpr std::string_view swf = R"(; Note: user, submit, start, end
; UnixStartTime: 1000000
; TimeZone: 3600
; MaxProcs: 16
  3  10   5  100   4 12.5 -1   8  200 2048 1  7  2 -1 -1 -1 -1 -1
  2  10  -1  300   4   -1 -1  -1  200   -1 1  7 -1 -1 -1 -1 -1 -1
 10   0   0   50  32   -1 -1   2   60   -1 1  1  1 -1 -1 -1 -1 -1
 11  20   0    0   1   -1 -1   1   60   -1 1  1  1 -1 -1 -1 -1 -1
 12  20   0   70   1   -1 -1   1   -1   -1 1  1  1 -1 -1 -1 -1 -1
 12  20   0   30   1   -1 -1   1   -1   -1 2  1  1 -1 -1 -1 -1 -1
 13  -1   0   70   1   -1 -1   1   60   -1 1  1  1 -1 -1 -1 -1 -1
 14  20   0   70  -1   -1 -1  -1   60   -1 5  1  1 -1 -1 -1 -1 -1
 15 30 0 7)";

TEST(Swf, KeepsWhatSlurmCouldRun) {
  const auto trace = trace_from(swf);
  EXPECT_EQ(trace.format, "SWF");
  EXPECT_EQ(trace.workload.origin, 1003600);
  EXPECT_EQ(jobs_of(trace),
            (Texts{"10: 0 0 0, 50 of 60, user1/group1/ --ntasks=2",
                   "2: 10 10 -1, 300 of 200, user7// --ntasks=4",
                   "3: 10 10 15, 100 of 200, user7/group2/ --ntasks=8 --mem-per-cpu=2M",
                   "11: 20 20 20, 0 of 60, user1/group1/ --ntasks=1",
                   "12: 20 20 20, 70 of 120, user1/group1/ --ntasks=1"}));
}

TEST(Swf, FiltersForEasy) {
  const auto trace = trace_from(swf, {.for_easy = true});
  EXPECT_EQ(trace.workload.processors, 16);
  ASSERT_EQ(trace.workload.jobs.size(), 2);
  EXPECT_EQ(trace.workload.jobs[0].runtime, 200);
  EXPECT_EQ(trace.workload.asks.size(), 2);
  EXPECT_EQ(remarks_of(trace),
            (Texts{"dropped 1 from 7: the job is larger than the machine",
                   "dropped 1 from 8: the job ran for no time",
                   "dropped 1 from 9: the job has no requested time (field 9)",
                   "dropped 1 from 11: the job has no submit time (field 2)",
                   "dropped 1 from 12: the job has no size (fields 5 and 8)",
                   "dropped 1 from 13: the row is not 18 numbers (first '15 30 0 7')",
                   "repaired 1 from 6: the job ran past its requested time, and is cut to it",
                   "merged 1 from 10: the row is a piece of a job that has its own row"}));
  EXPECT_EQ(trace_from(swf, {.for_easy = true, .processors = 32}).workload.jobs.size(), 3);
}

TEST(Swf, EasyNeedsTheSizeOfTheMachine) {
  const std::string row = "1 0 0 5 1 -1 -1 1 60 -1 1 1 1 -1 -1 -1 -1 -1";
  EXPECT_EQ(error_of(row, {.for_easy = true}),
            "the trace does not say how many processors the machine has; give the number with "
            "--processors");
  EXPECT_EQ(trace_from("; MaxNodes: 4\r" + row, {.for_easy = true}).workload.processors, 4);
}

TEST(Swf, BreaksTiesByNumberAndNotByText) {
  std::string text;
  for (const int number : {100, 9, 20, 10})
    text += fmt::format("{} 0 0 5 1 -1 -1 1 60 -1 1 1 1 -1 -1 -1 -1 -1\r\n", number);
  Texts ids;
  const auto trace = trace_from(text);
  for (const auto& job : trace.workload.jobs) ids.push_back(job.id);
  EXPECT_EQ(ids, (Texts{"9", "10", "20", "100"}));
}

TEST(Events, ReadsSubmissions) {
  const auto trace = trace_from(R"(# A comment
-dt 10.75 -e submit_batch_job | -sim-walltime 12.00 --uid=ann -J jobid_00002 -N 1 -n 4 -t 1-00:00:00 -q Long --gres=gpu:1 --gres=gpu:2 pseudo.job
-dt 0 -e submit_batch_job | -jid 1001 -sim-walltime -1 --uid=bob -t 00:07:00 -n 12 -c2 -A lab -d afterok:1 pseudo.job
-dt 11 -e submit_batch_job | -jid 3 -sim-walltime 5 --uid=bob -w n1 pseudo.job
-dt 12 -e node_down | n1
-dt 13 -e submit_batch_job | -jid 4 -sim-walltime 5 --colour red -n 4 pseudo.job
-dt 14 -e submit_batch_job | -jid 5 -sim-walltime 5 -n many pseudo.job
-dt 15 -e submit_batch_job | -jid 6 -n 1 pseudo.job
)");
  EXPECT_EQ(jobs_of(trace),
            (Texts{"1001: 0 0 -1, 420 of 420, bob/lab/ --cpus-per-task=2 --ntasks=12",
                   "2: 10 10 -1, 12 of 86400, ann//long --gres=gpu:2 --nodes=1 --ntasks=4",
                   "3: 11 11 -1, 5 of 0, bob// --nodelist=n1"}));
  EXPECT_EQ(trace.workload.asks[0].processors, 24);
  EXPECT_EQ(
      remarks_of(trace),
      (Texts{"dropped 1 from 5: the event is no submission",
             "dropped 1 from 6: a word is no option of sbatch (first '--colour')",
             "dropped 1 from 7: sbatch would refuse the options (first '--ntasks=many ')",
             "dropped 1 from 8: the job has neither -sim-walltime nor a time limit",
             "repaired 1 from 3: -sim-walltime is absent or -1, so the job runs until its limit",
             "repaired 1 from 3: --dependency is left out"}));
}

TEST(Trace, SaysWhatElseTheTextIs) {
  EXPECT_EQ(error_of("\n"), "the trace has no jobs");
  EXPECT_EQ(error_of("\xff\xfeJ"), "the trace cannot be read: it is in UTF-16; save it as UTF-8");
  EXPECT_EQ(error_of("{\"jobs\": []}"),
            "the trace cannot be read: it is JSON; export it from sacct without --json");
  EXPECT_TRUE(error_of("1|ann|2024-01-02T03:04:05\n").ends_with(sacct_command));
}

TEST(Trace, RefusesTooManyJobsBeforeItReadsThem) {
  const auto text = "-dt 0 -e submit_batch_job" + std::string(limits::trace_lines + 1, '\n');
  EXPECT_EQ(
      error_of(text),
      "the trace has more than 10,000,000 lines; export a shorter period, with --allocations");
}

TEST(Trace, ReadsPublicTraces) {
  if (!os::exists(real_traces)) GTEST_SKIP() << "../shared is not here";
  for (const auto& [name, rows, jobs] : {std::tuple{"LLNL-Atlas-2006-2.1-cln.swf.gz", 43778, 39207},
                                         {"cirrus-2024-sacct.csv", 11635, 11436},
                                         {"sacct-samples/sacct_dump2110.log", 7, 1},
                                         {"sacct-samples/sacct_submitline_multiline.log", 12, 2},
                                         {"ub-hpc-week/workload_week.events.gz", 19579, 19579}}) {
    const auto trace = real_trace(name);
    EXPECT_EQ(trace.rows, rows) << name;
    EXPECT_EQ(trace.workload.jobs.size(), jobs) << name;
  }
}

TEST(Trace, SacctAgreesWithTheEventsThatWereSubmitted) {
  if (!os::exists(real_traces)) GTEST_SKIP() << "../shared is not here";
  const auto truth = real_trace("ub-micro-real-slurm/jobs500.events").workload;
  const auto read = real_trace("ub-micro-real-slurm/sacct.txt").workload;
  ASSERT_EQ(read.jobs.size(), truth.jobs.size());
  for (std::size_t i = 0; i < truth.jobs.size(); ++i) {
    const auto& job = read.jobs[i];
    const auto& meant = truth.jobs[i];
    EXPECT_EQ(job.id, meant.id);
    EXPECT_EQ(job.limit, meant.limit);
    EXPECT_EQ(read.owners[job.owner], truth.owners[meant.owner]);
    EXPECT_EQ(read.asks[job.ask].processors, truth.asks[meant.ask].processors);
    for (const auto* option : {"--gres=gpu:1", "--gres=gpu:2", "--mem=500000"}) {
      EXPECT_EQ(request_of(read, job).find(option) == std::string::npos,
                request_of(truth, meant).find(option) == std::string::npos)
          << job.id;
    }
  }
}

}  // namespace
}  // namespace cw::sched
