#include "accept/fabric_checks.h"

#include "fabric/formats/capture.h"
#include "fabric/formats/path_sl.h"
#include "fabric/formats/table_file.h"
#include "model/cluster.h"
#include "text/prose.h"

namespace cw::accept {
namespace {

using fabric::Fabric;
using fabric::Graph;
using fabric::Tables;

Result<> without_errors(const Diagnostics& diagnostics, std::string_view what) {
  for (const auto& diagnostic : diagnostics.sorted()) {
    if (diagnostic.code.severity() == Severity::error)
      return failure("{} cannot be read: {}", what, diagnostic.message);
  }
  return {};
}

Finding judge(const Fabric& fabric, const Graph& graph, const fabric::Verdict& verdict) {
  if (verdict.unreachable_lids > 0) {
    const auto& lost = verdict.lost.front();
    return failed("{} lost, such as the one to {} at switch {}",
                  text::count(verdict.unreachable_lids, "route"),
                  text::quote(fabric.nodes[graph.endpoints()[lost.endpoint].id.node].name),
                  text::quote(fabric.nodes[graph.node_of(lost.at)].name));
  }
  if (!verdict.credit_loop.empty()) {
    return failed(
        "a credit loop of {} passes through switch {}",
        text::count(std::ssize(verdict.credit_loop), "link"),
        text::quote(fabric.nodes[graph.node_of(graph.tail(verdict.credit_loop.front()))].name));
  }
  return passed("{} reach each other, and hosts meet no credit loop; load {} on {}",
                text::count(std::ssize(graph.endpoints()), "port"), text::grouped(verdict.max_load),
                text::count(verdict.lanes, "lane"));
}

/// The engine that OpenSM's log says has routed.
std::string engine_in(std::string_view log) {
  const auto before = log.substr(0, log.rfind(" tables configured on all switches"));
  return before.size() == log.size() ? "no engine"
                                     : std::string(before.substr(before.rfind(' ') + 1));
}

Result<Tables> tables_in(const lab::FabricRun& run, const Fabric& fabric, const Graph& graph) {
  auto file = read_tables(fabric, graph, fabric::source_of(run.tables));
  CW_TRY(without_errors(file.diagnostics, "the switches' tables"));
  if (!run.path_sls.empty()) {
    auto levels = read_path_sls(fabric, graph, file.lids, fabric::source_of(run.path_sls));
    CW_TRY(without_errors(levels.diagnostics, "the paths' service levels"));
    file.tables->lanes = std::move(*levels.lanes);
  }
  return std::move(*file.tables);
}

Finding judge_soundness(const Fabric& fabric, const Graph& graph, const Tables& tables,
                        const std::string& engine) {
  const auto verdict = verify(fabric, graph, tables, all_cores());
  const std::vector<std::string> lane_users{"dfsssp", "lash", "nue", "torus-2QoS"};
  if (verdict.unreachable_lids == 0 && !verdict.sound() && contains(lane_users, engine))
    return not_run(
        fmt::format("{} spreads paths over lanes, and does not tell the lab how", engine));
  return judge(fabric, graph, verdict);
}

}  // namespace

Finding judge_routing(const Graph& graph, const Result<fabric::Routing>& routing) {
  if (!routing) return failed("{}", routing.error().message);
  return passed("{}, {}: {} by {}", routing->topology, routing->shape,
                text::count(graph.hosts(), "host"), routing->engine);
}

Finding judge_table_file(const Fabric& fabric, const Graph& graph, const fabric::Grid& lanes,
                         std::string_view file) {
  auto read = read_tables(fabric, graph, fabric::source_of(file));
  if (const auto legible = without_errors(read.diagnostics, "the table file"); !legible)
    return failed("{}", legible.error().message);
  read.tables->lanes = lanes;
  return judge(fabric, graph, verify(fabric, graph, *read.tables, all_cores()));
}

FabricFindings judge_fabric_run(const lab::FabricRun& run, const Tables& intended) {
  if (!run.failure.empty()) {
    const auto skipped = not_run("the simulated fabric did not come up");
    return {failed("{}", run.failure), skipped, skipped};
  }
  const auto engine = engine_in(run.log);
  const auto boot = passed("SUBNET UP in ibsim, routed by {}", engine);
  const auto capture = fabric::read_capture(run.capture);
  const Graph graph(capture.diagnostics.has_errors() ? Fabric() : capture.fabric);
  const auto tables = without_errors(capture.diagnostics, "the discovered fabric").and_then([&] {
    return tables_in(run, capture.fabric, graph);
  });
  if (!tables)
    return {boot, failed("{}", tables.error().message), failed("{}", tables.error().message)};

  // A graph is numbered by names, which ibsim keeps, so the two sets of tables line up.
  const auto entries = text::grouped(std::ssize(graph.endpoints()) * graph.switches());
  const auto agreement = engine != "clusterwright" ? failed("{} routed in its place", engine)
                         : tables->ports != intended.ports
                             ? failed("the switches hold other routes")
                             : passed("all {} entries agree", entries);
  return {boot, judge_soundness(capture.fabric, graph, *tables, engine), agreement};
}

}  // namespace cw::accept
