#include <gtest/gtest.h>

#include "import/import_testing.h"
#include "spec/spec.h"

namespace cw::import {
namespace {

using Lines = std::vector<std::string>;

constexpr const char* head = "ClusterName=c\nSlurmctldHost=head\n";

std::string nodes_of(const std::string& lines, const std::string& gres = "") {
  return section(import_files({{"slurm.conf", head + lines}, {"gres.conf", gres}}), "nodes");
}

TEST(ConfFiles, FillsInTheCpuLayoutAsSlurmDoes) {
  EXPECT_EQ(nodes_of("NodeName=a CPUs=8"), "a: {hosts: a, cpu: {sockets: 8, cores: 1}}");
  EXPECT_EQ(nodes_of("NodeName=a CPUs=16 CoresPerSocket=4 ThreadsPerCore=2"),
            "a: {hosts: a, cpu: {sockets: 2, cores: 4}, smt: true}");
  EXPECT_EQ(nodes_of("NodeName=a Procs=8 Sockets=2 CoresPerSocket=4 ThreadsPerCore=4"),
            "a: {hosts: a, cpu: {sockets: 2, cores: 4, threads_per_core: 4}, smt: true, cpus: 8}");
  EXPECT_EQ(nodes_of("NodeName=a Boards=2 SocketsPerBoard=2 RealMemory=2k Weight=010"),
            "a: {hosts: a, cpu: {sockets: 4, cores: 1}, boards: 2, memory: 2 GiB, weight: 8}");
}

TEST(ConfFiles, MakesOneClassOfEqualNodesHoweverTheyAreWritten) {
  EXPECT_EQ(nodes_of("nodename=DEFAULT sockets=2\nNodeName=r2n[1-2] CPUs=2\nNodeName=r1n2 "
                     "SocketsPerBoard=2\nNodeName=r1n1 \\\n State=UNKNOWN"),
            R"(cpu: {hosts: "r[1-2]n[1-2]", cpu: {sockets: 2, cores: 1}})");
}

TEST(ConfFiles, KeepsWhatVariesByHostInOneClass) {
  EXPECT_EQ(nodes_of("NodeName=gp3 NodeAddr=10.0.0.9 Weight=5 Gres=gpu\nNodeName=gp1 Weight=7 "
                     "Gres=gpu:1\nNodeName=gp2 NodeAddr=10.0.0.8 Weight=6 Gres=gpu:1",
                     "NodeName=gp[1-2] Name=gpu File=/dev/a\nNodeName=gp3 Name=gpu File=/dev/b"),
            R"(gp:
  hosts: "gp[1-3]"
  cpu: {sockets: 1, cores: 1}
  gpus: {count: 1}
  host_weights: [7, 6, 5]
  settings: {NodeAddr: "gp1,10.0.0.[8-9]"}
  gres: [{NodeName: "gp[1-2]", Name: gpu, File: /dev/a}, {NodeName: gp3, Name: gpu, File: /dev/b}])");
}

TEST(ConfFiles, WritesThousandsOfClassesThatReadBackAsTheyAre) {
  std::string lines = "PartitionName=p Nodes=ALL\n";
  for (int i = 0; i < 1100; ++i) lines += fmt::format("NodeName=m{} RealMemory={}\n", i, 2000 + i);
  const auto outcome = import_site(lines);
  const spec::Spec file(outcome.text);
  EXPECT_FALSE(file.diagnostics.has_errors());
  EXPECT_EQ(file.cluster.value().nodes.size(), 1101);
  EXPECT_EQ(names_of(outcome.cluster.value().nodes), names_of(file.cluster.value().nodes));
  EXPECT_EQ(names_of(outcome.cluster.value().partitions), Lines{"p"});
}

TEST(ConfFiles, PadsARangeAsSlurmDoes) {
  const auto outcome = import_site("NodeName=w-1[9-010],x[08-9]\nPartitionName=p Nodes=w-1[9-010]");
  EXPECT_EQ(said(outcome), Lines{});
  EXPECT_EQ(outcome.cluster.value().nodes.back().hosts, (Lines{"w-19", "w-110", "x08", "x09"}));
  EXPECT_EQ(section(outcome, "partitions"), R"(p: {nodes: "w-[19,110]"})");
}

TEST(ConfFiles, KeepsAPlusInAPartitionsName) {
  const auto outcome = import_site(
      "PreemptType=preempt/partition_prio\nPreemptMode=REQUEUE\nPartitionName=gpu Nodes=n1\n"
      "PartitionName=gpu+ Nodes=n1 PriorityTier=2 PreemptMode=off");
  EXPECT_EQ(names_of(outcome.cluster.value().partitions), (Lines{"gpu", "gpu+"}));
  EXPECT_EQ(outcome.cluster.value().partitions.front().preempted_by, Lines{"gpu+"});
}

TEST(ConfFiles, LeavesOutAValueThatAHashOrALoneQuoteBreaks) {
  const auto cut = import_site("NodeName=n2 State=DRAIN \\\n Reason=\"bad DIMM #4\"");
  EXPECT_EQ(said(cut),
            Lines{"slurm.conf:4 not-imported: Slurm takes the '#' in Reason for the start of a "
                  "comment, even inside quotes, so the line is imported only up to Reason"});
  EXPECT_EQ(cut.cluster.value().nodes.back().settings, (Settings{{"State", "DRAIN"}}));
  EXPECT_EQ(
      said(import_site("NodeName=n2 Reason=\"bad DIMM # since May")),
      Lines{
          "slurm.conf:4 not-imported: Reason has a double quote with no partner, and is left out"});
  EXPECT_EQ(
      import_site(R"(NodeName=n2 Reason="bad DIMM \#4")").cluster.value().nodes.back().settings,
      (Settings{{"Reason", "bad DIMM #4"}}));
}

TEST(ConfFiles, NamesClassesForWhatSetsThemApart) {
  const auto outcome = import_site(
      "NodeName=cn[1-2] Gres=gpu:t4:1\nNodeName=cn[3-4] Feature=fast\nNodeName=cn[5-6] "
      "Weight=2\nNodeName=cn[7-8] Weight=3");
  EXPECT_EQ(names_of(outcome.cluster.value().nodes),
            (Lines{"cn-t4", "cn-fast", "cn-1", "cn-2", "n1"}));
}

TEST(ConfFiles, RestatesTiersAsPreemptionAndKeepsOnlyThoseNotDerived) {
  const std::string preempting =
      "PreemptType=preempt/partition_prio\nPreemptMode=REQUEUE\nPartitionName=low Nodes=n1 "
      "GraceTime=30\n";
  EXPECT_EQ(section(import_site(preempting +
                                "PartitionName=high Nodes=n1 PriorityTier=2 PreemptMode=off"),
                    "partitions"),
            "low: {nodes: n1, preempted_by: [high], grace_time: 30s}\nhigh: {nodes: n1}");
  EXPECT_EQ(
      section(import_site(preempting + "PartitionName=high Nodes=n1 Priority=9"), "partitions"),
      "low: {nodes: n1, preempted_by: [high], grace_time: 30s}\nhigh: {nodes: n1, priority: 9, "
      "tier: 9, settings: {PreemptMode: REQUEUE}}");
}

TEST(ConfFiles, PassesThroughWhatOurKeysWouldNotGiveBack) {
  const auto outcome = import_site(
      "SchedulerParameters=defer,bf_window=2880\nPartitionName=p Nodes=n1 MaxTime=soon "
      "TRESBillingWeights=cpu=1.0");
  EXPECT_EQ(section(outcome, "partitions"),
            "p: {nodes: n1, settings: {MaxTime: soon, TRESBillingWeights: cpu=1.0}}");
  EXPECT_EQ(value_of(outcome.cluster.value().slurm.settings, "SchedulerParameters"),
            "defer,bf_window=2880");
  EXPECT_EQ(outcome.cluster.value().scheduling.backfill.window, Duration::from_days(2));
}

TEST(ConfFiles, KeepsAnyTextAsText) {
  for (const std::string value : {"no", "1e3", "010", "12:00:00", "*a", "&b: [c]", "{x}", "'q'",
                                  "~", "caf\u00e9", R"(a="1",b="2")", "- x", "!t", "%h"}) {
    const auto quoted = value.find(' ') == std::string::npos ? value : '"' + value + '"';
    const auto outcome = import_site("MailDomain=" + quoted);
    EXPECT_EQ(value_of(outcome.cluster.value().slurm.settings, "MailDomain"), value);
    EXPECT_NE(outcome.text.find("MailDomain: \""), std::string::npos) << value;
  }
}

TEST(ConfFiles, LeavesOutPasswordsAndSaysWhere) {
  const auto outcome = import_files(
      {{"slurm.conf", std::string(head) +
                          "JobCompPass=hunter2\nJobCompLoc=https://me:hunter2/x@es:9200/"
                          "slurm\nAccountingStoragePass=/run/munge/socket\nhunter2"},
       {"slurmdbd.conf", "StorageUser=db\nstoragepass=\"hunter2 too\""}});
  EXPECT_EQ(said(outcome),
            (Lines{"slurm.conf:6 not-imported: the line is not made of Key=Value pairs, and Slurm "
                   "would stop on it",
                   "slurm.conf:3 secret-left-out: JobCompPass is a password, and is left out",
                   "slurm.conf:4 secret-left-out: the credentials in JobCompLoc are left out",
                   "slurmdbd.conf:2 secret-left-out: StoragePass is a password, and is left out"}));
  EXPECT_EQ(outcome.text.find("hunter2"), std::string::npos);
  EXPECT_EQ(outcome.cluster.value().slurm.settings,
            (Settings{{"AccountingStoragePass", "/run/munge/socket"},
                      {"JobCompLoc", "https://es:9200/slurm"}}));
}

TEST(ConfFiles, ReportsWhatSlurmWouldOverride) {
  EXPECT_EQ(said(import_site("KillWait=1\nkillwait=2\nPartitionName=DEFAULT "
                             "Default=YES\nPartitionName=a\nPartitionName=b")),
            (Lines{"slurm.conf:5 overridden-setting: KillWait is set again, so '2' replaces '1'",
                   ":0 overridden-setting: 'a' and 'b' are both the default partition, and Slurm "
                   "takes the later"}));
}

TEST(Includes, FindsCopiesBesideTheFile) {
  const auto outcome = import_files(
      {{"site/slurm.conf", std::string(head) +
                               "include /etc/slurm/a.conf\nINCLUDE /opt/x/conf.d/*.conf\nInclude "
                               "%c.conf\nInclude /gone.conf"},
       {"site/a.conf", "NodeName=a"},
       {"site/conf.d/b.conf", "NodeName=b CPUs=2"},
       {"site/c.conf", "NodeName=c CPUs=3"}},
      "site/slurm.conf");
  EXPECT_EQ(names_of(outcome.cluster.value().nodes), (Lines{"a", "b", "c"}));
  EXPECT_EQ(said(outcome),
            Lines{"site/slurm.conf:6 not-imported: the included file '/gone.conf' is not here"});
}

TEST(Includes, RefusesCirclesAndDepth) {
  EXPECT_EQ(said(import_files({{"slurm.conf", "Include a"}, {"a", "Include ./slurm.conf"}})),
            Lines{"a:1 unreadable-input: 'slurm.conf' includes itself"});
  Files chain{{"slurm.conf", "Include 0"}};
  for (int i = 0; i < 20; ++i) chain[std::to_string(i)] = fmt::format("Include {}", i + 1);
  EXPECT_EQ(said(import_files(chain)),
            Lines{"15:1 unreadable-input: includes are nested more than 16 deep"});
}

TEST(ConfFiles, RefusesWhatIsNotSlurmsOrIsTooLarge) {
  for (const auto& text : {std::string(), std::string("Dear all,\nx=1"), std::string("C\0l\0", 4),
                           std::string("NodeName=n[1-999999]")}) {
    const auto outcome = import_files({{"slurm.conf", text}});
    EXPECT_TRUE(outcome.notes.has_error()) << text;
    EXPECT_FALSE(outcome.cluster);
  }
}

TEST(ConfFiles, ReadsAFileAsWindowsSavesIt) {
  const std::string lines =
      std::string(head) + "NodeName=a \\\n  CPUs=4\nPartitionName=p Nodes=a\n";
  EXPECT_EQ(import_files({{"slurm.conf", "\ufeff" + text::replace_all(lines, "\n", "\r\n")}}).text,
            import_files({{"slurm.conf", lines}}).text);
}

TEST(ConfFiles, GuessesTheReleaseFromWhatWouldStart) {
  const auto release = [](const std::string& line) {
    return to_string(
        import_slurm({.configuration = {{"slurm.conf", head + line}}, .disk = disk_of({})})
            .cluster.value()
            .slurm.version);
  };
  EXPECT_EQ(release("KillWait=1"), "24.11");
  EXPECT_EQ(release("SelectType=select/cons_res"), "23.02");
  EXPECT_EQ(release("MetricsType=metrics/openmetrics"), "25.11");
  EXPECT_EQ(release("CacheGroups=0"), "22.05");
}

}  // namespace
}  // namespace cw::import
