#include "cli/accept_plan.h"

#include <cmath>

#include <nlohmann/json.hpp>

#include "campaign/estimate.h"
#include "cli/console.h"
#include "report/table.h"
#include "text/prose.h"

namespace cw::cli {
namespace {

using campaign::Estimate;
using campaign::Plan;

std::string hours(double node_hours) {
  return node_hours < 10 ? fmt::format("{:.1f}", node_hours)
                         : text::grouped(std::llround(node_hours));
}

/// An estimate does not know its seconds, once it is long.
std::string about(Duration time) {
  return to_string(time < Duration::from_minutes(2) ? time
                                                    : Duration::from_minutes(time.minutes()));
}

void print_text(const campaign::Testbed& testbed, const Plan& plan, const Estimate& estimate) {
  std::vector<report::Row> rows;
  rows.reserve(estimate.costs.size());
  for (const auto& cost : estimate.costs) {
    rows.push_back({{std::string(name_of(cost.test))},
                    {cost.on},
                    {text::grouped(cost.measurements)},
                    {text::grouped(cost.rounds)},
                    {about(cost.each)},
                    {hours(cost.node_hours)},
                    {cost.how}});
  }
  print(report::table({"TEST", "ON", "RUNS", "ROUNDS", "EACH", "NODE-HOURS", "WITH"},
                      std::move(rows), result_painter()));
  print(fmt::format("\n{} on {}{}: about {} and {} node-hours, if the cluster is idle.\n",
                    text::count(estimate.slurm_jobs, "Slurm job"),
                    text::count(std::ssize(testbed.nodes()), "node"),
                    testbed.is_lab() ? " of the lab" : "", about(estimate.time),
                    hours(estimate.node_hours)));
  if (plan.cables > 0) {
    print(fmt::format("The pairs cross {} of the {} between switches.\n",
                      text::grouped(plan.cables_crossed), text::count(plan.cables, "cable")));
  }
  for (const auto& remark : estimate.remarks) note(remark);
}

/// The jobs are printed as they are made, a line each, since there can be a quarter of a million.
void print_object(const campaign::Testbed& testbed, const Plan& plan, const Estimate& estimate) {
  Json json{{"cluster", testbed.cluster().name},
            {"origin", testbed.is_lab() ? "lab" : "hardware"},
            {"nodes", testbed.nodes().size()},
            {"slurm_jobs", estimate.slurm_jobs},
            {"seconds", estimate.time.seconds},
            {"node_hours", estimate.node_hours},
            {"cables", plan.cables},
            {"cables_crossed", plan.cables_crossed},
            {"remarks", estimate.remarks},
            {"costs", Json::array()}};
  for (const auto& cost : estimate.costs) {
    json["costs"].push_back({{"test", name_of(cost.test)},
                             {"on", cost.on},
                             {"with", cost.how},
                             {"runs", cost.measurements},
                             {"rounds", cost.rounds},
                             {"seconds_each", cost.each.seconds},
                             {"node_hours", cost.node_hours}});
  }
  auto head = json.dump(-1, ' ', false, Json::error_handler_t::replace);
  head.back() = ',';
  print(head + "\"jobs\":[");
  for (const char* separator = "\n"; const auto& job : plan.jobs) {
    print(std::exchange(separator, ",\n"));
    print(judge::to_json(job));
  }
  print("\n]}\n");
}

}  // namespace

void print_plan(const campaign::Testbed& testbed, bool as_json) {
  auto plan = make_plan(testbed);
  const auto estimate = campaign::estimate(testbed, plan);
  (as_json ? print_object : print_text)(testbed, plan, estimate);
}

}  // namespace cw::cli
