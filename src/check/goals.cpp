// The goals that `tune` and `deliver` judge a queue by.
#include "check/rules.h"
#include "sched/goal.h"

namespace cw::check {

void check_goals(Review& review) {
  for (const auto& text : review.cluster.workload.goals) {
    const auto goals = sched::read_goals(text, review.cluster);
    if (goals) continue;
    const auto& [code, message, fix] = goals.error();
    review.report(code, {"workload", "goals", text}, message, fix);
  }
}

}  // namespace cw::check
