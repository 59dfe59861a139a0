#include "judge/judge.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "judge/burn_in.h"
#include "judge/checklist.h"
#include "judge/evidence.h"
#include "judge/standards.h"
#include "text/prose.h"

namespace cw::judge {
namespace {

class Court {
 public:
  Court(const Evidence& evidence, Judgement& judgement)
      : evidence_(evidence), judgement_(judgement) {}

  void hear(const Case& matter) {
    Readings real;
    Readings staged;
    for (const auto* reading : matter.readings)
      (reading->origin == Origin::hardware ? real : staged).push_back(reading);
    const auto counted = those_that_count(real);
    auto ruling = rule(matter.standard, counted);
    if (matter.is_only_for_faults && ruling.status != Status::fail) return;
    if (real.empty() && (!staged.empty() || judgement_.origin != Origin::hardware))
      ruling.detail = "it needs the hardware, for which a lab or a model cannot stand";
    if (real.size() > counted.size())
      remark_on_repeats(matter.standard, ruling, real, std::ssize(counted));
    judgement_.rulings.push_back(std::move(ruling));
    follow_up(matter.standard, counted, Origin::hardware);
    if (!staged.empty()) hear_staged(matter.standard, those_that_count(staged));
  }

  void hear_burn_in() {
    const auto& [record, file, origin, absence] = evidence_.burn_in;
    if (record.empty() && file.empty() && !is_asked_for(evidence_.cluster(), Test::burn_in)) return;
    const auto rulings = record.empty()
                             ? burn_in_not_run(evidence_.cluster(),
                                               file.empty() ? Origin::hardware : origin, absence)
                             : judge_burn_in(evidence_.cluster(), record, origin, file);
    judgement_.rulings.insert(judgement_.rulings.end(), rulings.begin(), rulings.end());
  }

 private:
  void remark_on_repeats(const Standard& standard, const Ruling& ruling, const Readings& all,
                         std::int64_t counted) {
    std::vector<std::string> unsteady;
    for (const auto& fault : rule(standard, all).faults) {
      if (std::ranges::count(ruling.faults, fault.place, &Fault::place) == 0 &&
          !contains(unsteady, fault.place))
        unsteady.push_back(fault.place);
    }
    judgement_.remarks.push_back(
        fmt::format("{}: where a measurement was repeated the best counts, which leaves out {}{}",
                    title_of(ruling), text::count(std::ssize(all) - counted, "result"),
                    unsteady.empty() ? "" : "; some FALL SHORT, on " + text::series(unsteady)));
  }

  /// A lab can show that a test runs and gives right answers, but not how fast.
  void hear_staged(const Standard& base, const Readings& readings) {
    const auto origin = readings.front()->origin;
    const Standard standard{.criterion = base.criterion + "-runs",
                            .subject = base.subject,
                            .quantity = base.quantity,
                            .demand = "no error"};
    judgement_.rulings.emplace_back(rule(standard, readings)).origin = origin;
    follow_up(base, readings, origin);
  }

  /// Records the figures, and sets them beside each other.
  void follow_up(const Standard& base, Readings readings, Origin origin) {
    std::erase_if(readings, [](const Reading* reading) { return !reading->value; });
    const auto scale = scale_of(base.quantity);
    for (const auto* each : readings) {
      judgement_.measurements.push_back({base.criterion, each->place(), *each->value / scale.size,
                                         std::string(scale.unit), each->origin, each->file,
                                         each->line});
    }
    std::erase_if(readings,
                  [](const Reading* reading) { return reading->outcome != Outcome::sound; });
    if (base.nodes.empty()) return;
    if (const auto standard = outlier_standard(evidence_, base, readings, origin))
      judgement_.rulings.emplace_back(rule(*standard, readings)).origin = origin;
  }

  const Evidence& evidence_;
  Judgement& judgement_;
};

std::int64_t count_of(const Judgement& judgement, Status status) {
  return std::ranges::count(judgement.rulings, status, &Ruling::status);
}

}  // namespace

std::string_view name_of(Decision decision) {
  constexpr auto names = std::to_array<std::string_view>({"accepted", "incomplete", "rejected"});
  return names.at(static_cast<std::size_t>(decision));
}

Decision Judgement::decision() const {
  if (count_of(*this, Status::fail) > 0 ||
      std::ranges::count(checklist, Status::fail, &ChecklistLine::status) > 0)
    return Decision::rejected;
  const bool is_whole = count_of(*this, Status::not_run) == 0 && !rulings.empty();
  return is_whole && origin == Origin::hardware ? Decision::accepted : Decision::incomplete;
}

Result<Judgement> judge_folder(const Cluster& cluster, const Folder& folder) {
  const auto manifest = manifest_of(folder);
  CW_TRY(manifest);
  const Inventory inventory(cluster);
  Evidence evidence(inventory);
  Judgement judgement{.cluster = cluster.name, .origin = folder.origin};
  if (const auto& run = *manifest) {
    gather_run(evidence, folder, *run);
    judgement = {.cluster = cluster.name,
                 .origin = run->origin,
                 .run = run->id,
                 .started = run->started,
                 .ended = run->ended};
  } else {
    gather_loose(evidence, folder);
  }
  gather_checks(evidence, folder);
  judgement.origin = evidence.origin(judgement.origin);
  judgement.remarks = evidence.remarks();

  Court court(evidence, judgement);
  for (const auto& matter : cases_of(evidence)) court.hear(matter);
  court.hear_burn_in();
  judgement.checklist = checklist_of(evidence, judgement.rulings);
  return judgement;
}

std::vector<accept::Verdict> as_checks(const Judgement& judgement) {
  std::vector<accept::Verdict> checks;
  for (const auto& ruling : judgement.rulings) {
    checks.push_back(
        {{ruling.status, ruling.detail}, "acceptance", title_of(ruling), ruling.origin});
    if (ruling.status == Status::pass && !ruling.measured.empty())
      checks.back().detail = fmt::format("{}; {}", ruling.measured, ruling.detail);
  }
  return checks;
}

std::string title_of(const Ruling& ruling) {
  return ruling.subject.empty() ? ruling.criterion
                                : fmt::format("{} ({})", ruling.criterion, ruling.subject);
}

std::string summary_of(const Judgement& judgement) {
  constexpr auto words = std::to_array<std::string_view>({"Accepted", "Incomplete", "Rejected"});
  const auto decision = judgement.decision();
  const auto lines_that = [&](Status status, const char* what) {
    const auto lines = std::ranges::count_if(judgement.checklist, [&](const ChecklistLine& line) {
      return line.applies && line.status == status;
    });
    return lines == 0 ? ""
                      : fmt::format("; {} of the checklist {}", text::count(lines, "line"), what);
  };
  return fmt::format("{}: {} passed, {} failed, {} not run{}.",
                     words.at(static_cast<std::size_t>(decision)),
                     count_of(judgement, Status::pass), count_of(judgement, Status::fail),
                     count_of(judgement, Status::not_run),
                     decision == Decision::accepted ? lines_that(Status::not_run, "left open")
                                                    : lines_that(Status::fail, "failed"));
}

}  // namespace cw::judge
