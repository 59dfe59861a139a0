// What was tested: each criterion against its threshold, the checklist, and the lab's checks.
#include <algorithm>

#include "handover/sections.h"
#include "handover/standing.h"
#include "judge/verdict_files.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::handover {
namespace {

using report::html_table;

Html output_link(const Sheet& sheet, const Run& run, const std::string& file, const Html& label) {
  if (file.empty()) return {};
  return html("<span class=\"file\">{}</span>", sheet.link(label, run.folder + file));
}

Html threshold_of(const Criterion& criterion) {
  if (criterion.threshold.empty()) return html("<small>no figure is set</small>");
  if (criterion.reference.empty()) return criterion.threshold;
  return html("{}<br><small>{}</small>", criterion.threshold, criterion.reference);
}

Html table_of_criteria(const Sheet& sheet, const Run& run) {
  constexpr std::size_t most_rows = 300;
  std::vector<Row> rows;
  for (const auto& each : run.criteria) {
    Html evidence = run.folder.empty() ? "" : each.detail;
    if (!each.file.empty())
      evidence += html(" {}", output_link(sheet, run, each.file, source_of(each)));
    const bool has_figure = each.status != Status::not_run || !each.measured.empty();
    rows.push_back(
        {status_mark(each.status), title_of(each),
         has_figure ? html("<b class=\"figure\">{}</b>{}", each.measured, origin_mark(each.origin))
                    : Html(),
         threshold_of(each), evidence});
  }
  const auto more = cut_short(rows, most_rows);
  return html_table("Criteria", {"Result", "Criterion", "Worst figure", "Threshold", "Evidence"},
                    rows) += more;
}

/// The table of criteria already names the one result that falls short, if there is but one.
Html faults_of(const Sheet& sheet, const Run& run) {
  constexpr std::size_t most_rows = 10;
  Html body;
  for (const auto& each : run.criteria) {
    if (each.faults.size() < 2) continue;
    std::vector<Row> rows;
    rows.reserve(each.faults.size());
    for (const auto& [place, what, file] : each.faults)
      rows.push_back(
          {place, what, output_link(sheet, run, rows.size() < most_rows ? file : "", file)});
    const auto more = cut_short(rows, most_rows);
    body += html("<h4>What falls short in {}</h4>\n<p>{} Required: {}. Look at {}.</p>\n{}{}",
                 title_of(each), origin_mark(each.origin), each.threshold,
                 each.culprits.empty() ? "the outputs" : text::series(each.culprits),
                 html_table("Faults", {"Where", "Result", "Output"}, rows), more);
  }
  return body;
}

Html identify(const Sheet& sheet, const Run& run) {
  return html("{}{}, in {}", run.id.empty() ? "loose outputs" : "run " + run.id,
              run.ended.empty() ? "" : " of " + run.ended, sheet.link(run.folder, run.folder));
}

Html describe(const Sheet& sheet, const Run& run, bool with_charts) {
  auto body = table_of_criteria(sheet, run);
  if (with_charts) body += node_charts(sheet.dossier.cluster, run);
  body += faults_of(sheet, run);
  if (run.remarks.empty()) return body;
  return body +=
         html("<h4>Remarks</h4>\n{}", report::html_list({run.remarks.begin(), run.remarks.end()}));
}

Html earlier_runs(const Sheet& sheet) {
  const auto& dossier = sheet.dossier;
  std::vector<Row> rows;
  for (const auto& run : dossier.runs) {
    if (run.is_rehearsal || &run == &dossier.deciding_run() || &run == dossier.last_lab_run())
      continue;
    std::vector<std::string> failed;
    for (const auto& each : run.criteria) {
      if (each.status == Status::fail) failed.push_back(title_of(each));
    }
    rows.push_back({identify(sheet, run), origin_mark(run.origin), headline_of(run.verdict),
                    text::series(failed)});
  }
  if (rows.empty()) return {};
  return html(
      "<h3>Earlier runs</h3>\n<p>A later run has taken the place of each; a failure stands until "
      "it is run again.</p>\n{}",
      html_table("Earlier runs", {"Results", "Source", "Verdict", "Failed"}, rows));
}

Html signatures(const Dossier& dossier) {
  const auto line = html("<span class=\"blank\"></span>");
  return html("<div class=\"signatures\">\n<p>{}</p>\n{}</div>\n",
              decision_on(dossier) == Decision::accepted
                  ? "We have seen these results, and agree that the cluster meets its criteria."
                  : "We have seen these results. Signing does not accept the cluster.",
              html_table("Signatures", {"For", "Name", "Signature", "Date"},
                         {{"The supplier", line, line, line}, {"The customer", line, line, line}}));
}

}  // namespace

Html acceptance_section(const Sheet& sheet) {
  const auto& dossier = sheet.dossier;
  const auto run = standing_run(dossier);
  const auto* lab = dossier.last_lab_run();
  const bool is_measured = dossier.has_hardware_results();
  auto body =
      html("<h3>On the hardware</h3>\n<p>{}</p>\n{}",
           is_measured ? html("{} From {}.", origin_mark(Origin::hardware), identify(sheet, run))
                       : html("{} Each threshold is the cluster file's, or else the default.",
                              origin_mark(Origin::hardware, Status::not_run)),
           describe(sheet, run, is_measured || lab == nullptr || lab->is_rehearsal));
  if (lab != nullptr) {
    body += html(
        "<h3>In the lab</h3>\n<p>{} From {}. A lab shows that a test runs and gives right answers. "
        "Its speeds are those of the machine that it ran on, and say nothing of the "
        "cluster.</p>\n{}",
        origin_mark(Origin::lab), identify(sheet, *lab), describe(sheet, *lab, !lab->is_rehearsal));
  }
  return body += earlier_runs(sheet);
}

Html checklist_section(const Sheet& sheet) {
  std::vector<Row> rows;
  for (const auto& line : sheet.dossier.deciding_run().checklist) {
    rows.push_back({status_mark(line.status, line.applies), line.item, line.detail,
                    line.status == Status::not_run ? Html() : origin_mark(line.origin)});
  }
  auto body = html(
      "<p>The list is the same for every cluster, and follows the one on which Peking University's "
      "was "
      "delivered. A line that is not run does not by itself bar acceptance.</p>\n{}",
      html_table("Checklist", {"Result", "Item", "Evidence", "Source"}, rows));
  if (sheet.dossier.has_hardware_results()) body += signatures(sheet.dossier);
  return body;
}

Html lab_section(const Sheet& sheet) {
  const auto& dossier = sheet.dossier;
  auto checks = dossier.checks;
  std::erase_if(checks,
                [](const Check& each) { return each.kind == "fabric" || each.kind == "queue"; });
  auto body = html(
      "<p>The lab boots the rendered files on real Slurm, on one machine, and holds what happens "
      "against the cluster file.</p>\n{}",
      table_of_checks(checks));
  std::vector<Row> rows;
  rows.reserve(dossier.lab_differences.size());
  for (const auto& [why, changes] : dossier.lab_differences)
    rows.push_back({why, text::series(changes)});
  if (rows.empty()) return body;
  return body += html("<h3>How the lab differed from production</h3>\n{}",
                      html_table("Differences", {"Reason", "Changes"}, rows));
}

}  // namespace cw::handover
