#include "sched/tune/moves.h"

namespace cw::sched::tune {

Moves::Moves(const Space& space, std::uint64_t seed) : space_(space), random_(seed) {
  for (int i = 0; i < std::ssize(space.knobs); ++i) {
    if (!space.knobs[i].is_fixed()) free_.push_back(i);
  }
}

std::int64_t Moves::any_value(int knob) {
  const auto& values = space_.knobs[knob].values;
  return values[random_.below(std::ssize(values))];
}

/// It also turns on what the knob needs to have an effect.
void Moves::turn(Policy& policy, int knob, std::int64_t value) {
  policy[knob] = value;
  const int needed = space_.knobs[knob].needs;
  if (needed == Knob::nothing || value == space_.knobs[knob].current) return;
  const auto& values = space_.knobs[needed].values;
  const bool can_start = policy[needed] == 0 && values.size() > 1;
  turn(policy, needed,
       can_start ? values[1 + random_.below(std::ssize(values) - 1)] : policy[needed]);
}

Policy Moves::fresh() {
  auto policy = space_.current();
  const double share = 0.1 + (0.5 * random_.fraction());
  for (const int knob : free_) {
    const bool is_cap = space_.knobs[knob].unit == Knob::Unit::cap;
    if (chance(is_cap ? share / 3 : share)) turn(policy, knob, any_value(knob));
  }
  return policy;
}

Policy Moves::near(Policy policy) {
  for (int moves = chance(0.6) ? 1 : 2; moves > 0 && !free_.empty(); --moves) {
    const int index = free_[random_.below(std::ssize(free_))];
    const auto& knob = space_.knobs[index];
    const double kind = random_.fraction();
    if (kind < 0.25 && policy[index] != knob.current) {
      policy[index] = knob.current;
    } else if (kind < 0.6) {
      const auto step = knob.step_of(policy[index]) + (chance(0.5) ? 1 : -1);
      turn(policy, index,
           knob.values[std::clamp<std::ptrdiff_t>(step, 0, std::ssize(knob.values) - 1)]);
    } else {
      turn(policy, index, any_value(index));
    }
  }
  return policy;
}

Policy Moves::between(Policy policy, const Policy& other) {
  for (const int knob : free_) {
    if (chance(0.5)) policy[knob] = other[knob];
  }
  return policy;
}

int Moves::favoured(std::ptrdiff_t count) { return random_.below(1 + random_.below(count)); }

std::vector<Policy> with_fewer_changes(const Space& space, const Policy& policy) {
  std::vector<Policy> variants;
  for (const int i : space.changed(policy))
    variants.emplace_back(policy)[i] = space.knobs[i].current;
  return variants;
}

std::vector<Policy> with_smaller_changes(const Space& space, const Policy& policy) {
  std::vector<Policy> variants;
  for (const int i : space.changed(policy)) {
    const auto [low, high] = std::minmax(space.knobs[i].current, policy[i]);
    for (const auto value : space.knobs[i].values) {
      if (low < value && value < high) variants.emplace_back(policy)[i] = value;
    }
  }
  return variants;
}

}  // namespace cw::sched::tune
