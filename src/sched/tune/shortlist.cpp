#include "sched/tune/shortlist.h"

#include <set>

#include "sched/tune/score.h"

namespace cw::sched::tune {
namespace {

/// Figures this near, about 3%, are not told apart.
constexpr double alike = 0.03;

double strain_of(const std::vector<Goal>& goals, const Trial& trial, std::size_t goal) {
  return strain(goals[goal], trial.figures[goal]);
}

bool is_no_worse(const std::vector<Goal>& goals, const Trial& trial, const Trial& other,
                 double slack = 0) {
  for (std::size_t goal = 0; goal < goals.size(); ++goal) {
    if (strain_of(goals, trial, goal) > strain_of(goals, other, goal) + slack) return false;
  }
  return true;
}

/// Cheapest first. Of trials whose figures are alike, only the cheapest stays.
std::vector<Trial> undominated(const std::vector<Goal>& goals, const std::vector<Trial>& trials) {
  std::vector<Trial> front;
  for (const auto& trial : trials) {
    const auto covers_it = [&](const Trial& other) {
      return is_no_worse(goals, other, trial, alike);
    };
    if (std::ranges::any_of(front, covers_it)) continue;
    std::erase_if(front, [&](const Trial& other) { return is_no_worse(goals, trial, other); });
    front.push_back(trial);
  }
  return front;
}

}  // namespace

std::vector<const Trial*> leaders(const std::vector<Goal>& goals, const std::vector<Trial>& trials,
                                  std::size_t count, std::optional<std::size_t> goal) {
  constexpr double extra_weight = 0.3;
  constexpr double most_room = -2;
  std::vector<std::pair<double, const Trial*>> ranked;
  ranked.reserve(trials.size());
  for (const auto& trial : trials) {
    const double extra = goal ? std::max(strain(goals[*goal], trial.figures[*goal]), most_room) : 0;
    ranked.emplace_back(trial.cost + (extra_weight * extra), &trial);
  }
  std::vector<std::pair<double, const Trial*>> first(std::min(count, ranked.size()));
  std::ranges::partial_sort_copy(ranked, first);
  std::vector<const Trial*> best;
  best.reserve(first.size());
  for (const auto& each : first) best.push_back(each.second);
  return best;
}

std::vector<Policy> finalists(const Study& study, const std::vector<Trial>& trials) {
  const auto& goals = study.goals;
  const auto changes = [&](const Trial* trial) {
    return study.space.changed(trial->policy).size();
  };

  // Like policies fail alike. One is worth a test if it is simpler than the others, or better on
  // some goal.
  std::vector<const Trial*> chosen;
  const auto consider = [&](const Trial* trial) {
    const auto covers_it = [&](const Trial* other) {
      return changes(other) <= changes(trial) && is_no_worse(goals, *other, *trial, 2 * alike);
    };
    if (chosen.size() < most_finalists && changes(trial) > 0 &&
        std::ranges::none_of(chosen, covers_it))
      chosen.push_back(trial);
  };
  consider(&trials.front());
  for (std::size_t goal = 0; goal < goals.size(); ++goal)
    consider(leaders(goals, trials, 1, goal).front());
  for (const auto& trial : trials) {
    if (changes(&trial) == 0) break;
    consider(&trial);
  }

  std::vector<Policy> policies;
  policies.reserve(chosen.size());
  for (const auto* trial : chosen) policies.push_back(trial->policy);
  return policies;
}

std::vector<Trial> trade_offs(const std::vector<Goal>& goals, const Findings& findings) {
  constexpr std::size_t enough = 5;
  const auto front = undominated(goals, findings.trials);
  std::set<std::ptrdiff_t> chosen{0};
  for (std::size_t goal = 0; goal < goals.size(); ++goal) {
    const auto by_goal = [&](const Trial& trial) { return strain_of(goals, trial, goal); };
    chosen.insert(std::ranges::min_element(front, {}, by_goal) - front.begin());
  }
  for (std::ptrdiff_t i = 0; i < std::ssize(front) && chosen.size() < enough; ++i) chosen.insert(i);

  std::vector<Trial> shown;
  shown.reserve(chosen.size());
  for (const auto i : chosen) shown.push_back(front[i]);
  std::ranges::stable_sort(shown, {},
                           [&](const Trial& trial) { return strain_of(goals, trial, 0); });
  return shown;
}

}  // namespace cw::sched::tune
