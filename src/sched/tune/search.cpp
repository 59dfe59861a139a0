#include "sched/tune/search.h"

#include <set>

#include "sched/simulate.h"
#include "sched/tune/moves.h"
#include "sched/tune/score.h"
#include "sched/tune/shortlist.h"
#include "text/prose.h"

namespace cw::sched::tune {
namespace {

/// A change must buy about 5% of a wait that misses its goal.
constexpr double cost_of_a_change = 0.05;

void sort_by_cost(std::vector<Trial>& trials) {
  std::ranges::sort(trials, [](const Trial& a, const Trial& b) {
    return std::tie(a.cost, a.policy) < std::tie(b.cost, b.policy);
  });
}

/// One replay of few jobs is mostly luck, and the search would learn the luck.
int replays_for(const Workload& workload) { return workload.jobs.size() < 2000 ? 3 : 1; }

/// Draws policies at random, breeds from the best, and then takes back each change that the best
/// can do without. Each batch is drawn before any of it is played, so threads change nothing.
class Search {
 public:
  Search(const Study& study, int budget, std::uint64_t seed)
      : study_(study),
        budget_(budget),
        batch_(std::clamp(budget / 16, 8, 256)),
        replays_(replays_for(study.seen)),
        moves_(study.space, seed) {}

  Findings run() && {
    considered_.insert(study_.space.current());
    play({study_.space.current()});
    tried_ = 0;
    draw_until(budget_ * 3 / 10, [&] { return moves_.fresh(); });
    for (int before = -1; before < tried_ && tried_ < budget_;) {
      before = tried_;
      draw_until(budget_ - ((budget_ - tried_) / 2), [&] { return offspring(); });
      simplify();
    }
    return {std::move(trials_), tried_};
  }

 private:
  struct Played {
    std::vector<Judgement> judgements;
    std::size_t lost = 0;
  };

  void draw_until(int tried, const std::function<Policy()>& draw) {
    constexpr int most_rounds = 40;  // A small space runs out.
    while (tried_ < tried) {
      const auto wanted = static_cast<std::size_t>(std::min(batch_, tried - tried_));
      std::vector<Policy> batch;
      for (int round = 0; round < most_rounds && batch.size() < wanted; ++round) {
        std::vector<Policy> drawn(wanted - batch.size());
        std::ranges::generate(drawn, draw);
        std::ranges::move(new_and_acceptable(drawn), std::back_inserter(batch));
      }
      if (batch.empty()) return;
      play(batch);
      report();
    }
  }

  Policy parent() {
    constexpr std::size_t elite = 10;
    const auto goal =
        moves_.chance(0.5) ? std::optional(moves_.any_of(study_.goals.size())) : std::nullopt;
    const auto best = leaders(study_.goals, trials_, elite, goal);
    return best[moves_.favoured(std::ssize(best))]->policy;
  }

  Policy offspring() {
    auto policy = parent();
    return moves_.chance(0.2) ? moves_.between(std::move(policy), parent())
                              : moves_.near(std::move(policy));
  }

  std::vector<Policy> from_finalists(std::vector<Policy> (*variants)(const Space&, const Policy&)) {
    std::vector<Policy> all;
    for (const auto& policy : finalists(study_, trials_))
      std::ranges::move(variants(study_.space, policy), std::back_inserter(all));
    return new_and_acceptable(all);
  }

  void simplify() {
    while (tried_ < budget_) {
      auto batch = from_finalists(with_fewer_changes);
      if (batch.empty()) batch = from_finalists(with_smaller_changes);
      if (batch.empty()) return;
      batch.resize(std::min(batch.size(), static_cast<std::size_t>(budget_ - tried_)));
      play(batch);
      report();
    }
  }

  std::vector<Policy> new_and_acceptable(const std::vector<Policy>& drawn) {
    std::vector<Policy> policies;
    for (const auto& each : drawn) {
      auto policy = study_.space.tidied(each);
      if (considered_.insert(policy).second) policies.push_back(std::move(policy));
    }
    study_.workers.each(static_cast<int>(policies.size()), [&](int i, int) {
      if (!study_.is_acceptable(study_.space.applied(study_.cluster, policies[i])))
        policies[i].clear();
    });
    std::erase(policies, Policy{});
    return policies;
  }

  void play(const std::vector<Policy>& policies) {
    std::vector played(policies.size(), std::vector<Played>(replays_));
    study_.workers.each(static_cast<int>(policies.size()) * replays_, [&](int item, int) {
      const int policy = item / replays_;
      const int replay = item % replays_;
      const auto schedule = simulate(study_.space.applied(study_.cluster, policies[policy]),
                                     study_.seen, {static_cast<std::uint64_t>(replay) + 1});
      played[policy][replay] = {judge(study_.goals, study_.seen, schedule), schedule.losses.size()};
    });
    for (std::size_t i = 0; i < policies.size(); ++i) record(policies[i], played[i]);
    tried_ += static_cast<int>(policies.size());
    sort_by_cost(trials_);
  }

  void record(const Policy& policy, const std::vector<Played>& replays) {
    constexpr double longest = 1e12;  // Finite, so that means and JSON can hold it.
    Trial trial{policy, std::vector<double>(study_.goals.size()),
                cost_of_a_change * study_.space.upheaval(policy)};
    std::size_t lost = 0;
    for (const auto& replay : replays) {
      lost += replay.lost;
      trial.cost += score(study_.goals, replay.judgements) / replays_;
      for (std::size_t goal = 0; goal < trial.figures.size(); ++goal)
        trial.figures[goal] += std::min(replay.judgements[goal].figure, longest) / replays_;
    }
    if (trials_.empty()) lost_at_present_ = lost;
    if (lost <= lost_at_present_) trials_.push_back(std::move(trial));
  }

  /// At each tenth of the budget.
  void report() {
    const int tenths = tried_ * 10 / budget_;
    if (std::exchange(tenths_reported_, tenths) == tenths) return;
    const auto& best = trials_.front();
    std::vector<std::string> figures;
    figures.reserve(best.figures.size());
    for (std::size_t goal = 0; goal < best.figures.size(); ++goal)
      figures.push_back(figure_text(study_.goals[goal], best.figures[goal]));
    study_.progress(
        fmt::format("tried {} of {}; the best has {} and gives {} on the jobs searched", tried_,
                    budget_, text::count(std::ssize(study_.space.changed(best.policy)), "change"),
                    text::series(figures)));
  }

  const Study& study_;
  int budget_;
  int batch_;
  int replays_;
  Moves moves_;
  int tried_ = 0;
  int tenths_reported_ = -1;
  std::size_t lost_at_present_ = 0;
  std::set<Policy> considered_;
  std::vector<Trial> trials_;
};

}  // namespace

int default_budget(const Study& study) {
  constexpr std::int64_t jobs_to_play = 1'500'000;
  const auto jobs = std::ssize(study.seen.jobs) * replays_for(study.seen);
  return static_cast<int>(std::clamp<std::int64_t>(jobs_to_play / jobs, 80, 600));
}

Findings search(const Study& study, int budget, std::uint64_t seed) {
  return Search(study, budget, seed).run();
}

Findings joined(const std::vector<Findings>& parts) {
  Findings all;
  std::set<Policy> known;
  for (const auto& part : parts) {
    all.tried += part.tried;
    std::ranges::copy_if(part.trials, std::back_inserter(all.trials),
                         [&](const Trial& trial) { return known.insert(trial.policy).second; });
  }
  sort_by_cost(all.trials);
  return all;
}

}  // namespace cw::sched::tune
