#include "sched/tune/score.h"

#include <cmath>

namespace cw::sched::tune {
namespace {

/// Some room makes a goal likely to hold next month too. More is worth little, so that it does not
/// pay for further changes.
double penalty(double strain) {
  constexpr double for_a_miss = 0.5;
  constexpr double useful_room = -0.4;
  constexpr double most_room = -2;
  if (strain > 0) return for_a_miss + strain;
  return (0.5 * std::max(strain, useful_room)) + (0.05 * std::max(strain, most_room));
}

}  // namespace

double strain(const Goal& goal, double figure) {
  // Policies move waits by factors, and utilisation by a few points.
  constexpr double per_utilisation = 5;
  constexpr double worst = 20;
  if (goal.is_utilisation()) return per_utilisation * (goal.bound - figure) / goal.bound;
  return std::min(std::log(std::max(figure, 1.0) / goal.bound), worst);
}

double score(const std::vector<Goal>& goals, const std::vector<Judgement>& judgements) {
  double sum = 0;
  for (std::size_t i = 0; i < goals.size(); ++i) {
    if (judgements[i].status != Judgement::Status::selects_nothing)
      sum += penalty(strain(goals[i], judgements[i].figure));
  }
  return sum;
}

}  // namespace cw::sched::tune
