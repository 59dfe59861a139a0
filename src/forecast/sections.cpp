#include "forecast/sections.h"

#include <map>

#include "forecast/words.h"
#include "report/chart.h"
#include "text/prose.h"

namespace cw::forecast {
namespace {

using report::letter_of;
using sched::Axis;
using sched::Summary;

constexpr std::array axis_names{"partition", "QOS", "account", "job size"};

bool is_comparison(const Forecast& forecast) { return forecast.sides.size() > 1; }

bool has_gpus(const Forecast& forecast) {
  return std::ranges::any_of(forecast.sides,
                             [](const Side& side) { return side.schedule.cluster.gpus > 0; });
}

std::string figure(const Measure& measure, const sched::Group& group) {
  return group.jobs == 0 ? "-" : figure_text(measure.unit, measure.of(group));
}

/// A table whose rows each belong to a side, which a comparison names in its second column.
class SidedTable {
 public:
  SidedTable(const Forecast& forecast, std::string title, Words header)
      : forecast_(forecast), section_{std::move(title), std::move(header)} {
    if (is_comparison(forecast)) section_.header.emplace(section_.header.begin() + 1, "File");
  }

  void add(const Side& side, Words row) {
    if (is_comparison(forecast_))
      row.insert(row.begin() + 1, letter_of(&side - forecast_.sides.data()));
    section_.rows.push_back(std::move(row));
  }

  Section with(Words paragraphs = {}) && {
    section_.paragraphs = std::move(paragraphs);
    return std::move(section_);
  }

 private:
  const Forecast& forecast_;
  Section section_;
};

/// The sides' groups along one axis, those of one name together.
struct Lineup {
  struct Entry {
    const Side* side;
    Versions versions;
  };

  std::vector<std::vector<Entry>> names;
  std::int64_t left_out = 0;
};

/// Where there are too many, those with the most jobs stay.
Lineup line_up(const Forecast& forecast, Axis axis, std::size_t most) {
  Lineup lineup;
  auto& names = lineup.names;
  std::map<std::string_view, std::size_t> places;
  for (const auto& side : forecast.sides) {
    for (auto& versions : versions_of(side, axis)) {
      const auto [place, is_new] = places.emplace(versions.front()->name, names.size());
      if (is_new) names.emplace_back();
      names[place->second].push_back({&side, std::move(versions)});
    }
  }
  if (names.size() <= most) return lineup;
  std::ranges::stable_sort(names, std::greater(),
                           [](const auto& entries) { return entries[0].versions[0]->jobs; });
  lineup.left_out = std::ssize(names) - static_cast<std::int64_t>(most);
  names.resize(most);
  return lineup;
}

std::string name_text(const sched::Group& group) {
  return group.name.empty() ? "(none)" : group.name;
}

Section group_section(const Forecast& forecast, Axis axis, std::size_t most) {
  const auto lineup = line_up(forecast, axis, most);
  if (lineup.names.size() < 2) return {};
  std::vector<std::pair<const char*, Measure>> columns{
      {"CPU use", measure::cpus},        {"GPU use", measure::gpus},
      {"Mean wait", measure::mean_wait}, {"95%", measure::p95_wait},
      {"Longest", measure::max_wait},    {"Mean slowdown", measure::mean_slowdown},
      {"95%", measure::p95_slowdown}};
  if (!has_gpus(forecast)) columns.erase(columns.begin() + 1);

  Words header{"Name", "Jobs"};
  for (const auto& column : columns) header.emplace_back(column.first);
  if (forecast.repeats() > 0) header.emplace_back("Range of mean wait");
  SidedTable table(forecast, fmt::format("By {}", axis_names.at(static_cast<std::size_t>(axis))),
                   header);
  for (const auto& entries : lineup.names) {
    for (const auto& [side, versions] : entries) {
      const auto& group = *versions.front();
      Words row{name_text(group), text::grouped(group.jobs)};
      for (const auto& column : columns) row.push_back(figure(column.second, group));
      if (forecast.repeats() > 0) row.push_back(extent_text(measure::mean_wait, versions));
      table.add(*side, std::move(row));
    }
  }
  if (lineup.left_out == 0) return std::move(table).with();
  return std::move(table).with({fmt::format("These have the most jobs. The JSON has {} more.",
                                            text::grouped(lineup.left_out))});
}

Section goal_section(const Forecast& forecast) {
  constexpr std::array verdicts{"met", "MISSED", "not judged"};
  SidedTable table(forecast, "Goals", {"Goal", "Verdict", "Evidence"});
  for (const auto& side : forecast.sides) {
    for (std::size_t i = 0; i < side.goals.size(); ++i) {
      const auto& judgement = side.trials.front().judgements[i];
      auto said = evidence(side.goals[i], judgement);
      if (forecast.repeats() > 0)
        said += fmt::format("; met in {} of {} runs", times_met(side, i), side.trials.size());
      table.add(side, {side.goals[i].text, verdicts.at(static_cast<std::size_t>(judgement.status)),
                       said});
    }
  }
  return std::move(table).with();
}

Section starvation_section(const Forecast& forecast) {
  SidedTable table(forecast, "Who waits longest, and behind what",
                   {"Job", "User", "Partition", "Size", "Wait", "Alike", "Most of it"});
  for (const auto& side : forecast.sides) {
    const Narrator narrator(forecast.trace.workload, side.schedule);
    for (const auto& [story, alike] : side.starved) {
      const auto& run = side.schedule.runs[story.runs.front()];
      table.add(side, {narrator.id(story.job), narrator.user(story.job),
                       side.schedule.partitions[run.partition].name, Narrator::size(run),
                       time_text(story.total()), text::grouped(alike), narrator.main_cause(story)});
    }
  }
  return std::move(table).with(
      {"Each waited longest of its size in its partition; alike are the others there that waited "
       "at least half as long. --why JOB tells a job's whole wait."});
}

Section limit_section(const Forecast& forecast, std::size_t most) {
  SidedTable table(forecast, "Limits that held jobs",
                   {"Limit", "Jobs", "Mean hold", "Of all waiting"});
  for (const auto& side : forecast.sides) {
    const auto& summary = side.summary();
    const double waiting = summary.all.wait.mean * static_cast<double>(summary.all.jobs);
    for (const auto& limit :
         std::span(summary.limits).first(std::min(most, summary.limits.size()))) {
      table.add(side, {limit.reason, text::grouped(limit.jobs), time_text(limit.held / limit.jobs),
                       figure_text(Unit::fraction, static_cast<double>(limit.held) / waiting)});
    }
  }
  return std::move(table).with();
}

Words accuracy_row(std::string name, const sched::Accuracy& accuracy) {
  const auto error = accuracy.error();
  return {std::move(name),
          text::grouped(accuracy.jobs),
          time_text(accuracy.recorded_mean),
          time_text(accuracy.modelled_mean),
          error ? fmt::format("{:+.1f}%", 100 * *error) : "-",
          time_text(accuracy.mean_absolute_error)};
}

/// Of the first side alone: a second is a change to the cluster that made the record.
Section accuracy_section(const Forecast& forecast, std::size_t most) {
  const auto& summary = forecast.sides.front().summary();
  if (summary.all.accuracy.jobs == 0) return {};
  Section section{
      is_comparison(forecast) ? "A against the recorded waits" : "Against the recorded waits",
      {"Class", "Jobs", "Recorded mean", "Modelled mean", "Error", "Mean error of a job"},
      {accuracy_row("all", summary.all.accuracy)}};
  for (const auto axis : sched::all_axes) {
    const auto lineup = line_up(forecast, axis, most);
    if (lineup.names.size() < 2) continue;
    for (const auto& entries : lineup.names) {
      const auto& group = *entries.front().versions.front();
      if (entries.front().side != forecast.sides.data() || group.accuracy.jobs == 0) continue;
      const auto* kind = axis_names.at(static_cast<std::size_t>(axis));
      section.rows.push_back(accuracy_row(
          axis == Axis::size ? group.name : fmt::format("{} {}", kind, name_text(group)),
          group.accuracy));
    }
  }
  section.paragraphs = {fmt::format(
      "The recorded waits have a median of {}, a 95th percentile of {} and a longest of {}. The "
      "model gave {} the recorded wait to the second. It never reads recorded starts.",
      time_text(summary.recorded_wait.median), time_text(summary.recorded_wait.p95),
      time_text(summary.recorded_wait.most), text::count(summary.all.accuracy.exact, "job"))};
  return section;
}

std::string comparison_sentence(const Forecast& forecast) {
  const auto a = versions_of(forecast.sides[0]);
  const auto b = versions_of(forecast.sides[1]);
  if (a[0]->jobs != b[0]->jobs)
    return "A and B ran different jobs, so their figures are not of like with like.";
  const double gain = b[0]->wait.mean - a[0]->wait.mean;
  if (gain == 0) return "The mean wait is the same in A and B.";
  const auto change = fmt::format("The mean wait is {} {} in B than in A.",
                                  time_text(std::abs(gain)), gain > 0 ? "longer" : "shorter");
  if (forecast.repeats() == 0) return change + " --repeats N shows whether that could be chance.";
  const auto in_a = extent_of(measure::mean_wait, a);
  const auto in_b = extent_of(measure::mean_wait, b);
  const bool apart = in_a.most < in_b.least || in_b.most < in_a.least;
  return change + (apart ? " Their ranges do not overlap."
                         : " Their ranges overlap, so that could be chance.");
}

/// A column for each side.
class OverallTable {
 public:
  explicit OverallTable(const Forecast& forecast) : forecast_(forecast) {}

  template <class Cell>
  void add(const char* label, Cell cell) {
    auto& row = rows.emplace_back(Words{label});
    for (const auto& side : forecast_.sides) row.push_back(cell(side));
  }

  void add_measure(const char* label, const Measure& measure) {
    add(label, [&](const Side& side) {
      const auto versions = versions_of(side);
      const auto own = figure(measure, *versions.front());
      return versions.size() == 1 ? own
                                  : fmt::format("{} ({})", own, extent_text(measure, versions));
    });
  }

  void add_arriving(const char* label, double sched::Utilisation::* kind) {
    add(label, [&](const Side& side) {
      const auto& used = side.summary().while_arriving;
      return used ? figure_text(Unit::fraction, (*used).*kind) : "-";
    });
  }

  /// Only if some side has any.
  void add_count(const char* label, std::int64_t Summary::* count) {
    const auto of = [&](const Side& side) { return side.summary().*count; };
    if (std::ranges::any_of(forecast_.sides, of))
      add(label, [&](const Side& side) { return text::grouped(of(side)); });
  }

  std::vector<Words> rows;

 private:
  const Forecast& forecast_;
};

}  // namespace

Words preamble(const Forecast& forecast) {
  const auto& jobs = forecast.trace.workload.jobs;
  const auto span = jobs.empty() ? 0 : jobs.back().submit - jobs.front().submit;
  auto opening = fmt::format(
      "Modelled, not measured: {}, submitted {}",
      text::count(std::ssize(jobs), forecast.trace.format == "generated" ? "generated job" : "job"),
      span == 0 ? "at once" : "over " + time_text(span));
  if (!is_comparison(forecast)) opening += ", under " + policy_text(forecast.sides.front());
  Words lines{opening + '.'};
  for (std::size_t i = 0; is_comparison(forecast) && i < forecast.sides.size(); ++i)
    lines.push_back(fmt::format("{} is {}.", letter_of(i), policy_text(forecast.sides[i])));
  if (forecast.repeats() > 0) {
    lines.push_back(fmt::format("Ranges are over this run and {}.",
                                text::count(forecast.repeats(), "slightly perturbed repeat")));
  }
  return lines;
}

Section overall_section(const Forecast& forecast) {
  OverallTable table(forecast);
  table.add("jobs that ran",
            [](const Side& side) { return text::grouped(side.summary().all.jobs); });
  table.add_count("JOBS THAT CANNOT RUN", &Summary::lost);
  table.add("time until the last ends",
            [](const Side& side) { return time_text(side.summary().period.length()); });
  table.add_measure("CPU use", measure::cpus);
  table.add_arriving("CPU use until the last submission", &sched::Utilisation::cpus);
  if (has_gpus(forecast)) {
    table.add_measure("GPU use", measure::gpus);
    table.add_arriving("GPU use until the last submission", &sched::Utilisation::gpus);
  }
  table.add_measure("mean wait", measure::mean_wait);
  table.add_measure("median wait", measure::median_wait);
  table.add_measure("95th percentile wait", measure::p95_wait);
  table.add_measure("longest wait", measure::max_wait);
  table.add_measure("mean bounded slowdown", measure::mean_slowdown);
  table.add_measure("95th percentile slowdown", measure::p95_slowdown);
  table.add_count("runs backfilled", &Summary::backfilled);
  table.add_count("runs that reached their limit", &Summary::timed_out);
  table.add_count("runs preempted", &Summary::preempted);
  if (!is_comparison(forecast)) return {"Overall", {"Figure", "Modelled"}, std::move(table.rows)};
  return {"Overall", {"Figure", "A", "B"}, std::move(table.rows), {comparison_sentence(forecast)}};
}

std::vector<Section> detail_sections(const Forecast& forecast, std::size_t most_groups) {
  std::vector sections{goal_section(forecast)};
  for (const auto axis : sched::all_axes)
    sections.push_back(group_section(forecast, axis, most_groups));
  sections.push_back(starvation_section(forecast));
  sections.push_back(limit_section(forecast, most_groups));
  sections.push_back(accuracy_section(forecast, most_groups));
  std::erase_if(sections, [](const Section& section) { return section.rows.empty(); });
  return sections;
}

}  // namespace cw::forecast
