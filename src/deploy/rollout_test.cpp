#include "deploy/rollout.h"

#include <cstdlib>

#include <gtest/gtest.h>

#include "deploy/patch.h"
#include "generate/render.h"
#include "spec/spec_testing.h"
#include "text/text.h"

namespace cw::deploy {
namespace {

/// Each program adds its words to `calls`, and prints the file that a question names. The playbook
/// changes the answers, as someone else might while it runs.
constexpr const char* stand_in = R"sh(#!/bin/sh
cd "${0%/*}" || exit
call="${0##*/} $*"
echo "$call" >>calls
case $call in
  "scontrol ping") echo "Slurmctld(primary) at ctl is UP" ;;
  "scontrol --all show node") /bin/cat nodes ;;
  "sacctmgr "*" show association "*) /bin/cat associations ;;
  "cat "*/accounts) /bin/cat accounts ;;
  "cat "*) exit 1 ;;
  ansible-playbook*) for file in *.later; do [ ! -e "$file" ] || mv "$file" "${file%.later}"; done ;;
esac
)sh";

class Rollout : public testing::Test {
 protected:
  void SetUp() override {
    auto pattern = testing::TempDir() + "rollout-XXXXXX";
    ASSERT_NE(mkdtemp(pattern.data()), nullptr);
    reach.state = at.state = pattern;
    for (const auto* program : {"ansible-playbook", "cat", "sacctmgr", "scontrol", "squeue"})
      ASSERT_TRUE(os::create_file(at.state / program, stand_in, 0755));
    setenv("PATH", (pattern + ':' + path_).c_str(), 1);
    reach.enter = [](const std::string& /*host*/) -> Result<os::Command> {
      return os::Command{{}, os::current_environment()};
    };
    for (const auto& machine : blueprint.machines) scope.machines.push_back(&machine);
  }

  void TearDown() override {
    setenv("PATH", path_.c_str(), 1);
    std::filesystem::remove_all(at.state);
  }

  void answer(const char* file, const std::string& text) const {
    std::filesystem::remove(at.state / file);
    ASSERT_TRUE(os::create_file(at.state / file, text));
  }

  [[nodiscard]] Names calls(std::string_view start) const {
    auto lines = text::words(os::read_file(at.state / "calls").value_or(""), "\n");
    std::erase_if(lines, [&](const std::string& line) { return !line.starts_with(start); });
    return lines;
  }

  [[nodiscard]] Findings findings() const { return {.live = read_live(blueprint, reach).value()}; }

  Cluster cluster = spec::cluster_from(R"(
roles: {controller: ctl}
nodes: {cpu: {hosts: "n[1-3]", cpu: {cores: 8}, memory: 8 GiB}}
partitions: {p: {nodes: cpu}}
accounts: {a: {}}
)");
  Inventory inventory{cluster};
  Blueprint blueprint{inventory, generate::render(inventory)};
  Builds builds;
  Reach reach;
  Scope scope;
  Workplace at{blueprint, builds, reach, {}, [](const std::string& /*news*/) {}};

 private:
  std::string path_ = os::variable("PATH").value_or("");
};

std::string node(const char* name, const char* state = "IDLE", const std::string& reason = "") {
  return fmt::format(
      "NodeName={}\n   State={}\n{}\n", name, state,
      reason.empty() ? "" : fmt::format("   Reason={} [root@2026-03-01T09:30:00]\n", reason));
}

std::string association(const char* account, const char* user, const char* priority = "") {
  return fmt::format("{}|{}||||{}{:|<17}\n", account, user, priority, "");
}

TEST_F(Rollout, LeavesANodeThatSomeoneSetDown) {
  answer("nodes", node("n1") + node("n2", "DOWN", "bad PSU") +
                      node("n3", "DOWN+NOT_RESPONDING", "Not responding"));
  ASSERT_TRUE(roll_out(at, scope, findings(), {.to_drain = {"n1", "n2", "n3"}}));
  EXPECT_EQ(
      calls("scontrol update"),
      Names{fmt::format("scontrol update NodeName=n[1,3] State=DRAIN Reason={}", drain_reason)});
}

TEST_F(Rollout, LeavesANodeThatSomeoneDrainedAfterThePlanWasMade) {
  answer("nodes", node("n1"));
  const auto before = findings();
  answer("nodes", node("n1", "IDLE+DRAIN", "bad DIMM"));
  ASSERT_TRUE(roll_out(at, scope, before, {.to_drain = {"n1"}}));
  EXPECT_EQ(calls("scontrol update"), Names{});
}

TEST_F(Rollout, PrunesOnlyWhatThePlanShowed) {
  const auto shown = association("root", "") + association("a", "") + association("a", "eve");
  answer("associations", shown);
  answer("associations.later", association("root", "") + association("a", "", "7") +
                                   association("a", "eve") + association("a", "newcomer"));
  scope.parts = {Subsystem::accounts};
  scope.prunes = true;
  const auto before = findings();
  const Plan plan{.due = {{Subsystem::slurm, {"ctl"}}},
                  .accounts = plan_accounts(blueprint, scope, before.live, "")};
  ASSERT_TRUE(roll_out(at, scope, before, plan));
  EXPECT_EQ(calls("sacctmgr --immediate delete"),
            Names{"sacctmgr --immediate delete user where Name=eve Cluster=test"});
  EXPECT_EQ(calls("sacctmgr --immediate modify account"), Names{});
  EXPECT_EQ(os::read_file(at.state / "accounts").value().find("newcomer"), std::string::npos);
}

TEST_F(Rollout, APatchResumesOnlyTheNodesThatAreStillItsOwn) {
  answer("nodes", node("n1") + node("n2") + node("n3"));
  answer("nodes.later", node("n1", "IDLE+DRAIN", "deploy: patching") +
                            node("n2", "IDLE+DRAIN", "smells of smoke") +
                            node("n3", "DOWN+DRAIN", "deploy: patching : Not responding"));
  ASSERT_TRUE(patch(at, {{"n1", "n2", "n3"}}, {}));
  EXPECT_EQ(calls("scontrol update"),
            (Names{"scontrol update NodeName=n[1-3] State=DRAIN Reason=deploy: patching",
                   "scontrol update NodeName=n[1,3] State=RESUME"}));
}

TEST_F(Rollout, APatchAsksNothingOfTheDatabase) {
  answer("nodes", node("n1"));
  ASSERT_TRUE(patch(at, {{"n1"}}, {}));
  EXPECT_EQ(calls("sacctmgr"), Names{});
}

TEST_F(Rollout, APatchRebootsNoNodeThatItCouldNotDrain) {
  EXPECT_FALSE(patch(at, {{"n1"}}, {}));
  EXPECT_EQ(calls("ansible-playbook"), Names{});
}

}  // namespace
}  // namespace cw::deploy
