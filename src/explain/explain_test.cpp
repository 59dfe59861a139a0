#include "explain/explain.h"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "spec/spec_testing.h"
#include "text/text.h"

namespace cw::explain {
namespace {

using slurm::Outcome;
using Lines = std::vector<std::string>;

const Adviser& adviser() {
  static const auto cluster = spec::cluster_from(R"(
networks: {lan: {type: ethernet}}
slurm: {version: "24.11"}
nodes:
  milan: {hosts: "m[1-4]", cpu: 2 x EPYC 7543, smt: true, memory: 500 GiB, features: zen3}
  xeon: {hosts: "x[1-2]", cpu: 2 x Xeon Platinum 8568Y+, memory: 2000 GiB, gpus: 8 x H200, features: intel}
  grace: {hosts: gh1, cpu: 1 x Grace, memory: 480 GiB, gpus: 1 x GH200}
qos: {urgent: {}}
accounts: {physics: {}, vision: {qos: [normal, urgent]}}
users: {ada: physics, grace: [physics, vision]}
partitions:
  cpu: {nodes: milan, default: true, max_time: 2d}
  x86: {nodes: [milan, xeon], max_time: 1d, gpus: none, preempted_by: [gpu]}
  gpu: {nodes: [xeon, grace], max_time: 1d, max_memory_per_cpu: 10 GiB, access: {accounts: vision}}
  fast: {nodes: xeon, max_time: 1h, access: {qos: urgent}}
)");
  static const Inventory inventory(cluster);
  static const Adviser one(inventory);
  return one;
}

Explanation of_script(const std::string& body) {
  return adviser().explain({.script = "#!/bin/bash\n" + body});
}

Explanation of_arguments(std::string_view words, const std::string& user = "") {
  return adviser().explain({.arguments = text::words(words), .user = user});
}

/// "LINE CODE" for each error and warning.
Lines problems(const Explanation& explanation) {
  Lines lines;
  for (const auto& each : explanation.diagnostics.sorted()) {
    if (each.code.severity() != Severity::note)
      lines.push_back(fmt::format("{} {}", each.span.line, each.code.name()));
  }
  return lines;
}

/// "MESSAGE; FIX" for each diagnostic with that code.
std::string said(const Explanation& explanation, Code code) {
  Lines lines;
  for (const auto& each : explanation.diagnostics.sorted()) {
    if (each.code.name() == code.name()) lines.push_back(each.message + "; " + each.fix);
  }
  return text::join(lines, "\n");
}

TEST(Script, IsRefusedAsAWholeWhereSbatchRefusesIt) {
  for (const auto& [script, cause] :
       std::map<std::string, std::string>{{"", "empty"},
                                          {" \n", "empty"},
                                          {"\n#!/bin/sh\n", "first line"},
                                          {"#!/bin/sh\r\n#SBATCH -n2\r\n", "DOS"},
                                          {"\xef\xbb\xbf#!/bin/sh\n", "byte order mark"},
                                          {std::string("#!/bin/sh\n\0", 11), "NUL"}}) {
    const auto explanation = adviser().explain({.script = script});
    EXPECT_EQ(explanation.decision.outcome, Outcome::rejected);
    EXPECT_EQ(explanation.diagnostics.count(Severity::error), 1);
    EXPECT_NE(said(explanation, "refused-script").find(cause), std::string::npos) << cause;
  }
}

TEST(Script, DirectivesAreSplitAsSbatchSplitsThem) {
  const auto explanation = of_script(
      "\n# a remark\n#SBATCH -J 'two words' -n 4#2\n#SBATCH--mem \"8G\" # -n9\n#SLURM -t5\n");
  EXPECT_EQ(problems(explanation), Lines{});
  EXPECT_EQ(explanation.decision.grant.cpus, 4);
  EXPECT_EQ(explanation.decision.grant.memory_mib, 8192);
  EXPECT_EQ(explanation.decision.time_limit_minutes, 5);
  EXPECT_EQ(explanation.without_effect, Lines{"--job-name"});
}

TEST(Script, EveryLineThatSbatchWouldRefuseIsReported) {
  EXPECT_EQ(problems(of_script("#SBATCH --mem = 4G\n#SBATCH \u2013-time=5\n#SBATCH "
                               "--ntsks=4\n#SBATCH -J 'open\n#SBATCH -c two\n")),
            (Lines{"2 refused-option", "2 refused-option", "3 refused-option", "4 refused-option",
                   "5 refused-option", "6 refused-option"}));
  EXPECT_EQ(said(of_script("#SBATCH --mem=1.5GB\n#SBATCH -t 2h\n"), "refused-option"),
            "'1.5GB' is no value for --mem; write --mem=1536M\n'2h' is no value for --time; write "
            "--time=02:00:00");
}

TEST(Script, DirectivesAfterTheFirstCommandAreOnlyComments) {
  const auto explanation =
      of_script("set -euo pipefail\n#SBATCH --mem=9000G\ncat <<EOF\n#SBATCH -n2\nEOF\n");
  EXPECT_EQ(explanation.decision.outcome, Outcome::accepted);
  EXPECT_EQ(said(explanation, "ignored-directive"),
            "sbatch ignores this directive, because it comes after the first command, on line 2; "
            "move 'set -euo pipefail' below the last #SBATCH line");
}

TEST(Script, LookalikesAreReportedAndRemarksAreNot) {
  EXPECT_EQ(problems(of_script("# SBATCH -n2\n #SBATCH -n2\n#sbatch -n2\n#SBTACH -n2\n##SBATCH "
                               "-n2\n# sbatch -p cpu job.sh\n# SBATCH options:\n")),
            (Lines{"2 ignored-directive", "3 ignored-directive", "4 ignored-directive",
                   "5 ignored-directive"}));
  EXPECT_EQ(problems(of_script("# one\r#SBATCH -n2\r")), Lines{"1 ignored-directive"});
  EXPECT_EQ(problems(of_script("#SBATCH -o $HOME/out\n")), Lines{"2 literal-variable"});
}

TEST(Options, TheCommandLineOverridesTheScript) {
  const auto explanation = adviser().explain(
      {"#!/bin/sh\n#SBATCH -n2\n#SBATCH -n4 -t5\n", {"sbatch", "-t", "9", "job.sh", "-n6"}});
  EXPECT_EQ(explanation.decision.grant.cpus, 4);
  EXPECT_EQ(explanation.decision.time_limit_minutes, 9);
  EXPECT_EQ(said(explanation, "overridden-option"),
            "the later '--ntasks=4' replaces this; keep one of them");
}

TEST(Options, EachCommandHasItsOwn) {
  EXPECT_EQ(of_arguments("srun -n4 --pty bash -l").decision.grant.cpus, 4);
  EXPECT_EQ(of_arguments("-n4 --pty bash").decision.grant.cpus, 4);
  EXPECT_EQ(problems(of_arguments("sbatch --pty")), Lines{"1 refused-option"});
  EXPECT_EQ(problems(of_arguments("salloc --array=1-2")), Lines{"1 refused-option"});
}

TEST(Options, ALongOneWithOneDashIsNamedOnce) {
  EXPECT_EQ(said(of_script("#SBATCH -mem=10G\n"), "refused-option"),
            "'-mem=10G' has one dash, so Slurm reads it as '--distribution=em=10G'; did you mean "
            "--mem=10G?");
  for (const auto* word :
       {"-mem=10G", "-time=10", "-nodes=2", "-ntask=2", "-gres=gpu:1", "-begin=now"}) {
    EXPECT_EQ(problems(of_arguments(word)), Lines{"1 refused-option"}) << word;
    EXPECT_TRUE(said(of_arguments(word), "refused-option")
                    .ends_with(fmt::format("did you mean -{}?", word)))
        << word;
  }
  EXPECT_EQ(said(of_arguments("-account=physics"), "job-rejected"),
            "Slurm refuses the job: '-account=physics' has one dash, so Slurm reads it as "
            "'--array=ccount=physics'; use --account=physics");
  EXPECT_EQ(problems(of_arguments("-account=physics")), Lines{"1 job-rejected"});
  EXPECT_EQ(problems(of_arguments("-exclusive")), Lines{"1 one-dash-option"});
  EXPECT_EQ(of_arguments("-exclusive").decision.grant.cpus, 2);
  EXPECT_EQ(problems(of_arguments("-pcpu -oout -Jtime=1")), Lines{});
}

TEST(Options, WhatIsNotModelledIsNamed) {
  const auto explanation = of_arguments("--switches=1 --reservation=course");
  EXPECT_EQ(problems(explanation), (Lines{"1 unmodelled-option", "1 unmodelled-option"}));
  EXPECT_EQ(explanation.decision.outcome, Outcome::accepted);
  EXPECT_EQ(problems(of_script("#SBATCH -n1\n#SBATCH hetjob\n#SBATCH -n9999\n")),
            Lines{"3 unmodelled-option"});
  EXPECT_EQ(problems(of_script("#PBS -l nodes=2\n")), Lines{"2 unmodelled-option"});

  const auto cluster = spec::cluster_from(
      "slurm: {settings: {JobSubmitPlugins: lua}}\nnodes: {n: {hosts: n1, cpu: {cores: 4}, memory: "
      "9 GiB}}\npartitions: {p: {nodes: n}}");
  const Inventory inventory(cluster);
  EXPECT_EQ(problems(Adviser(inventory).explain({})), Lines{"1 unmodelled-policy"});
}

TEST(Access, WithoutAUserTheAnswerIsForSomeoneWhoHasIt) {
  const auto explanation = of_arguments("-p fast -t5");
  EXPECT_EQ(explanation.decision.ticket.qos, "urgent");
  EXPECT_TRUE(said(explanation, "needs-access")
                  .starts_with("in partition 'fast' the job needs QOS urgent; add --qos=urgent"));
  EXPECT_EQ(of_arguments("-p gpu").decision.ticket.account, "vision");
  EXPECT_EQ(of_arguments("-p gpu -A physics").decision.outcome, Outcome::rejected);
  EXPECT_EQ(of_arguments("-p gpu", "ada").decision.outcome, Outcome::rejected);
  EXPECT_EQ(of_arguments("-p gpu", "grace").remedies.at(0).change, "use --account=vision");
  EXPECT_EQ(of_arguments("", "nobody").decision.objection.why,
            "user 'nobody' has no account in Slurm");
}

TEST(Remedies, GiveTheLargestValueThatFits) {
  const auto change = [](std::string_view words) {
    return of_arguments(words).remedies.at(0).change;
  };
  EXPECT_EQ(change("--mem=512G"), "use --mem=500G (512000 MB)");
  EXPECT_EQ(change("-N1 -n126 --mem-per-cpu=5G"), "use --mem-per-cpu=4063M");
  EXPECT_EQ(change("-p gpu --gres=gpu:H200:2"), "use --gres=gpu:h200:2");
  EXPECT_EQ(change("-p gpu --gres=gpu:v100:2"), "use --gres=gpu:2");
  EXPECT_EQ(change("-N9 --mem=1T -t 5-0"),
            "use --nodes=4, --mem=500G (512000 MB) and --time=2-00:00:00");
  EXPECT_TRUE(said(of_arguments("--hold"), "job-pends").ends_with("leave out --hold"));
  EXPECT_TRUE(said(of_arguments("--gpus=1"), "job-rejected").ends_with("use --partition=gpu"));
}

/// An adopted site, with minimums, budgets and no default memory.
Explanation at_old_site(std::string_view words, const std::string& user = "eve") {
  static const auto cluster = spec::cluster_from(R"(
slurm:
  version: "22.05"
  defaults: slurm
  settings:
    AccountingStorageType: accounting_storage/slurmdbd
    AccountingStorageEnforce: safe,qos
    SelectType: select/cons_tres
    SelectTypeParameters: CR_Core_Memory
    GresTypes: gpu,shard,scratch
    Licenses: matlab:20,ansys:4
nodes:
  cpu: {hosts: "c[1-2]", cpu: {cores: 32}, memory: 250000 MiB, settings: {Gres: "scratch:400"}}
  gpu: {hosts: g1, cpu: {cores: 8}, memory: 250000 MiB, gpus: {count: 2}, settings: {Gres: "shard:8"}}
qos:
  normal: {limits: {per_user: {submitted_jobs: 50}}}
  big: {settings: {MinTRESPerJob: "cpu=3,mem=200G"}}
accounts: {geo: {settings: {GrpTRESMins: billing=600000}}}
users: {eve: geo, ann: geo}
groups: {directory: {}, listed: [ann]}
partitions:
  main: {nodes: cpu, default: true, default_time: 1h, default_memory_per_cpu: 1 GiB}
  big: {nodes: cpu, default_time: 1h, default_memory_per_cpu: 1 GiB, qos: big}
  gpu: {nodes: gpu, default_time: 1h, max_memory_per_node: 240000 MiB}
  owner: {nodes: cpu, default_time: 1h, access: {groups: [directory, listed]}}
  closed: {nodes: cpu, default_time: 1h, access: {groups: listed}}
)");
  static const Inventory inventory(cluster);
  static const Adviser site(inventory);
  return site.explain({.arguments = text::words(words), .user = user});
}

TEST(Remedies, KeepWhatTheJobIsFor) {
  const auto change = [](std::string_view words) {
    return at_old_site(words).remedies.at(0).change;
  };
  EXPECT_EQ(change("--gres=gpu:1"), "use --partition=gpu and --mem=240000M");
  EXPECT_EQ(change("-p big"), "use --cpus-per-task=3 and --mem=200G (204800 MB)");
  EXPECT_EQ(change("-p big -n4 --mem-per-cpu=1G"), "use --mem-per-cpu=50G (51200 MB)");
  EXPECT_EQ(change("-L matlab:21,ansys:2"), "use --licenses=matlab:20,ansys:2");
  EXPECT_EQ(change("--array=0-500:10%5"), "use --array=0-499:10%5");
  EXPECT_EQ(change("--array=900-1000"), "use --array=900-949");
  EXPECT_EQ(change("-p gpu --mem=1G --gres=shard:2,gpu:1"), "use --gres=gpu:1");
  EXPECT_EQ(change("-c32 -t 30-0"), "use --time=13-00:30:00");
}

TEST(Refusals, SayWhatTheFiguresStandFor) {
  const auto why = [](std::string_view words) { return at_old_site(words).decision.objection.why; };
  EXPECT_EQ(why("-p gpu"),
            "partition 'gpu' allows 240,000 MiB on a node, and the job needs 250,000 MiB; with no "
            "--mem and no default, a job asks for all of a node's memory");
  EXPECT_EQ(why("--gres=scratch:500"),
            "it fits no node of partition 'main': a node has 400 of scratch, and the job needs 500 "
            "on one");
  EXPECT_EQ(
      why("-t UNLIMITED"),
      "account 'geo' allows 600,000 billing-minutes in all, and the job states no time limit");
}

TEST(Access, AGroupWhoseMembersAreUnknownIsTakenToHoldTheUser) {
  EXPECT_EQ(problems(at_old_site("-p owner")), Lines{"1 assumed-member"});
  EXPECT_TRUE(at_old_site("-p owner").decision.runs());
  EXPECT_EQ(problems(at_old_site("-p owner", "ann")), Lines{});
  EXPECT_EQ(at_old_site("-p closed").decision.outcome, Outcome::rejected);
}

TEST(Grant, SaysWhyItDiffersFromTheRequest) {
  const auto note = [](std::string_view words) {
    return said(of_arguments(fmt::format("-t5 {}", words)), "job-adjusted");
  };
  EXPECT_EQ(note("-c4 --mem=8G"), "");
  EXPECT_EQ(note("-c3 --mem=8G"),
            "it gets 4 CPUs and not 3, because Slurm gives out whole cores of 2 CPUs; ask for a "
            "multiple of 2 on each node");
  EXPECT_EQ(note("-p gpu -C intel -c4 --mem=200G"),
            "it gets 20 CPUs and not 4, because in partition 'gpu' each CPU brings at most 10 GiB; "
            "use them, or ask for --mem=40G");
  EXPECT_TRUE(note("-c2 --mem=1G -t 1:30").ends_with("write --time=1:30:00"));
  EXPECT_TRUE(of_arguments("-p x86").diagnostics.any("may-be-preempted"));
  EXPECT_TRUE(of_arguments("-t 1-0 --time-min=60").diagnostics.any("depends-on-timing"));
}

TEST(Advice, NestedLaunchersAreFoundHoweverTheyAreWritten) {
  for (const auto* body :
       {"srun -n4 mpirun ./a\n", "time /usr/bin/srun \\\n  env X=1 mpiexec -n 2 ./a\n",
        "mpirun -n 2 srun ./a\n", "srun --pty mpirun ./a\n", "srun --mpi=pmix env -i mpirun ./a\n",
        "srun bash -c 'cd x && mpirun ./a'\n",
        "GO=\"srun -n2\"\n$GO apptainer exec i.sif mpirun ./a\n"})
    EXPECT_TRUE(of_script(body).diagnostics.any("nested-launchers")) << body;
  for (const auto* body :
       {"srun ./a; mpirun ./b\n", "srun which mpirun\n", "# srun mpirun\n", "echo srun mpirun\n",
        "mpiexec -bootstrap slurm -bootstrap-exec srun -n 8 ./a\n",
        "mpirun --mca plm_rsh_agent srun ./a\n", "srun ./a --launcher mpirun\n",
        "srun env RUN=/usr/bin/mpirun ./a\n", "srun -p mpirun ./a\n",
        "srun -J mpirun ./a > mpirun.log\n", "cat <<END\nsrun mpirun\nEND\n",
        "srun ./a | tee log && mpirun ./b\n"})
    EXPECT_FALSE(of_script(body).diagnostics.any("nested-launchers")) << body;
  EXPECT_TRUE(of_arguments("srun -n4 mpirun ./a").diagnostics.any("nested-launchers"));
  EXPECT_FALSE(of_arguments("salloc -n4 mpirun ./a").diagnostics.any("nested-launchers"));
}

TEST(Advice, CodeForOneCpuIsReportedOnlyWhereTheJobMayLandOnAnother) {
  EXPECT_EQ(problems(of_script("#SBATCH -p x86\ngcc -O2 -march=native a.c\n")),
            Lines{"3 cpu-specific-code"});
  EXPECT_EQ(problems(of_script("#SBATCH -p x86 -C intel\ngcc -march=native -mavx512f a.c\n")),
            Lines{});
  EXPECT_EQ(problems(of_script("gcc -march=native -mno-avx512f a.c\n")), Lines{});
  EXPECT_TRUE(said(of_script("#SBATCH -p x86\nCFLAGS='-O2 -mavx512f' make\n"), "cpu-specific-code")
                  .ends_with("add --constraint=intel"));
}

TEST(Advice, AnX86JobMayLandOnAnArmNode) {
  EXPECT_EQ(problems(of_arguments("-p gpu --gpus=1")), Lines{"1 wrong-architecture"});
  EXPECT_EQ(problems(of_arguments("-p gpu --gpus=2 -N1")), Lines{});
  EXPECT_EQ(problems(of_arguments("-p gpu --gpus=gh200:1")), Lines{});
  EXPECT_EQ(problems(of_script("#SBATCH -p gpu --gpus=gh200:1\n./bin/x86_64/solve\n")),
            Lines{"3 wrong-architecture"});
}

TEST(Advice, AJobThatFitsOneNodeShouldStayOffEthernet) {
  EXPECT_TRUE(said(of_arguments("-N4 --ntasks-per-node=8 --mem=10G"), "needless-spread")
                  .ends_with("use --nodes=1 --ntasks=32 --mem=40G"));
  EXPECT_EQ(problems(of_arguments("-N2 --ntasks-per-node=8 --mem=300G")), Lines{});
  EXPECT_EQ(problems(of_arguments("-N2 --ntasks-per-node=64 --mem=500G --hint=nomultithread")),
            Lines{});
}

RC_GTEST_PROP(Explain, BearsAnyFiguresAndItsRemediesRun, ()) {
  Lines arguments;
  for (int i = *rc::gen::inRange(0, 7); i > 0; --i) {
    arguments.push_back(*rc::gen::element<std::string>(
                            "-N", "-n", "-c", "--mem=", "--mem-per-cpu=", "--mem-per-gpu=",
                            "--gpus=", "--gres=gpu:", "--gpus-per-task=", "--cpus-per-gpu=",
                            "--ntasks-per-node=", "--ntasks-per-core=", "--ntasks-per-socket=",
                            "--ntasks-per-gpu=", "-t", "-a1-", "-Opgpu,x86 -J") +
                        *rc::gen::element<std::string>("0", "1", "2", "3", "64", "65536",
                                                       "2147483647", "9223372036854775807", "8T"));
  }
  const auto explanation = of_arguments(text::join(arguments, " "));
  RC_ASSERT(explanation.decision.runs() != explanation.diagnostics.has_errors());
  for (const auto& remedy : explanation.remedies)
    RC_ASSERT(adviser().explain({.arguments = remedy.arguments}).decision.runs());
}

}  // namespace
}  // namespace cw::explain
