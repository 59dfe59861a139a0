#include "deploy/plan.h"

#include <gtest/gtest.h>

#include "deploy/ansible.h"
#include "deploy/patch.h"
#include "deploy/status.h"
#include "generate/render.h"
#include "hostlist/hostlist.h"
#include "spec/spec_testing.h"
#include "text/text.h"

namespace cw::deploy {
namespace {

constexpr const char* usual = R"(
slurm: {version: "22.05"}
networks: {lan: {type: ethernet, subnet: 10.0.0.0/24}}
roles: {controller: ctl}
nodes: {cpu: {hosts: "n[1-4]", cpu: {cores: 8}, memory: 8 GiB, interfaces: {lan: eno1}}}
partitions: {p: {nodes: cpu, max_time: 2d}}
accounts: {a: {}}
users: {ada: a}
)";

constexpr const char* sound_host =
    "system debian 12\narchitecture x86_64\nlibc glibc 2.36\ncpus 1 8 8\nmemory 9000000\nport "
    "eno1\n"
    "slurm slurm-wlm 22.05.8\nmunge 1234\ndeployed\n";

/// A cluster that was deployed from `usual`, and whose file has since been edited.
class Edited {
 public:
  explicit Edited(const char* from = "22.05", const char* to = "22.05")
      : cluster_(spec::cluster_from(text::replace_all(usual, from, to))) {
    const auto before = spec::cluster_from(usual);
    live = {.slurm_conf = generate::render(Inventory(before))[generate::path::slurm_conf].content,
            .slurm_answers = true,
            .records = Records{}};
    for (const auto& host : before.nodes.front().hosts) live.nodes.push_back({host, {"IDLE"}});
    for (const auto& machine : blueprint.machines) {
      scope.machines.push_back(&machine);
      if (live.slurm_conf != blueprint.common_text(slurm_conf_path))
        facts[machine.name] = "file /etc/slurm/slurm.conf new old old\n";
    }
    scope.parts = {Subsystem::network, Subsystem::helpers, Subsystem::slurm};
    builds.own.program = {.signature = "ours", .architecture = "x86_64", .libc = "2.34"};
  }

  [[nodiscard]] Findings findings() {
    Findings found{.live = live};
    for (const auto* machine : scope.machines) {
      const auto& host = machine->name;
      found.hosts.push_back(
          read_observation(host, fmt::format("name {}\n{}{}end\n", host, sound_host, facts[host])));
    }
    found.controller = found.hosts.front();
    return found;
  }

  [[nodiscard]] Plan plan() { return make_plan(blueprint, builds, scope, findings()); }

 private:
  Cluster cluster_;
  Inventory inventory_{cluster_};

 public:
  Blueprint blueprint{inventory_, generate::render(inventory_)};
  Builds builds;
  Scope scope;
  Live live;
  std::map<std::string, std::string> facts;  ///< By host, what its survey says beside `sound_host`.
};

std::string lines_of(const Plan& plan) {
  std::string lines;
  for (const auto& [why, hosts] : plan.refused)
    lines += fmt::format("refused {}: {}\n", hostlist::fold(hosts), why);
  for (const auto& change : plan.changes) {
    lines +=
        fmt::format("{} {}{}{}: {}\n", hostlist::fold(change.hosts), name_of(change.effect),
                    change.waits ? " waits" : "", change.destructive ? " asks" : "", change.what);
  }
  for (const auto& [job, what] : plan.harms) lines += fmt::format("job {} {}\n", job.id, what);
  return lines;
}

std::string refusal_for(const char* facts) {
  Edited site;
  site.facts["n2"] = facts;
  const auto plan = site.plan();
  return plan.refused.size() == 1 && plan.refused.front().hosts == Names{"n2"}
             ? plan.refused.front().text
             : "";
}

TEST(Plan, IsEmptyForAClusterThatIsAsDescribed) { EXPECT_EQ(lines_of(Edited().plan()), ""); }

TEST(Plan, RefusesAHostThatIsNotWhatTheFileSays) {
  EXPECT_EQ(refusal_for("slurm slurm 24.11.3\n"),
            "it has Slurm 24.11.3, and 'slurm.version' is 22.05");
  EXPECT_EQ(refusal_for("cpus 1 4 4\n"), "4 cores, not 8, as the class cpu has");
  EXPECT_EQ(refusal_for("name n3\n"),
            "the machine that answered is n3; check the names and addresses");
  EXPECT_TRUE(refusal_for("system rocky 9.4\n")
                  .starts_with("it runs rocky 9.4, and the files are for Debian"));
  EXPECT_TRUE(refusal_for("architecture aarch64\n")
                  .starts_with("its CPU is aarch64, and our program is for x86_64"));
  EXPECT_TRUE(refusal_for("libc glibc 2.28\n")
                  .starts_with("it has glibc 2.28, and our program needs 2.34"));
}

TEST(Plan, NamesTheWaitingJobsThatALimitWouldStrand) {
  Edited site("max_time: 2d", "max_time: 1d");
  site.live.jobs = read_queue(
      "1|RUNNING|ada|a|p|normal|n1|2-00:00:00|1|1|N/A|None\n"
      "2|PENDING|ada|a|p|normal||1-12:00:00|1|1|N/A|Resources\n"
      "3|PENDING|ada|a|p|normal||12:00:00|2|16|N/A|Priority\n");
  const auto plan = site.plan();
  ASSERT_EQ(plan.harms.size(), 1U);
  EXPECT_EQ(plan.harms.front().job.id, "2");
  EXPECT_EQ(plan.slurm_effect, Effect::reconfigure);
  EXPECT_TRUE(plan.is_destructive());
}

TEST(Plan, SaysThatAJobIsStrandedOnlyByAPartThatIsLeftOut) {
  Edited site("max_time: 2d", "max_time: 1d");
  site.scope.parts = {Subsystem::accounts};
  site.live.jobs = read_queue("2|PENDING|ada|a|p|normal||1-12:00:00|1|1|N/A|Resources\n");
  EXPECT_NE(lines_of(site.plan()).find("job 2 would never start once slurm.conf is deployed too: "),
            std::string::npos);
}

// The rows have the form that Slurm 22.05.8 prints.
TEST(Plan, NamesTheWaitingJobsThatLessMemoryWouldStrand) {
  Edited site("8 GiB", "4 GiB");
  site.live.jobs = read_queue(
      "1|PENDING|ada|a|p|normal||1:00:00|2|4|N/A|Priority|6144M|cpu=4,mem=12G,node=2|\n"
      "2|PENDING|ada|a|p|normal||1:00:00|2|4|N/A|Priority|3072M|cpu=4,mem=6G,node=2|\n"
      "3|PENDING|ada|a|p|normal||1:00:00|2|8|N/A|Priority|1536M|cpu=8,mem=12G,node=2|\n"
      "4|PENDING|ada|a|p|normal||1:00:00|2|4|N/A|Priority|1536M|cpu=4,mem=6G,node=2|\n"
      "5|PENDING|ada|a|p|normal||1:00:00|4|32|N/A|Priority|1024M|cpu=32,mem=32G,node=4|\n"
      "6|PENDING|ada|a|p|normal||1:00:00|1|1|N/A|Priority|0|cpu=1,mem=8G,node=1|\n");
  Names ids;
  for (const auto& harm : site.plan().harms) ids.push_back(harm.job.id);
  EXPECT_EQ(ids, (Names{"1", "3"})) << "5 has the old default, and 6 all that a node has";
}

TEST(Plan, HoldsAllOfSlurmConfUntilARemovedNodeIsEmpty) {
  Edited site("n[1-4]", "n[1-3]");
  site.live.jobs = read_queue("9|RUNNING|ada|a|p|normal|n[3-4]|1:00:00|2|2|N/A|None\n");
  auto plan = site.plan();
  EXPECT_NE(lines_of(plan).find("ctl,n[1-3] drain waits: remove node n4\n"), std::string::npos);
  EXPECT_NE(lines_of(plan).find("job 9 must end before we remove node n4\n"), std::string::npos);
  EXPECT_TRUE(plan.due.empty());
  EXPECT_EQ(plan.left_drained, std::set<std::string>{"n4"});

  site.scope.spares_jobs = false;
  plan = site.plan();
  EXPECT_EQ(plan.due.at(Subsystem::slurm).size(), 4U);
  EXPECT_TRUE(plan.is_destructive());
}

TEST(Plan, ChangesTheNetworkOfIdleNodesAndDrainsTheBusy) {
  Edited site;
  for (const auto* host : {"n1", "n2", "n3"})
    site.facts[host] = "file /etc/netplan/60-cluster.yaml new old old\n";
  site.live.jobs = read_queue("9|RUNNING|ada|a|p|normal|n2|1:00:00|1|1|N/A|None\n");
  EXPECT_EQ(lines_of(site.plan()),
            "n[1,3] drain: update /etc/netplan/60-cluster.yaml\n"
            "n2 drain waits: update /etc/netplan/60-cluster.yaml\n"
            "job 9 must end before we update /etc/netplan/60-cluster.yaml\n");
}

TEST(Plan, KeepsANodeEmptyUntilAChangeOfItsMountsIsFinished) {
  Edited site;
  site.scope.parts = {Subsystem::storage};
  site.facts["n1"] = "pending storage\nunsettled storage\n";
  EXPECT_EQ(site.plan().to_drain, std::set<std::string>{"n1"});
}

TEST(Plan, GivesNoNodeASlurmConfThatTheControllerLacks) {
  Edited site("max_time: 2d", "max_time: 1d");
  auto found = site.findings();
  found.hosts.erase(found.hosts.begin());
  site.scope.machines.erase(site.scope.machines.begin());
  const auto plan = make_plan(site.blueprint, site.builds, site.scope, found);
  EXPECT_TRUE(lines_of(plan).starts_with(
      "refused n[1-4]: its slurm.conf must change with the controller's"));
  EXPECT_TRUE(plan.due.empty());
}

TEST(Plan, SaysThatANewStateDirectoryLosesTheQueue) {
  Edited site("\"22.05\"", "\"22.05\", shared_state: /state");
  site.live.jobs = read_queue("2|PENDING|ada|a|p|normal||1:00:00|1|1|N/A|Resources\n");
  EXPECT_NE(lines_of(site.plan()).find("job 2 would be lost as we change StateSaveLocation"),
            std::string::npos);
}

TEST(Plan, RefusesToShutItselfOut) {
  Edited site("accounts:",
              "access: {nodes_need_job: true}\nstorage: {file_systems: {home: {path: /home, "
              "servers: ctl}}}\naccounts:");
  site.scope.parts = {Subsystem::storage, Subsystem::access};
  site.facts["n1"] = "login ubuntu\nlogin sudo\n";
  site.facts["n2"] = "login root\nkeys /home/root\nkeys /\n";
  site.facts["n3"] = "login root\nkeys /home/root\nkeys /home\n";
  EXPECT_EQ(lines_of(site.plan()),
            "refused n1: its policy would keep out ubuntu, as whom we log in; add them to "
            "'access.administrators'\n"
            "refused n2: mounting /home would hide the keys in /home/root with which we log in; "
            "move that home\n");
}

TEST(Status, FoldsHostsAndShowsAHandEdit) {
  Edited site;
  site.facts["n3"] = "file /etc/slurm/slurm.conf ours ours edited\n";
  site.live.nodes[3] = {"n4", {"IDLE", "DRAIN"}, "bad DIMM"};
  const auto status = status_of(site.blueprint, site.findings(), site.plan());
  std::string lines;
  for (const auto& each : status.hosts) {
    lines += fmt::format("{} {} [{}] [{}]\n", hostlist::fold(each.hosts), each.state,
                         text::join(each.faults, ";"), text::join(each.drift, ";"));
  }
  EXPECT_EQ(lines,
            "ctl up [] []\nn[1-2] idle [] []\nn3 idle [] [slurm: undo a hand edit of "
            "/etc/slurm/slurm.conf]\n"
            "n4 idle+drain [out of service: bad DIMM] []\n");
  EXPECT_FALSE(status.is_well());
  EXPECT_EQ(site.plan().slurm_effect, Effect::restart);
}

TEST(Patch, TakesIdleNodesFirstAndTheControllerLast) {
  Edited site;
  site.live.jobs = read_queue("9|RUNNING|ada|a|p|normal|n1|1:00:00|1|1|N/A|None\n");
  EXPECT_EQ(patch_batches(site.blueprint, site.scope, site.live, 3),
            (std::vector<Names>{{"n2", "n3", "n4"}, {"n1"}, {"ctl"}}));
}

TEST(Survey, TakesAnAnswerThatIsCutShortForNone) {
  EXPECT_EQ(read_observation("n1", sound_host).silence, "its answer was cut short");
}

TEST(Ansible, FailuresAreReadFromItsLines) {
  const auto failed =
      failure_in(
          R"(fatal: [n1 -> ctl]: FAILED! => {"msg": "non-zero return code", "stderr": "no\nway"})")
          .value_or(Remark{});
  EXPECT_EQ(failed.text, "no; way");
  EXPECT_EQ(failed.hosts, Names{"n1"});
  EXPECT_FALSE(failure_in("ok: [n1]"));
}

TEST(Builds, SayWhatTheyWillRunOn) {
  const auto ours = describe_binary("test", os::read_file("/proc/self/exe"));
  EXPECT_EQ(ours.fault, "");
  EXPECT_TRUE(ours.libc.starts_with("2."));
  EXPECT_EQ(describe_binary("x", std::string(100, 'x')).fault, "x is not a program for Linux");
}

}  // namespace
}  // namespace cw::deploy
