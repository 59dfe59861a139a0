#include <gtest/gtest.h>

#include "import/import_testing.h"

namespace cw::import {
namespace {

using Lines = std::vector<std::string>;

std::string people(const Lines& files) {
  const auto outcome = import_site("", files);
  return text::join(
      {section(outcome, "qos"), section(outcome, "accounts"), section(outcome, "users")}, "\n--\n");
}

constexpr const char* expected =
    R"(fast: {priority: 5, max_time: 1h, limits: {per_user: {memory: 1536 GiB, running_jobs: 2}}, over_limit: reject}
--
lab: {parent: uni, qos: [fast, normal], settings: {MaxJobs: 7}}
uni: {share: 10, limits: {total: {cpus: 8}}}
--
al: {accounts: [uni, lab], associations: [{account: lab, partition: p, share: parent}]})";

constexpr const char* qos_table =
    "Name|Priority|GraceTime|PreemptMode|Flags|UsageFactor|MaxWall|MaxTRESPU|MaxJobsPU|\n"
    "normal|0|00:00:00|cluster||1.000000||||\n"
    "fast|5|00:00:00|cluster|DenyOnLimit|1.000000|01:00:00|mem=1.50T|2|\n";

TEST(Database, CommandsArePlayedInOrder) {
  EXPECT_EQ(people({R"(#!/bin/sh
set -e
sudo sacctmgr -i create qos Fast prio=5 MaxWall=60 flags=DenyOnLimit MaxTRESPU=cpu=1,mem=1536G > /dev/null 2>&1
sacctmgr -i modify qos where name=fast set MaxJobs=2 MaxTRESPerUser=cpu=-1 || true
add account uni share=10 \
    GrpCPUs=8; add account name=lab,gone parent=uni
modify account lab set qos+=fast maxjobs=7
add user al,bo account=uni
add user al account=lab partition=p fairshare=parent
delete user bo
delete account gone)"}),
            expected);
}

constexpr const char* carl = "sacctmgr add account geo\nsacctmgr add user carl account=geo\n";

TEST(Database, ADeletionThatMayNotRunIsSkippedAndNamed) {
  for (const std::string form :
       {"if [ \"$1\" = reset ]; then @; fi", "if true; then :; else @; fi", "[ -n \"$1\" ] && @",
        "test -z \"$1\" || yes | @", "[ -n \"$1\" ] && { echo gone; @; }",
        "[ -n \"$1\" ] && (echo gone; @)", "case $1 in reset) @;; esac",
        "while read -r line; do @; done", "wipe() { @; }; [ -n \"$1\" ] && wipe",
        "[ -z \"$1\" ] && exit 0; @"}) {
    const auto outcome =
        import_site("", {carl + text::replace_all(form, "@", "sacctmgr -i delete user carl")});
    EXPECT_EQ(section(outcome, "users"), "carl: geo") << form;
    EXPECT_EQ(said(outcome), Lines{"accounts:3 not-imported: the deletion of user 'carl' is "
                                   "skipped, since it runs only on a condition"})
        << form;
  }
}

TEST(Database, WhatAScriptNeverComesToIsSkippedAndNamed) {
  for (const std::string form :
       {"wipe() { @; }", "wipe(){ @; }", "wipe () { @; }", "function wipe { @; }", "wipe() ( @ )",
        "wipe() { @; wipe; }; trap wipe INT", "exit; @"}) {
    const auto outcome =
        import_site("", {carl + text::replace_all(form, "@", "sacctmgr -i delete user carl")});
    EXPECT_EQ(section(outcome, "users"), "carl: geo") << form;
    EXPECT_EQ(said(outcome), Lines{"accounts:3 not-imported: the deletion of user 'carl' is "
                                   "skipped, since the script never comes to it"})
        << form;
  }
}

TEST(Database, ADeletionThatRunsLeavesNoTrace) {
  for (const std::string form : {"@", "wipe() { @; }; wipe", "if [ -n \"$1\" ]; then exit 1; fi; @",
                                 "sacctmgr add account b && @", "sacctmgr delete account geo"}) {
    const auto outcome =
        import_site("", {carl + text::replace_all(form, "@", "sacctmgr -i delete user carl")});
    EXPECT_EQ(section(outcome, "users"), "") << form;
    EXPECT_EQ(said(outcome), Lines{}) << form;
  }
  EXPECT_EQ(people({"add qos a,b\nadd account x qos=a,b\ndelete qos a"}),
            "b: {}\n--\nx: {qos: b}\n--\n");
}

TEST(Database, AnAdditionOnAConditionIsPlayedAndAChangeIsNot) {
  const auto outcome = import_site("", {R"(if ! sacctmgr -n show qos hi | grep -q hi; then
  sacctmgr -i add qos hi priority=1
else
  sacctmgr -i modify qos hi set priority=2
fi)"});
  EXPECT_EQ(section(outcome, "qos"), "hi: {priority: 1}");
  EXPECT_EQ(said(outcome), (Lines{"accounts:2 import-assumption: the addition of QOS 'hi' has a "
                                  "condition, which is taken to hold",
                                  "accounts:4 not-imported: the change to QOS 'hi' is skipped, "
                                  "since it runs only on a condition"}));
}

TEST(Database, ASpreadsheetsTotalsAreNoRecord) {
  const auto outcome = import_site("", {std::string(qos_table) + "Total|5||||2|||2|\n"});
  EXPECT_EQ(names_of(outcome.cluster.value().qos), Lines{"fast"});
  EXPECT_EQ(said(outcome), Lines{"accounts:4 import-assumption: the last row is taken for a "
                                 "spreadsheet's totals, and is left out"});
  const auto real = import_site("", {std::string(qos_table) + "total|5||cluster||||||\n"});
  EXPECT_EQ(names_of(real.cluster.value().qos), (Lines{"fast", "total"}));
}

TEST(Database, ATableIsReadAsASpreadsheetSavesIt) {
  for (const auto* delimiter : {",", ";", "\t", "|"}) {
    const auto table = text::replace_all(
        "Name|Priority|MaxTRES|MaxJobsPU\n\"fast\"|5.0|\"cpu=4,node=1\"|1E+02\n", "|", delimiter);
    EXPECT_EQ(section(import_site("", {table}), "qos"),
              "fast: {priority: 5, limits: {per_job: {nodes: 1, cpus: 4}, per_user: {running_jobs: "
              "100}}}")
        << delimiter;
  }
}

TEST(Database, ACellThatSacctmgrWouldNotPrintIsRefused) {
  for (const std::string cell : {"1,500000", "n/a", "NaN", "１"}) {
    EXPECT_EQ(said(import_site("", {"Name|UsageFactor\nfast|" + cell})),
              Lines{"accounts:2 unreadable-input: sacctmgr does not print '" + cell +
                    "' under UsageFactor"});
  }
}

TEST(Database, ADumpGivesTheSame) {
  EXPECT_EQ(people({R"(Cluster - 'c':Fairshare=1:QOS='normal'
Parent - 'root'
User - 'root':DefaultAccount='root':AdminLevel='Administrator':Fairshare=1
Account - 'uni':Description='uni':Organization='uni':Fairshare=10:GrpTRES=cpu=8
Parent - 'uni'
User - 'al':DefaultAccount='uni':Fairshare=1
Account - 'lab':Description='lab':Organization='uni':Fairshare=1:MaxJobs=7:QOS='+fast'
Parent - 'lab'
User - 'al':Partition='p':DefaultAccount='uni':Fairshare=2147483647)",
                    qos_table}),
            expected);
}

TEST(Database, TablesGiveTheSameWithoutWhatIsInherited) {
  EXPECT_EQ(people({std::string("$ sacctmgr show association tree\n") + R"(
   Cluster Account          User  Partition     Share   GrpTRES MaxJobs          QOS 
---------- ---------- ---------- ---------- --------- --------- ------- ------------ 
         c root                                     1                         normal 
         c  uni                                    10     cpu=8               normal 
         c   uni              al                    1                         normal 
         c   lab                                    1                 7  fast,normal 
         c    lab             al          p    parent                 7  fast,normal 
     other root                                     1                         normal 
     other  far                                     1                         normal 
$ sacctmgr -p show qos
)" + qos_table}),
            expected);
}

TEST(Database, ADumpKeepsColonsInTypesTimesAndQuotes) {
  EXPECT_EQ(
      section(
          import_site(
              "",
              {"Account - 'a':Description='x: y':GrpTRES=gres/gpu:t4=1,node=2:MaxWall=1:30:00"}),
          "accounts"),
      R"(a: {description: "x: y", max_time: 1h30m, limits: {total: {nodes: 2}}, settings: {GrpTRES: "gres/gpu:t4=1"}})");
}

TEST(Database, ADefaultAccountThatNoTableGivesIsSaidToBeAGuess) {
  const std::string associations = "Account|User|Par Name\na|al|\nb|al|\n";
  EXPECT_EQ(said(import_site("", {associations})),
            Lines{":0 import-assumption: no default account is given for al, so the first that is "
                  "listed is taken"});
  const auto told = import_site("", {associations, "User|Def Acct|Admin\nal|b|None\n"});
  EXPECT_EQ(said(told), Lines{});
  EXPECT_EQ(section(told, "users"), "al: [b, a]");
}

TEST(Database, AValueThatWasCutShortIsRefused) {
  EXPECT_EQ(
      said(import_site("", {"      Name   MaxTRES\n---------- ---------\n     short cpu=1,me+\n"})),
      Lines{"accounts:3 unreadable-input: sacctmgr has cut MaxTRES short, to 'cpu=1,me+'"});
}

TEST(Database, WhatCannotBeFollowedIsReported) {
  EXPECT_EQ(said(import_site("", {"add account a\nadd user $who account=a\nmodify qos none set "
                                  "priority=1\nadd resource x\nadd account b cluster=other"})),
            (Lines{"accounts:0 import-assumption: this describes other, and the cluster is 'c'; "
                   "they are taken to be the same",
                   "accounts:2 not-imported: this command needs a shell to fill in its variables",
                   "accounts:3 not-imported: no qos that was added before fits this command",
                   "accounts:4 not-imported: this is not a command about a QOS, an account, a user "
                   "or a coordinator"}));
  EXPECT_TRUE(import_site("", {"normal|0|cluster"}).notes.has_error());
}

TEST(Database, APartitionsOwnQosBecomesItsLimits) {
  const auto outcome = import_site(
      "PartitionName=p Nodes=n1 QOS=NoGpu\nPartitionName=q Nodes=n1 QOS=two\nPartitionName=r "
      "Nodes=n1 QOS=two",
      {"add qos nogpu MaxTRES=gres/gpu=0,cpu=4\nadd qos two MaxNodes=2"});
  EXPECT_EQ(section(outcome, "partitions"),
            "p: {nodes: n1, gpus: none, qos: nogpu, limits: {per_job: {cpus: 4}}}\nq: {nodes: n1, "
            "qos: two}\nr: {nodes: n1, qos: two}");
  EXPECT_EQ(section(outcome, "qos"), "two: {limits: {per_job: {nodes: 2}}}");
}

TEST(Database, PreemptListsBecomePreemptedBy) {
  EXPECT_EQ(section(import_site("PreemptType=preempt/qos\nPreemptMode=CANCEL",
                                {"add qos low GraceTime=60\nadd qos high "
                                 "Preempt=low,normal\nmodify qos normal set PreemptMode=requeue"}),
                    "qos"),
            "high: {}\nlow: {preempted_by: [high], when_preempted: cancel, grace_time: "
            "1m}\nnormal: {preempted_by: [high]}");
}

}  // namespace
}  // namespace cw::import
