#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "handover/page.h"
#include "handover/result_json.h"
#include "handover/standing.h"
#include "os/file.h"

namespace cw::handover {
namespace {

using nlohmann::json;

std::string stored() {
  return os::read_file("tests/compatibility/results-1/delivery/result.json").value();
}

std::string page_of(const Dossier& dossier) {
  return handover_page(dossier, [](const std::string& /*path*/) { return true; });
}

handover::Run run_with(Origin origin, Status status, Decision verdict) {
  Run run{.folder = "added/1/", .origin = origin, .verdict = verdict};
  run.criteria.push_back({{{status, "so"}, "hpl", "cpu", origin}});
  return run;
}

Dossier undelivered() {
  Dossier dossier{.checks = {{{Status::pass}, "boot", "Slurm starts", Origin::lab}},
                  .contract = run_with(Origin::hardware, Status::not_run, Decision::incomplete)};
  dossier.contract.folder.clear();
  return dossier;
}

TEST(Standing, OnlyTheHardwareAccepts) {
  auto dossier = undelivered();
  EXPECT_EQ(decision_on(dossier), Decision::incomplete);
  dossier.add(run_with(Origin::lab, Status::pass, Decision::accepted));
  EXPECT_EQ(decision_on(dossier), Decision::incomplete);
  dossier.add(run_with(Origin::hardware, Status::pass, Decision::accepted));
  EXPECT_EQ(decision_on(dossier), Decision::accepted);
  EXPECT_TRUE(open_items(dossier).empty());
}

TEST(Standing, TheLastRunOnTheHardwareDecides) {
  auto dossier = undelivered();
  dossier.add(run_with(Origin::hardware, Status::pass, Decision::accepted));
  dossier.add(run_with(Origin::hardware, Status::fail, Decision::rejected));
  dossier.add(run_with(Origin::lab, Status::pass, Decision::incomplete));
  EXPECT_EQ(decision_on(dossier), Decision::rejected);
  EXPECT_EQ(reason_for_decision(dossier), "1 of the hardware's 1 criteria failed.");
}

TEST(Standing, AFailureStandsUntilItIsRunAgainAndAPassDoesNot) {
  auto dossier = undelivered();
  for (const auto& [status, decision] : {std::pair(Status::fail, Decision::rejected),
                                         {Status::not_run, Decision::rejected},
                                         {Status::not_run, Decision::rejected},
                                         {Status::pass, Decision::accepted},
                                         {Status::not_run, Decision::incomplete}}) {
    dossier.add(run_with(Origin::hardware, status,
                         status == Status::pass ? Decision::accepted : Decision::incomplete));
    EXPECT_EQ(decision_on(dossier), decision) << dossier.runs.size();
  }
}

TEST(Standing, AFailedCheckRejectsSoundHardwareAndOneNotRunDoesNot) {
  auto dossier = undelivered();
  dossier.add(run_with(Origin::hardware, Status::pass, Decision::accepted));
  dossier.checks.front().status = Status::fail;
  EXPECT_EQ(decision_on(dossier), Decision::rejected);
  dossier.checks.front().status = Status::not_run;
  EXPECT_EQ(decision_on(dossier), Decision::accepted);
  ASSERT_EQ(open_items(dossier).size(), 1U);
  EXPECT_FALSE(open_items(dossier).front().bars_acceptance);
}

TEST(ResultJson, KeepsAllThatTheFirstFormatHolds) {
  const auto dossier = read_result(stored());
  ASSERT_TRUE(dossier) << dossier.error().message;
  for (const auto& change : json::diff(json::parse(stored()), json::parse(result_json(*dossier))))
    EXPECT_EQ(change["op"], "add") << change;
}

TEST(ResultJson, SaysWhereItIsWrong) {
  const auto complaint = [](const char* path, const json& value) {
    auto changed = json::parse(stored());
    changed[json::json_pointer(path)] = value;
    const auto read = read_result(changed.dump());
    return read ? "" : read.error().message;
  };
  EXPECT_EQ(complaint("/format", 2), "it has format 2, and this release reads 1");
  EXPECT_EQ(complaint("/checks/1/status", "ok"),
            "checks[1].status should be pass, fail or not-run");
  EXPECT_EQ(complaint("/cluster/nodes", -1),
            "cluster.nodes should be a whole number from 0 to 1e+15");
  EXPECT_EQ(complaint("/queue/all", json::object()), "queue.all.name is missing");
  EXPECT_EQ(complaint("/queue/cpus", json::array()),
            "queue.waiting and queue.cpus differ in length");
  EXPECT_EQ(complaint("/from_a_later_release", 1), "");
}

/// It cuts each list to three items, and enters only the first, which reaches every field.
void add_paths(json& value, const json::json_pointer& path, std::vector<json::json_pointer>& all) {
  if (!path.empty()) all.push_back(path);
  if (value.is_array() && value.size() > 3) value.erase(value.begin() + 3, value.end());
  if (value.is_array() && !value.empty()) add_paths(value.front(), path / 0, all);
  if (!value.is_object()) return;
  for (const auto& [key, member] : value.items()) add_paths(member, path / key, all);
}

TEST(Page, IsDrawnFromWhateverIsReadAndKeepsTextAsText) {
  auto whole = json::parse(stored());
  whole["runs"].erase(0);  // The rehearsal has fewer fields in use.
  auto& criteria = whole["runs"][0]["criteria"];
  criteria.erase(0);  // So has the inventory.
  std::vector<json::json_pointer> paths;
  add_paths(whole, json::json_pointer(), paths);
  int drawn = 0;
  for (const auto& path : paths) {
    const auto sound = whole[path];
    const auto odd = sound.is_string()  ? json{"", "\"'><blink>", "n[1-99999999]"}
                     : sound.is_array() ? json::array({json::array()})
                                        : json{0, 1e-300, 1'000'000'000'000'000, nullptr};
    for (const auto& value : odd) {
      whole[path] = value;
      const auto dossier = read_result(whole.dump());
      if (!dossier) continue;
      const auto page = page_of(*dossier);
      for (const auto* sign : {"<blink", "\"'>", "nan\"", "inf\""})
        EXPECT_EQ(page.find(sign), std::string::npos) << path << " = " << value;
      ++drawn;
    }
    whole[path] = sound;
  }
  EXPECT_GT(drawn, 200);
}

}  // namespace
}  // namespace cw::handover
