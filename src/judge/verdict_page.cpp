// The page that the customer signs: the decision first, then what it rests on.
#include "judge/verdict_files.h"
#include "report/book.h"
#include "text/prose.h"
#include "units/date.h"

namespace cw::judge {
namespace {

using report::Cells;
using report::Markdown;
using report::markup;
using report::Page;

Markdown status_cell(Status status, bool applies = true) {
  const auto word = word_for(status, applies);
  return status == Status::fail ? markup("**{}**", word) : Markdown(word);
}

Markdown file_cell(const std::string& file) {
  return file.empty() ? Markdown() : report::code(file);
}

Markdown threshold_of(const Ruling& ruling) {
  if (ruling.reference.empty() || ruling.threshold.empty()) return ruling.threshold;
  return markup("{} ({})", ruling.threshold, ruling.reference);
}

std::string day_in_utc(std::int64_t moment) {
  const auto day = day_of(moment);
  return day.empty() ? day : day + " (UTC)";
}

void write_decision(Page& page, const Judgement& judgement) {
  page.say("**{}**", summary_of(judgement));
  if (judgement.origin != Origin::hardware) {
    page.warning(
        markup("These results are from a {}, and not from the cluster's hardware. They "
               "cannot accept a delivery.",
               name_of(judgement.origin)));
  } else if (judgement.decision() == Decision::incomplete) {
    page.warning("Nothing has failed, but what was not run is not proven.");
  }
  page.facts({"Record", ""}, {{"Cluster", judgement.cluster},
                              {"Results", judgement.run.empty()
                                              ? "Outputs collected by other means than 'accept run'"
                                              : "Run " + judgement.run},
                              {"Begun", day_in_utc(judgement.started)},
                              {"Ended", day_in_utc(judgement.ended)},
                              {"Figures counted", std::ssize(judgement.measurements)}});
}

void write_checklist(Page& page, const Judgement& judgement) {
  std::vector<Cells> rows;
  for (const auto& line : judgement.checklist) {
    const bool has_evidence = line.status != Status::not_run;
    rows.push_back({std::ssize(rows) + 1, line.item, status_cell(line.status, line.applies),
                    has_evidence ? name_of(line.origin) : "", line.detail});
  }
  page.section("Checklist");
  page.table({"No.", "Item", "Result", "Shown by", "Evidence"}, rows);
}

void write_criteria(Page& page, const Judgement& judgement, bool on_hardware) {
  std::vector<Cells> rows;
  for (const auto& ruling : judgement.rulings) {
    if ((ruling.origin == Origin::hardware) != on_hardware) continue;
    Markdown evidence = ruling.status == Status::fail ? "" : ruling.detail;
    evidence += file_cell(source_of(ruling));
    rows.push_back({title_of(ruling), status_cell(ruling.status), ruling.measured,
                    threshold_of(ruling), evidence});
  }
  page.section(on_hardware ? "Criteria" : "Checks that are not of the hardware");
  page.table({"Criterion", "Result", "Worst", "Threshold", "Evidence"}, rows);
}

void write_failure(Page& page, const Ruling& ruling) {
  constexpr std::size_t most_rows = 25;
  page.subsection(title_of(ruling));
  page.say("{}.", ruling.detail);
  if (!ruling.threshold.empty()) page.say("Required: {}.", threshold_of(ruling));
  if (!ruling.culprits.empty()) page.say("Look at {}.", text::series(ruling.culprits));
  if (ruling.faults.size() < 2) return;
  std::vector<Cells> rows;
  for (const auto& [place, what, file] : ruling.faults) {
    if (rows.size() < most_rows) rows.push_back({place, what, file_cell(file)});
  }
  page.table({"Where", "Result", "File"}, rows);
  if (const auto more = std::ssize(ruling.faults) - std::ssize(rows); more > 0)
    page.say("`verdict.json` lists {} more.", more);
}

void write_signatures(Page& page, const Judgement& judgement) {
  page.section("Signatures");
  page.paragraph(
      judgement.decision() == Decision::accepted
          ? "We have seen these results, and agree that the cluster meets the criteria above."
          : "We have seen these results. Signing does not accept the cluster: the criteria "
            "that failed or were not run remain open.");
  const std::string rule(18, '_');
  page.table({"For", "Name", "Signature", "Date"},
             {{"The supplier", rule, rule, rule}, {"The customer", rule, rule, rule}});
}

}  // namespace

std::string day_of(std::int64_t moment) {
  constexpr auto day = Duration::from_days(1).seconds;
  constexpr auto latest = Duration::from_days(3'000'000).seconds;
  return moment <= 0 || moment > latest ? "" : to_string(Date::from_days(moment / day));
}

std::string verdict_page(const Judgement& judgement) {
  Page page("verdict", "Acceptance of " + judgement.cluster);
  write_decision(page, judgement);
  write_checklist(page, judgement);
  page.section("Failures");
  for (const auto& ruling : judgement.rulings) {
    if (ruling.status == Status::fail) write_failure(page, ruling);
  }
  write_criteria(page, judgement, true);
  write_criteria(page, judgement, false);
  page.section("Remarks");
  page.bullets({judgement.remarks.begin(), judgement.remarks.end()});
  write_signatures(page, judgement);
  return report::publish_alone(page, {});
}

}  // namespace cw::judge
