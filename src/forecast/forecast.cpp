#include "forecast/forecast.h"

#include "sched/easy.h"
#include "sched/jitter.h"
#include "sched/typical.h"

namespace cw::forecast {
namespace {

using sched::Schedule;
using sched::Workload;

Schedule play(const Subject& subject, const Workload& workload, sched::SimulateOptions options) {
  if (subject.cluster == nullptr) return sched::simulate_easy(workload, workload.processors);
  return sched::simulate(*subject.cluster, workload, options);
}

Trial trial_of(const Subject& subject, const Workload& workload, const Schedule& schedule,
               const std::vector<sched::Fate>& fates) {
  Trial trial{summarise(workload, schedule, fates)};
  if (!subject.goals.empty()) trial.judgements = judge(subject.goals, workload, schedule);
  return trial;
}

void play_unperturbed(Side& side, const Workload& workload, const Options& options) {
  constexpr std::size_t most_starved = 8;
  side.schedule =
      side.cluster == nullptr
          ? play(side, workload, {})
          : simulate_typical(*side.cluster, workload, options.keep_bookings, options.workers);
  const auto fates = fates_of(workload, side.schedule);
  side.trials.front() = trial_of(side, workload, side.schedule, fates);
  side.starved = starved_jobs(side.schedule, fates, most_starved);
  if (options.why) side.why = story_of(side.schedule, *options.why);
}

Trial repeat(const Subject& subject, const Workload& original, std::uint64_t number) {
  const auto shifted = subject.cluster == nullptr ? jittered(original, number) : Workload{};
  const auto& workload = subject.cluster == nullptr ? shifted : original;
  const auto schedule = play(subject, workload, {.perturbation = number});
  return trial_of(subject, workload, schedule, fates_of(workload, schedule));
}

}  // namespace

Forecast predict(const sched::Trace& trace, const std::vector<Subject>& subjects,
                 const Options& options) {
  Forecast forecast{trace};
  for (const auto& subject : subjects)
    forecast.sides.push_back({subject, std::vector<Trial>(options.repeats + 1)});
  const auto sides = static_cast<int>(subjects.size());
  options.workers.each(sides * (options.repeats + 1), [&](int item, int) {
    auto& side = forecast.sides[item % sides];
    if (const int number = item / sides; number > 0) {
      side.trials[number] = repeat(side, trace.workload, number);
    } else {
      play_unperturbed(side, trace.workload, options);
    }
  });
  return forecast;
}

}  // namespace cw::forecast
