#include "sched/tune/shortlist.h"

#include <set>

#include "sched/tune/score.h"

namespace cw::sched::tune {
namespace {

double strain_of(const std::vector<Goal>& goals, const Trial& trial, std::size_t goal) {
  return strain(goals[goal], trial.figures[goal]);
}

bool is_no_worse(const std::vector<Goal>& goals, const Trial& trial, const Trial& other) {
  for (std::size_t goal = 0; goal < goals.size(); ++goal) {
    if (strain_of(goals, trial, goal) > strain_of(goals, other, goal)) return false;
  }
  return true;
}

/// Cheapest first. Of trials with the same figures, only the cheapest stays.
std::vector<Trial> undominated(const std::vector<Goal>& goals, const std::vector<Trial>& trials) {
  std::vector<Trial> front;
  for (const auto& trial : trials) {
    const auto covers_it = [&](const Trial& other) { return is_no_worse(goals, other, trial); };
    if (std::ranges::any_of(front, covers_it)) continue;
    std::erase_if(front, [&](const Trial& other) { return is_no_worse(goals, trial, other); });
    front.push_back(trial);
  }
  return front;
}

}  // namespace

std::vector<Policy> finalists(const Space& space, const Findings& findings) {
  constexpr std::size_t leaders = 3;
  constexpr std::size_t most = 6;
  std::vector<Policy> chosen;
  std::set<std::vector<int>> kinds;
  auto fewest = space.knobs.size();
  for (const auto& trial : findings.trials) {
    const auto changed = space.changed(trial.policy);
    if (changed.empty() || chosen.size() == most) break;

    // After the leaders come ever simpler ones, which are less likely to fit only what was seen.
    const bool is_wanted = chosen.size() < leaders || changed.size() < fewest;
    if (!is_wanted || !kinds.insert(changed).second) continue;
    fewest = std::min(fewest, changed.size());
    chosen.push_back(trial.policy);
  }
  return chosen;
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
