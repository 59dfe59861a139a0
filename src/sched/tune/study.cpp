#include "sched/tune/study.h"

#include "sched/simulate.h"
#include "sched/tune/knobs.h"
#include "sched/tune/patch.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::sched::tune {
namespace {

constexpr std::int64_t fewest_jobs = 30;

Workload jobs_that_ran(const Workload& workload, const Schedule& schedule) {
  std::vector<bool> ran(workload.jobs.size());
  for (const auto& run : schedule.runs) ran[run.job] = true;
  Workload rest{{}, workload.asks, workload.owners, workload.origin, workload.processors};
  for (std::size_t job = 0; job < ran.size(); ++job) {
    if (ran[job]) rest.jobs.push_back(workload.jobs[job]);
  }
  return rest;
}

/// "priority" and "priority.age" both name "priority.age"; "age" does not name "priority.max_age".
bool is_named(const Knob& knob, const std::string& part) {
  return ("." + knob.name + ".").find("." + part + ".") != std::string::npos;
}

Result<> keep(Space& space, const std::vector<std::string>& kept) {
  for (const auto& part : kept) {
    bool found = part == "limits";  // Not every cluster has knobs for them.
    std::vector<std::string> names;
    for (auto& knob : space.knobs) {
      names.push_back(knob.name);
      if (!is_named(knob, part)) continue;
      knob.fix();
      found = true;
    }
    if (!found) {
      return failure("there is no setting {} to keep; choose from {}", text::quote(part),
                     text::join(names, ", "));
    }
  }
  return {};
}

/// Finding that out after the search would waste it.
void fix_what_cannot_be_patched(Study& study) {
  auto& knobs = study.space.knobs;
  for (std::size_t i = 0; i < knobs.size(); ++i) {
    auto& knob = knobs[i];
    if (knob.is_fixed()) continue;
    auto policy = study.space.current();
    policy[i] = knob.values.back() == knob.current ? knob.values.front() : knob.values.back();
    for (int needed = knob.needs; needed != Knob::nothing; needed = knobs[needed].needs) {
      if (policy[needed] == 0) policy[needed] = knobs[needed].values.back();
    }
    const auto text = patched(study.source, study.cluster, study.space, study.space.tidied(policy));
    if (text) continue;
    study.notes.push_back(fmt::format("{} is left alone: {}", knob.name, text.error().message));
    knob.fix();
  }
}

/// The search would take such a goal for one that every policy meets.
void note_unseen_goals(Study& study) {
  const auto judgements = judge(study.goals, study.seen, simulate(study.cluster, study.seen));
  for (std::size_t i = 0; i < judgements.size(); ++i) {
    if (judgements[i].status != Judgement::Status::selects_nothing) continue;
    study.notes.push_back(
        fmt::format("{} selects nothing that the search sees, and cannot steer it",
                    text::quote(study.goals[i].text)));
  }
}

}  // namespace

Result<Study> prepare(Question question) {
  Study study{std::move(question)};
  const auto schedule = simulate(study.cluster, study.workload);
  study.notes = schedule.notes;
  study.playable = jobs_that_ran(study.workload, schedule);
  const auto playable = std::ssize(study.playable.jobs);
  const auto jobs = text::count(std::ssize(study.workload.jobs), "job");
  if (playable < fewest_jobs) {
    return failure("{} of {} can run, and it takes {} to test a gain on jobs that were held back",
                   playable, jobs, fewest_jobs);
  }
  if (const auto lost = std::ssize(study.workload.jobs) - playable; lost > 0) {
    study.notes.push_back(fmt::format(
        "the present policy never runs {} of {}, which count against the goals and are left out "
        "of the search; 'simulate' says why",
        text::grouped(lost), jobs));
  }
  if (std::ranges::all_of(judge(study.goals, study.workload, schedule), [](const Judgement& each) {
        return each.status == Judgement::Status::selects_nothing;
      })) {
    return failure("no goal selects any of the {}", jobs);
  }
  study.seen = study.playable;
  study.seen.jobs.resize(playable * 2 / 3);
  note_unseen_goals(study);

  study.space.knobs = scheduler_knobs(study.cluster);
  std::ranges::move(limit_knobs(study.cluster, schedule), std::back_inserter(study.space.knobs));
  CW_TRY(keep(study.space, study.kept));
  fix_what_cannot_be_patched(study);
  return study;
}

}  // namespace cw::sched::tune
