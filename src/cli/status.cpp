#include "deploy/status.h"

#include <nlohmann/json.hpp>

#include "cli/destination.h"
#include "hostlist/hostlist.h"
#include "report/table.h"

namespace cw::cli {
namespace {

using text::Colour;

/// A group of hosts takes a row for each of its faults or differences.
void add_rows(const std::string& hosts, const deploy::HostStatus& status,
              std::vector<report::Row>& rows) {
  const auto cell = [](const deploy::Names& items, std::size_t line, const char* none,
                       Colour colour) {
    if (line < items.size()) return report::Cell{items[line], colour};
    return report::Cell{line == 0 ? none : "", Colour::green};
  };
  for (std::size_t line = 0;
       line == 0 || line < std::max(status.faults.size(), status.drift.size()); ++line) {
    rows.push_back({{line == 0 ? hosts : ""},
                    {line == 0 ? status.state : ""},
                    cell(status.faults, line, "ok", Colour::red),
                    cell(status.drift, line, "none", Colour::yellow)});
  }
}

void print_status(const deploy::Status& status) {
  std::vector<report::Row> rows;
  for (const auto& each : status.hosts) add_rows(hostlist::fold(each.hosts), each, rows);
  if (!status.accounts.empty()) add_rows("(database)", {"up", {}, status.accounts}, rows);
  print(report::table({"HOSTS", "STATE", "HEALTH", "DRIFT (what deploy would do)"}, rows,
                      result_painter()));
}

Json json_of(const deploy::Status& status) {
  auto groups = Json::array();
  for (const auto& each : status.hosts)
    groups.push_back({{"hosts", each.hosts},
                      {"state", each.state},
                      {"faults", each.faults},
                      {"drift", each.drift}});
  return {{"well", status.is_well()}, {"groups", groups}, {"accounts", status.accounts}};
}

/// A lab of namespaces is surveyed through its controller alone, but Slurm knows all its nodes.
void add_nodes(const lab::Lab& running, deploy::Findings& findings) {
  for (const auto& node : running.status().nodes) {
    if (node != findings.controller.host) findings.hosts.push_back({node});
  }
  std::ranges::sort(findings.hosts, hostlist::precedes, &deploy::Observation::host);
}

Result<Exit> run_status(const ReachOptions& options) {
  const auto design = load_without_warnings(options);
  CW_TRY(design);
  if (design->sound() == nullptr) return refuse(*design, options);
  const auto found = Destination::find(*design->sound(), options);
  CW_TRY(found);
  auto& to = **found;
  CW_TRY(to.describe(*design->sound()));
  auto findings = deploy::examine(*to.blueprint, to.builds, to.scope, to.reach, !to.namespaces);
  const auto plan = deploy::make_plan(*to.blueprint, to.builds, to.scope, findings);
  if (to.namespaces) add_nodes(*to.namespaces, findings);
  const auto status = deploy::status_of(*to.blueprint, findings, plan);
  if (options.json) {
    Json report{{"cluster", design->cluster->name}, {"target", to.name}};
    report.update(json_of(status));
    print_json(report);
  } else {
    if (to.name != design->cluster->name) note("this is " + to.name);
    print_status(status);
  }
  return status.is_well() ? Exit::well : Exit::wrong;
}

}  // namespace

void declare_status(Command parent) {
  auto [command, options] =
      parent.add("status", run_status, "Show each host's state, health and drift from the file",
                 "status cluster.yaml");
  declare_reach_options(command, options);
}

}  // namespace cw::cli
