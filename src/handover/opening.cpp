// The verdict, and what stands between the cluster and acceptance.
#include <algorithm>

#include "handover/sections.h"
#include "handover/standing.h"
#include "text/prose.h"

namespace cw::handover {
namespace {

Html tally(const std::vector<Check>& checks, Origin origin, const char* subject) {
  const auto count = [&](Status status) -> std::int64_t {
    return std::ranges::count_if(checks, [&](const Check& check) {
      return check.origin == origin && check.status == status;
    });
  };
  const auto part = [&](Status status, const char* word) {
    return html("<span class=\"{}\"><b>{}</b> {}</span>\n",
                count(status) > 0 ? name_of(status) : "zero", count(status), word);
  };
  const bool any_ran = count(Status::pass) + count(Status::fail) > 0;
  return html("<div><dt>{}<br>{}</dt><dd>\n{}{}{}</dd></div>\n", subject,
              origin_mark(origin, any_ran ? Status::pass : Status::not_run),
              part(Status::pass, "passed"), part(Status::fail, "failed"),
              part(Status::not_run, "not run"));
}

/// The lab's Slurm may be another release than the cluster's, and its nodes a sample.
Html about_the_lab(const std::vector<Check>& checks) {
  const auto boot = std::ranges::find(checks, "boot", &Check::kind);
  if (boot == checks.end() || boot->status != Status::pass) return {};
  return html("<p><small>The lab ran {}.</small></p>\n", boot->detail);
}

Html table_of(std::vector<OpenItem> items, bool bars_acceptance) {
  constexpr std::size_t most_rows = 30;
  std::erase_if(items, [&](auto& item) { return item.bars_acceptance != bars_acceptance; });
  const auto more = std::ssize(items) - static_cast<std::int64_t>(most_rows);
  items.resize(std::min(items.size(), most_rows));
  auto table = table_of_checks({items.begin(), items.end()});
  if (more > 0) table += html("<p>The sections below have {} more.</p>\n", more);
  return table;
}

}  // namespace

Html verdict_section(const Sheet& sheet) {
  const auto& dossier = sheet.dossier;
  const auto decision = decision_on(dossier);
  const auto checks = all_checks(dossier);
  return html(
      "<section class=\"verdict {}\">\n<h2>{}</h2>\n<p>{}</p>\n</section>\n"
      "<dl class=\"tiles tally\">\n{}{}{}</dl>\n{}",
      name_of(decision), headline_of(decision), reason_for_decision(dossier),
      tally(checks, Origin::model, "The design"),
      tally(checks, Origin::lab, "The configuration, in a lab"),
      tally(checks, Origin::hardware, "The hardware"), about_the_lab(checks));
}

Html open_section(const Sheet& sheet) {
  const auto& dossier = sheet.dossier;
  const auto items = open_items(dossier);
  auto body = table_of(items, true);
  if (body.empty()) body = html("<p>Nothing.</p>\n");
  if (dossier.deciding_run().verdict != Decision::accepted) {
    body += html(
        "<p>{} <code>clusterwright accept run CLUSTER.yaml -o RESULTS</code> on the cluster, and "
        "then <code>clusterwright report . --add RESULTS</code> in this folder. "
        "<a href=\"#acceptance\">Acceptance tests</a> gives each threshold.</p>\n",
        dossier.has_hardware_results() ? "To measure the hardware again, run"
                                       : "To measure the hardware, run");
  }
  auto rest = table_of(items, false);
  const auto warnings = std::ranges::count(dossier.diagnostics, "warning", &Warning::severity);
  if (warnings > 0)
    rest += html("<p>The design has <a href=\"#warnings\">{}</a>.</p>\n",
                 text::count(warnings, "warning"));
  if (!rest.empty()) body += html("<h3>Open, but no bar to acceptance</h3>\n{}", rest);
  return body;
}

}  // namespace cw::handover
