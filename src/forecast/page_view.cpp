#include <cmath>

#include "forecast/sections.h"
#include "forecast/views.h"
#include "forecast/words.h"
#include "report/book.h"
#include "report/chart.h"
#include "sched/report/history.h"
#include "text/text.h"

namespace cw::forecast {
namespace {

using report::LineChart;
using sched::History;

constexpr int steps = 256;
constexpr double hour = 3600;

struct Panel {
  std::string name;
  History history;
  bool has_gpus = false;
};

sched::Period period_of(const Forecast& forecast) {
  sched::Period period;
  for (const auto& side : forecast.sides) {
    const auto own = side.summary().period;
    if (own.length() == 0) continue;
    period = period.length() == 0
                 ? own
                 : sched::Period{std::min(period.from, own.from), std::max(period.to, own.to)};
  }
  return period;
}

/// A panel for each side; or for the one side, and then for its busiest partitions.
std::vector<Panel> panels_of(const Forecast& forecast, sched::Period period) {
  constexpr std::size_t most_partitions = 5;
  std::vector<Panel> panels;
  for (const auto& side : forecast.sides) {
    if (side.summary().period.length() == 0) continue;
    panels.push_back({forecast.sides.size() > 1 ? side.name : "the whole cluster",
                      history_of(side.schedule, period, steps), side.schedule.cluster.gpus > 0});
  }
  const auto& schedule = forecast.sides.front().schedule;
  auto groups = forecast.sides.front().summary().by(sched::Axis::partition);
  if (forecast.sides.size() > 1 || groups.size() < 2) return panels;
  std::ranges::stable_sort(groups, std::greater(), &sched::Group::cpu_hours);
  groups.resize(std::min(groups.size(), most_partitions));
  for (const auto& group : groups) {
    const auto partition =
        std::ranges::find(schedule.partitions, group.name, &sched::Schedule::Capacity::name);
    const auto index = static_cast<int>(partition - schedule.partitions.begin());
    panels.push_back({"partition " + group.name, history_of(schedule, period, steps, index),
                      group.gpu_hours > 0});
  }
  return panels;
}

/// The largest unit of which `seconds` are several.
std::pair<double, const char*> unit_for(double seconds) {
  if (seconds > 10 * 24 * hour) return {24 * hour, "Days"};
  return seconds > 3 * hour ? std::pair(hour, "Hours") : std::pair(60.0, "Minutes");
}

LineChart time_chart(sched::Period period, std::string title, std::string y_axis) {
  const auto length = static_cast<double>(period.length());
  const auto [unit, name] = unit_for(length);
  LineChart chart{std::move(title), fmt::format("{} from the first job", name), std::move(y_axis)};
  for (int step = 0; step < steps; ++step) chart.x.push_back((step + 0.5) * length / steps / unit);
  return chart;
}

/// Rounded, so that 100.0000001% does not add a tick to the axis.
std::vector<double> percentages(std::vector<double> fractions) {
  for (auto& each : fractions) each = std::round(each * 1e4) / 100;
  return fractions;
}

report::BarChart wait_chart(const Forecast& forecast) {
  double longest = 0;
  for (const auto& side : forecast.sides) {
    for (const auto& group : side.summary().by(sched::Axis::size))
      longest = std::max(longest, group.wait.mean);
  }
  const auto [unit, name] = unit_for(longest);
  report::BarChart chart{"waits", "Modelled mean wait, by the size of the job", name, 1};
  for (const auto& side : forecast.sides) {
    chart.series.push_back(side.name);
    for (const auto& group : side.summary().by(sched::Axis::size)) {
      auto bars = std::ranges::find(chart.groups, group.name, &report::BarChart::Group::label);
      if (bars == chart.groups.end()) bars = chart.groups.insert(bars, {group.name});
      bars->values.resize(forecast.sides.size());
      bars->values[chart.series.size() - 1] = group.wait.mean / unit;
    }
  }
  return chart;
}

class PageWriter {
 public:
  explicit PageWriter(const Forecast& forecast) : forecast_(forecast) {}

  os::FileTree files() && {
    constexpr std::size_t most_groups = 40;
    page_.note(text::join(preamble(forecast_), " "));
    losses();
    add(overall_section(forecast_));
    for (const auto& section : why_sections(forecast_)) add(section);
    if (const auto period = period_of(forecast_); period.length() > 0) charts(period);
    for (const auto& section : detail_sections(forecast_, most_groups)) add(section);
    caveats();
    files_["index.html"] = {publish_alone(page_, files_)};
    files_["simulation.json"] = {json_text_of(forecast_)};
    return std::move(files_);
  }

 private:
  void add(const Section& section) {
    if (!section.title.empty()) page_.section(section.title);
    std::vector<report::Cells> rows;
    rows.reserve(section.rows.size());
    for (const auto& words : section.rows) rows.emplace_back(words.begin(), words.end());
    if (!rows.empty()) page_.table({section.header.begin(), section.header.end()}, rows);
    for (const auto& paragraph : section.paragraphs) page_.paragraph(paragraph);
  }

  void list(const Words& items) { page_.bullets({items.begin(), items.end()}); }

  void losses() {
    for (const auto& side : forecast_.sides) {
      if (side.summary().lost == 0) continue;
      page_.warning(report::markup("On {}, some jobs are refused or would wait for ever.",
                                   report::code(side.name)));
      list(loss_sentences(forecast_.trace.workload, side));
    }
  }

  template <class Chart>
  void show(const char* path, const Chart& chart) {
    if (chart.series.empty()) return;
    page_.picture(chart.title, path);
    files_[path] = {to_svg(chart)};
  }

  void charts(sched::Period period) {
    auto queue = time_chart(period, "Modelled length of the queue", "Jobs that wait");
    auto cpus = time_chart(period, "Modelled use of the CPUs", "Per cent");
    auto gpus = time_chart(period, "Modelled use of the GPUs", "Per cent");
    for (const auto& [name, history, has_gpus] : panels_of(forecast_, period)) {
      queue.series.push_back({name, history.waiting});
      cpus.series.push_back({name, percentages(history.cpus)});
      if (has_gpus) gpus.series.push_back({name, percentages(history.gpus)});
    }
    page_.section("The queue");
    show("queue.svg", queue);
    show("waits.svg", wait_chart(forecast_));
    page_.section("Utilisation");
    show("cpus.svg", cpus);
    show("gpus.svg", gpus);
  }

  void caveats() {
    page_.section("What the model assumed or left out");
    for (const auto& side : forecast_.sides) {
      if (forecast_.sides.size() > 1) page_.subsection(report::code(side.name));
      list(side.schedule.notes);
    }
    page_.section("How the trace was read");
    Words remarks;
    std::ranges::transform(forecast_.trace.remarks, std::back_inserter(remarks), remark_text);
    list(remarks);
  }

  const Forecast& forecast_;
  report::Page page_{"index", "The queue, modelled"};
  os::FileTree files_;
};

}  // namespace

os::FileTree files_of(const Forecast& forecast) { return PageWriter(forecast).files(); }

}  // namespace cw::forecast
