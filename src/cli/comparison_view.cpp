#include "cli/comparison_view.h"

#include <cmath>

#include <nlohmann/json.hpp>

#include "report/book.h"
#include "report/chart.h"
#include "report/table.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::cli {
namespace {

using fabric::Bandwidth;
using fabric::Comparison;
using report::letter_of;
using Side = Comparison::Side;
using Words = std::vector<std::string>;

constexpr const char* unit = "Modelled bandwidth of a sender, as a share of a host's link";
constexpr const char* legend =
    "Each pair of figures is what a sender gets, as a share of a host's link: the mean while all "
    "flows run, and then "
    "the rate in lockstep, where every step waits for its slowest flow.";

std::string preamble(const Comparison& comparison) {
  const auto& job = comparison.job;
  const bool some_idle = std::ranges::any_of(
      comparison.sides, [&](const Side& side) { return side.hosts > job.ranks; });
  return fmt::format(
      "Modelled, not measured: flows share links max-min fairly. {}, one to a host, {}; {} from "
      "seed {}.{}",
      text::count(job.ranks, "rank"), comparison.scatter ? "placed at random" : "placed in order",
      text::count(job.rounds, "random round"), job.seed,
      some_idle ? " Other hosts stay idle, and each side still bears its whole cost." : "");
}

std::string description(const Side& side) {
  return fmt::format("{}, {}, routed by {}{}", side.topology, side.shape, side.engine,
                     side.credit_loop ? ", WITH A CREDIT LOOP on one lane" : "");
}

std::string figures(const Bandwidth& bandwidth) {
  return fmt::format("{} / {:.3f}", bandwidth.mean ? fmt::format("{:.3f}", *bandwidth.mean) : "-",
                     bandwidth.lockstep);
}

/// A column for each side: a header, its cost, and then its results.
std::vector<Words> table_of(const Comparison& comparison) {
  std::vector<Words> rows;
  const auto add = [&](std::string_view label, const auto& items, auto cell) {
    auto& row = rows.emplace_back(Words{std::string(label)});
    for (const auto& item : items) row.push_back(cell(item));
  };
  const auto& sides = comparison.sides;
  add("", sides, [&](const Side& side) { return letter_of(&side - sides.data()); });
  add("hosts", sides, [](const Side& side) { return text::grouped(side.hosts); });
  add("switches", sides, [](const Side& side) { return text::grouped(side.cost.switches); });
  add("switch ports in use", sides,
      [](const Side& side) { return text::grouped(side.cost.ports); });
  add("cables", sides, [](const Side& side) { return text::grouped(side.cost.cables); });
  add("switches on a mean path", sides,
      [](const Side& side) { return fmt::format("{:.2f}", side.mean_switches); });
  for (const auto& trial : comparison.trials) add(trial.pattern.name, trial.by_side, figures);
  return rows;
}

Words names_with_costs(const Comparison& comparison) {
  Words names;
  for (const auto& side : comparison.sides) {
    names.push_back(
        fmt::format("{} ({} switch{}, {}, {})", side.name, text::grouped(side.cost.switches),
                    side.cost.switches == 1 ? "" : "es", text::count(side.cost.ports, "port"),
                    text::count(side.cost.cables, "cable")));
  }
  return names;
}

template <class Figure>
report::BarChart bars(const Comparison& comparison, std::string id, std::string title,
                      Figure figure) {
  report::BarChart chart{std::move(id), std::move(title), unit, 2, names_with_costs(comparison)};
  for (const auto& trial : comparison.trials) {
    chart.groups.push_back({std::string(trial.pattern.name)});
    for (const auto& bandwidth : trial.by_side)
      chart.groups.back().values.emplace_back(bandwidth.*figure);
  }
  return chart;
}

std::optional<report::LineChart> shift_lines(const Comparison& comparison) {
  const auto trial = std::ranges::find(comparison.trials, "shifts",
                                       [](const auto& each) { return each.pattern.name; });
  if (trial == comparison.trials.end()) return std::nullopt;
  report::LineChart chart{"Modelled bandwidth of the slowest flow of each shift",
                          "Distance of the shift, in ranks", "Share of a host's link"};
  for (const int distance : shift_distances(comparison.job)) chart.x.push_back(distance);
  for (std::size_t i = 0; auto& name : names_with_costs(comparison))
    chart.series.push_back({std::move(name), trial->by_side[i++].by_step});
  return chart;
}

double rounded(double figure) { return std::round(figure * 1e6) / 1e6; }

}  // namespace

std::string text_of(const Comparison& comparison, text::Painter paint) {
  constexpr std::size_t width = 100;
  std::string sides;
  for (std::size_t i = 0; const auto& side : comparison.sides)
    sides +=
        text::printable(fmt::format("{}  {}: {}", letter_of(i++), side.name, description(side))) +
        '\n';

  const auto table = table_of(comparison);
  std::vector<report::Row> rows;
  for (const auto& words : std::span(table).subspan(1)) {
    auto& row = rows.emplace_back();
    for (const auto& word : words) row.push_back({word});
  }
  return fmt::format(
      "{}\n\n{}\n{}\n{}\n", text::join(text::wrap(preamble(comparison), width), "\n"), sides,
      report::table(table.front(), rows, paint), text::join(text::wrap(legend, width), "\n"));
}

Json json_of(const Comparison& comparison) {
  auto sides = Json::array();
  for (std::size_t i = 0; i < comparison.sides.size(); ++i) {
    auto results = Json::object();
    for (const auto& trial : comparison.trials) {
      const auto& bandwidth = trial.by_side[i];
      results[std::string(trial.pattern.name)] = {
          {"mean", bandwidth.mean ? Json(rounded(*bandwidth.mean)) : Json()},
          {"lockstep", rounded(bandwidth.lockstep)}};
    }
    const auto& side = comparison.sides[i];
    sides.push_back({{"name", side.name},
                     {"topology", side.topology},
                     {"shape", side.shape},
                     {"engine", side.engine},
                     {"hosts", side.hosts},
                     {"switches", side.cost.switches},
                     {"ports", side.cost.ports},
                     {"cables", side.cost.cables},
                     {"mean_switches", rounded(side.mean_switches)},
                     {"credit_loop", side.credit_loop},
                     {"bandwidth", results}});
  }
  return {{"format", 1},
          {"origin", "model"},
          {"ranks", comparison.job.ranks},
          {"placement", comparison.scatter ? "random" : "in-order"},
          {"rounds", comparison.job.rounds},
          {"seed", comparison.job.seed},
          {"sides", sides}};
}

os::FileTree files_of(const Comparison& comparison) {
  report::Page page("index", "Fabrics compared");
  page.note(preamble(comparison));
  std::vector<report::Markdown> sides;
  sides.reserve(comparison.sides.size());

  for (std::size_t i = 0; const auto& side : comparison.sides)
    sides.push_back(report::markup("**{}** is {}: {}.", letter_of(i++), report::code(side.name),
                                   description(side)));
  page.bullets(sides);

  os::FileTree files;
  const auto show = [&](const char* heading, const char* path, const auto& chart) {
    page.section(heading);
    page.picture(chart.title, path);
    files[path] = {to_svg(chart)};
  };
  show("On average", "mean.svg", bars(comparison, "mean", "Mean bandwidth", &Bandwidth::mean));
  show("In lockstep", "lockstep.svg",
       bars(comparison, "lockstep", "Bandwidth when each step waits for its slowest flow",
            &Bandwidth::lockstep));
  if (const auto lines = shift_lines(comparison)) show("Shift by shift", "shifts.svg", *lines);

  page.section("Costs and figures");
  page.paragraph(legend);
  std::vector<report::Cells> rows;
  for (const auto& words : table_of(comparison)) rows.emplace_back(words.begin(), words.end());
  page.table(rows.front(), {rows.begin() + 1, rows.end()});

  page.section("The patterns");
  rows.clear();
  for (const auto& trial : comparison.trials)
    rows.push_back({trial.pattern.name, trial.pattern.meaning});
  page.table({"Pattern", "Traffic"}, rows);

  files["index.html"] = {publish_alone(page, files)};
  files["comparison.json"] = {deliver::text_of(json_of(comparison))};
  return files;
}

}  // namespace cw::cli
