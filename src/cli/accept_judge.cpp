#include "cli/accept_judge.h"

#include <map>
#include <span>

#include "campaign/results_folder.h"
#include "cli/console.h"
#include "cli/files.h"
#include "judge/verdict_files.h"
#include "report/table.h"
#include "text/prose.h"

namespace cw::cli {
namespace {

using judge::Decision;
using judge::Judgement;
using judge::Origin;
using judge::Status;
using text::Colour;

struct Options : Arguments {
  std::string folder;
  std::string origin = "hardware";
  bool require_all = false;
};

report::Cell status_cell(Status status, bool applies = true) {
  const auto colour =
      std::array{Colour::green, Colour::red, Colour::yellow}.at(static_cast<std::size_t>(status));
  return {std::string(judge::word_for(status, applies)), applies ? colour : Colour::plain};
}

void print_rulings(const Judgement& judgement) {
  std::vector<report::Row> rows;
  rows.reserve(judgement.rulings.size());
  for (const auto& ruling : judgement.rulings) {
    rows.push_back({status_cell(ruling.status),
                    {std::string(name_of(ruling.origin))},
                    {title_of(ruling)},
                    {ruling.measured},
                    {ruling.threshold},
                    {ruling.threshold.empty() ? "" : ruling.reference},
                    {source_of(ruling)}});
  }
  print(report::table({"STATUS", "ORIGIN", "CRITERION", "WORST", "THRESHOLD", "REFERENCE", "FILE"},
                      std::move(rows), result_painter()));
}

void print_failure(const judge::Ruling& ruling) {
  constexpr std::size_t most_shown = 8;
  print(fmt::format("\n{} {}\n",
                    result_painter()(Colour::red, text::printable(title_of(ruling)) + ":"),
                    text::printable(ruling.detail)));
  if (ruling.faults.size() < 2) return;
  for (const auto& [place, what, file] :
       std::span(ruling.faults).first(std::min(most_shown, ruling.faults.size())))
    print(text::printable(
              fmt::format("  {}: {}{}", place, what, file.empty() ? "" : " (" + file + ")")) +
          "\n");
  if (ruling.faults.size() > most_shown)
    print(fmt::format("  and {} more, which --json lists\n", ruling.faults.size() - most_shown));
}

void print_checklist(const Judgement& judgement) {
  std::vector<report::Row> rows;
  rows.reserve(judgement.checklist.size());
  for (const auto& line : judgement.checklist) {
    rows.push_back({status_cell(line.status, line.applies),
                    {std::string(name_of(line.origin))},
                    {line.item},
                    {line.status == Status::pass ? "" : line.detail}});
  }
  print("\n" +
        report::table({"STATUS", "ORIGIN", "CHECKLIST", ""}, std::move(rows), result_painter()));
}

void print_text(const Judgement& judgement) {
  print_rulings(judgement);
  for (const auto& ruling : judgement.rulings) {
    if (ruling.status == Status::fail) print_failure(ruling);
  }
  print_checklist(judgement);
  print(fmt::format("\n{}\n", result_painter()(Colour::bold, summary_of(judgement))));
  for (const auto& remark : judgement.remarks) note(remark);
}

void say_what_was_not_run(const Judgement& judgement) {
  std::map<std::string, std::vector<std::string>> by_reason;
  for (const auto& ruling : judgement.rulings) {
    if (ruling.status == Status::not_run) by_reason[ruling.detail].push_back(title_of(ruling));
  }
  for (const auto& [why, titles] : by_reason) {
    say(fmt::format("{} {}", message_painter()(Colour::yellow, "NOT RUN:"),
                    text::printable(text::series(titles) + ": " + why)));
  }
}

Result<Exit> deliver_verdict(const Cluster& cluster, const Options& options) {
  auto folder = campaign::open_results(options.folder);
  CW_TRY(folder);
  if (options.origin == "lab") folder->origin = Origin::lab;
  const auto judgement = judge_folder(cluster, *folder);
  CW_TRY(judgement);

  // The files come first, so that a reader who leaves early does not cost them.
  if (!options.output.empty())
    CW_TRY(write_output(options.output, verdict_files(*judgement), judge::verdict_page_file));
  if (options.json) {
    print(verdict_json(*judgement));
  } else {
    print_text(*judgement);
  }
  say_what_was_not_run(*judgement);
  if (!options.output.empty()) {
    say("The page to sign is " +
        text::printable((os::Path(options.output) / judge::verdict_page_file).string()));
  }
  const auto worst_allowed = options.require_all ? Decision::accepted : Decision::incomplete;
  return judgement->decision() > worst_allowed ? Exit::wrong : Exit::well;
}

Result<Exit> run_judge(const Options& options) {
  const auto design = load_without_warnings(options);
  CW_TRY(design);
  if (const auto* cluster = design->sound()) return deliver_verdict(*cluster, options);
  return refuse(*design, options);
}

}  // namespace

Result<Exit> print_judgement(const Cluster& cluster, const os::Path& folder,
                             const Arguments& arguments) {
  Options options{arguments, folder};
  options.output = folder / "verdict";
  return deliver_verdict(cluster, options);
}

void declare_accept_judge(Command parent) {
  auto [command, options] =
      parent.add("judge", run_judge, "Hold a folder of results against the cluster's criteria",
                 "accept judge cluster.yaml results -o verdict");
  command.spec();
  command.option("DIR", options.folder, "What 'accept run' wrote, or any folder of outputs")
      .type("DIR")
      .required();
  command.option("-o,--output", options.output, "Write the page to sign, and the figures, here")
      .type("DIR");
  command.option("--origin", options.origin, "Where outputs that do not say so were measured")
      .one_of({"hardware", "lab"})
      .shows_default();
  command.flag("--require-all", options.require_all, "Fail if any criterion was not run");
}

}  // namespace cw::cli
