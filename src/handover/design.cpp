// What follows from the cluster file alone: the machines, the warnings, the fabric and the queue.
#include <algorithm>

#include "forecast/words.h"
#include "handover/sections.h"
#include "report/chart.h"
#include "text/prose.h"

namespace cw::handover {
namespace {

using forecast::share_text;
using forecast::time_text;
using report::html_table;

constexpr std::size_t most_rows = 40;

template <class Chart>
Html modelled(const Chart& chart, const Html& caption) {
  return figure(Html::from_source(to_svg(chart)), origin_mark(Origin::model), caption);
}

/// A bar for each load; or, if they are many, for each of a few equal ranges.
report::BarChart load_chart(const Fabric& fabric, std::size_t index) {
  constexpr std::int64_t most_bars = 12;
  report::BarChart chart{fmt::format("load-{}", index),
                         fmt::format("The load on the links of {}", fabric.network),
                         "Links between switches, counting each direction",
                         0,
                         {""}};
  const auto highest = std::ranges::max(fabric.loads, {}, &LinkLoad::routes).routes;
  const auto width = std::ssize(fabric.loads) <= most_bars ? 1 : (highest / most_bars) + 1;
  for (const auto& [routes, links] : fabric.loads) {
    const auto from = routes / width * width;
    const auto label = width == 1 ? text::count(routes, "route")
                                  : fmt::format("{} to {}", text::grouped(from),
                                                text::count(from + width - 1, "route"));
    if (chart.groups.empty() || chart.groups.back().label != label)
      chart.groups.push_back({label, {0}});
    auto& bar = chart.groups.back().values.front();
    bar = bar.value_or(0) + static_cast<double>(links);
  }
  return chart;
}

Html describe(const Fabric& fabric, std::size_t index) {
  std::vector<std::pair<Html, Html>> figures{
      {fabric.hosts, "Host ports"}, {fabric.switches, "Switches"}, {fabric.lanes, "Virtual lanes"}};
  if (fabric.oversubscription)
    figures.emplace_back(fmt::format("{:.3g}:1", *fabric.oversubscription), "Oversubscribed");
  if (!fabric.loads.empty()) {
    figures.emplace_back(std::ssize(fabric.pairs_by_hops), "Switches on the longest route");
    figures.emplace_back(fabric.loads.back().routes, "Routes on the busiest link");
  }
  auto body = html("<h3>Network {}</h3>\n<p>{} {}, {}; routed by {}.</p>\n{}", fabric.network,
                   origin_mark(Origin::model), fabric.topology, fabric.shape, fabric.engine,
                   tiles(figures));
  body += figure(report::image(fabric.picture, "The switches and cables of " + fabric.network),
                 origin_mark(Origin::model), "The cabling, as designed.");
  if (fabric.loads.empty()) return body;
  return body += modelled(load_chart(fabric, index),
                          "With a route from every host to every other. When all talk at once, "
                          "the busiest link sets the pace.");
}

Html table_of(const char* heading, const std::vector<Waits>& groups) {
  std::vector<Row> rows;
  rows.reserve(groups.size());
  for (const auto& each : groups) {
    rows.push_back({each.name, each.jobs, time_text(each.median_s), time_text(each.mean_s),
                    time_text(each.p95_s), time_text(each.max_s)});
  }
  const auto more = cut_short(rows, most_rows);
  return html_table(heading, {heading, "Jobs", "Median wait", "Mean", "95% within", "Longest"},
                    rows) += more;
}

std::string hours_of_arrivals(const Queue& queue) {
  return fmt::format("{:g} hours", queue.arrivals_s / 3600);
}

report::LineChart time_chart(const Queue& queue, const char* title, const char* axis,
                             std::vector<double> figures, double scale) {
  report::LineChart chart{title, "Hours from the first job", axis};
  const double step = queue.span_s / 3600 / static_cast<double>(figures.size());
  for (auto& each : figures) {
    chart.x.push_back((static_cast<double>(chart.x.size()) + 0.5) * step);
    each *= scale;
  }
  chart.series = {{"", std::move(figures)}};
  return chart;
}

Html describe(const Queue& queue) {
  std::vector<std::pair<Html, Html>> figures{{queue.all.jobs, "Jobs"},
                                             {time_text(queue.all.median_s), "Median wait"},
                                             {time_text(queue.all.p95_s), "95% start within"},
                                             {share_text(queue.cpu_utilisation), "CPUs in use"}};
  if (queue.gpu_utilisation)
    figures.emplace_back(share_text(*queue.gpu_utilisation), "GPUs in use");
  auto body = html(
      "<p>{} Invented jobs arrive for {}, and a model of Slurm schedules them under this cluster's "
      "policy. {} Their owners are drawn by lot, and no figure here was measured.</p>\n{}",
      origin_mark(Origin::model), hours_of_arrivals(queue),
      queue.is_site_mix.value_or(false)
          ? "They are of the kinds that the cluster file expects."
          : "The cluster file describes no workload, so they are a general mix.",
      tiles(figures));
  if (queue.lost > 0)
    body += html("<p><b>{} would be refused, or would wait for ever.</b></p>\n",
                 text::count(queue.lost, "job"));
  return body;
}

Html detail(const Queue& queue) {
  auto body = modelled(
      time_chart(queue, "The length of the queue", "Jobs that wait", queue.waiting, 1),
      html("After {} no more jobs arrive, and the queue drains.", hours_of_arrivals(queue)));
  body += modelled(time_chart(queue, "The use of the CPUs", "Per cent", queue.cpus, 100),
                   "The cluster starts empty.");
  body += html("<h3>Modelled waits</h3>\n{}{}", table_of("Partition", queue.by_partition),
               table_of("Size of job", queue.by_size));
  if (queue.notes.empty()) return body;
  return body += html("<h3>What the model assumed or left out</h3>\n{}",
                      report::html_list({queue.notes.begin(), queue.notes.end()}));
}

}  // namespace

Html cluster_section(const Sheet& sheet) {
  const auto& cluster = sheet.dossier.cluster;
  std::vector<std::pair<Html, Html>> figures{{cluster.nodes, "Nodes"}, {cluster.cores, "Cores"}};
  if (cluster.gpus > 0) figures.emplace_back(cluster.gpus, "GPUs");
  figures.emplace_back(cluster.partitions, "Partitions");
  figures.emplace_back(cluster.slurm_version, "Slurm");
  std::vector<Row> rows;
  rows.reserve(cluster.classes.size());
  for (const auto& each : cluster.classes)
    rows.push_back({each.name, each.nodes, each.cpu, each.cores, each.memory, each.gpus});
  const auto more = cut_short(rows, most_rows);
  return html(
      "<p>{} As {} describes it. The criterion <i>inventory</i> holds each node against "
      "this.</p>\n{}{}{}{}",
      origin_mark(Origin::model), sheet.link("the cluster file", cluster.file), tiles(figures),
      html_table("Node classes",
                 {"Class", "Nodes", "Processors", "Cores each", "Usable memory each", "GPUs each"},
                 rows),
      more,
      figure(report::image(cluster.picture, "The machines and networks of " + cluster.title),
             origin_mark(Origin::model), "The machines, their networks and their partitions."));
}

Html warnings_section(const Sheet& sheet) {
  std::vector<Row> rows;
  rows.reserve(sheet.dossier.diagnostics.size());
  for (const auto& each : sheet.dossier.diagnostics) {
    rows.push_back(
        {each.severity, each.line, html("{} <code>{}</code>", each.message, each.code), each.fix});
  }
  if (rows.empty()) return html("<p>{} There are none.</p>\n", origin_mark(Origin::model));
  const auto more = cut_short(rows, 2 * most_rows);
  return html("<p>{} Found by reading {}.</p>\n{}{}", origin_mark(Origin::model),
              sheet.link("the cluster file", sheet.dossier.cluster.file),
              html_table("Warnings", {"Kind", "Line", "Finding", "Fix"}, rows), more);
}

Html fabric_section(const Sheet& sheet) {
  Html body;
  for (std::size_t i = 0; const auto& fabric : sheet.dossier.fabrics) body += describe(fabric, i++);
  body += table_of_checks(sheet.dossier, "fabric");
  return body.empty() ? html(
                            "<p>The cluster file describes no InfiniBand switches, so there are no "
                            "routes to show.</p>\n")
                      : body;
}

Html queue_section(const Sheet& sheet) {
  const auto& queue = sheet.dossier.queue;
  auto goals = table_of_checks(sheet.dossier, "queue");
  if (!queue) return goals;
  return html("{}{}{}", describe(*queue), goals, detail(*queue));
}

}  // namespace cw::handover
