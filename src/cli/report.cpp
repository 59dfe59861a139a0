#include "deliver/report.h"

#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "handover/standing.h"
#include "report/table.h"
#include "text/prose.h"

namespace cw::cli {
namespace {

using handover::Decision;
using handover::Status;
using text::Colour;

struct ReportArguments : Arguments {
  std::string delivery;
  std::string results;
};

void print_standing(const handover::Dossier& dossier) {
  std::vector<report::Row> rows;
  for (const auto& item : open_items(dossier)) {
    rows.push_back({{std::string(name_of(item.status)),
                     item.status == Status::fail ? Colour::red : Colour::yellow},
                    {std::string(name_of(item.origin))},
                    {item.name},
                    {item.detail}});
  }
  if (!rows.empty())
    print(report::table({"STATUS", "ORIGIN", "STILL OPEN", "WHY"}, rows, result_painter()) + '\n');
  print(fmt::format(
      "{}. {}\n",
      result_painter()(Colour::bold, std::string(handover::headline_of(decision_on(dossier)))),
      reason_for_decision(dossier)));
}

void tell_of_added_run(const handover::Dossier& dossier, const os::Path& directory) {
  const auto& run = dossier.runs.back();
  const bool is_hardware = run.origin == handover::Origin::hardware;
  say(fmt::format("The results are from {}, and are copied to {}",
                  is_hardware ? "the hardware" : "a lab",
                  text::printable((directory / run.folder).string())));
  if (is_hardware && std::ranges::count(dossier.runs, run.origin, &handover::Run::origin) > 1 &&
      std::ranges::count(run.criteria, Status::not_run, &handover::Criterion::status) > 0)
    warn(
        "they take the place of the earlier results, and do not cover every criterion; to retest a "
        "part, put the new outputs with the old and add that folder");
}

Result<Exit> run_report(const ReportArguments& arguments) {
  const auto redrawn = deliver::redraw(arguments.delivery, arguments.results);
  CW_TRY(redrawn);
  const auto& dossier = redrawn->dossier;
  const auto decision = decision_on(dossier);
  warn_of_saved_edits(redrawn->saved_edits);
  if (arguments.json) {
    print_json({{"verdict", name_of(decision)},
                {"page", redrawn->page.string()},
                {"checks", json_of(all_checks(dossier))}});
  } else {
    print_standing(dossier);
  }
  if (!arguments.results.empty()) tell_of_added_run(dossier, redrawn->page.parent_path());
  say("The report is " + text::printable(redrawn->page.string()));
  return decision == Decision::rejected ? Exit::wrong : Exit::well;
}

}  // namespace

void declare_report(Command parent) {
  auto [command, options] = parent.add(
      "report", run_report, "Add acceptance results to a handover report, or draw it again",
      "report out --add results");
  command.option("DIR", options.delivery, "What 'deliver' wrote, or its result.json")
      .type("DIR")
      .required();
  command.option("--add", options.results, "What 'accept run' wrote, or any folder of outputs")
      .type("DIR");
}

}  // namespace cw::cli
