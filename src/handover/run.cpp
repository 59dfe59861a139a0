#include "handover/run.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "hostlist/hostlist.h"
#include "judge/verdict_files.h"
#include "text/text.h"

namespace cw::handover {
namespace {

double bounded(double figure) {
  return std::isnan(figure) ? 0 : std::clamp(figure, 0.0, largest_figure);
}

/// By the place and the file of a result.
using Grades = std::map<std::pair<std::string_view, std::string_view>, Grade>;

/// A ruling on outliers, or on a run in a lab, is of the same figures as the criterion itself.
std::string_view quantity_of(const Criterion& criterion) {
  std::string_view name = criterion.criterion;
  for (const std::string_view suffix : {"-outliers", "-runs"}) {
    if (name.ends_with(suffix)) name.remove_suffix(suffix.size());
  }
  return name;
}

class Sorter {
 public:
  Sorter(std::vector<Criterion>& criteria, const Inventory& inventory) : inventory_(inventory) {
    for (auto& criterion : criteria) {
      const auto grade = criterion.is_of_outliers() ? Grade::outlying : Grade::failing;
      for (const auto& fault : criterion.faults) {
        auto& worst = grades_[quantity_of(criterion)][{fault.place, fault.file}];
        worst = std::max(worst, grade);
      }
      if (!criterion.is_of_outliers())
        homes_[{quantity_of(criterion), criterion.subject, criterion.origin}] = &criterion;
    }
  }

  /// One that names no node of the cluster has no place in a chart of nodes.
  void place(const judge::Measurement& measurement) {
    const auto nodes = text::replace_all(measurement.place, " and ", ",");
    const auto hosts = hostlist::expand(nodes);
    const auto* kind = hosts && !hosts->empty() ? inventory_.class_of(hosts->front()) : nullptr;
    if (kind == nullptr) return;
    auto home = homes_.find({measurement.criterion, kind->name, measurement.origin});
    if (home == homes_.end()) home = homes_.find({measurement.criterion, "", measurement.origin});
    if (home == homes_.end()) return;

    const auto& faults = grades_[measurement.criterion];
    const auto fault = faults.find({measurement.place, measurement.file});
    const auto grade = fault == faults.end() ? Grade::sound : fault->second;
    auto& all = home->second->figures;
    auto figures = std::ranges::find(all, grade, &Figures::grade);
    if (figures == all.end()) figures = all.insert(figures, {grade});
    figures->nodes.push_back(nodes);
    figures->values.push_back(bounded(measurement.value));
  }

 private:
  const Inventory& inventory_;
  std::map<std::string_view, Grades> grades_;
  std::map<std::tuple<std::string_view, std::string_view, Origin>, Criterion*> homes_;
};

}  // namespace

Run run_of(const judge::Judgement& judgement, const Inventory& inventory, std::string folder) {
  Run run{.folder = std::move(folder),
          .origin = judgement.origin,
          .id = judgement.run,
          .ended = judge::day_of(judgement.ended),
          .verdict = judgement.decision(),
          .checklist = judgement.checklist,
          .remarks = judgement.remarks};
  for (const auto& ruling : judgement.rulings) {
    if (ruling.origin == Origin::hardware && run.origin != Origin::hardware) continue;
    auto& criterion = run.criteria.emplace_back(Criterion{ruling});
    for (auto* figure : {&criterion.value, &criterion.limit}) {
      if (*figure) *figure = bounded(**figure);
    }
  }
  if (run.origin != Origin::hardware) run.checklist.clear();
  Sorter sorter(run.criteria, inventory);
  for (const auto& measurement : judgement.measurements) sorter.place(measurement);
  return run;
}

}  // namespace cw::handover
