#include "sched/tune/space.h"

#include <cstdlib>

namespace cw::sched::tune {
namespace {

using Unit = Knob::Unit;

bool is_round(Unit unit, std::int64_t value) {
  if (unit == Unit::time) return value == 60 || value == 3600 || value % 86400 == 0;
  while (value >= 10 && value % 10 == 0) value /= 10;
  return value <= 1;
}

}  // namespace

std::string Knob::text(std::int64_t value) const {
  if (unit == Unit::flag) return value == 0 ? "false" : "true";
  if (unit == Unit::time) return to_string(Duration{value});
  return unit == Unit::cap && value == 0 ? "none" : std::to_string(value);
}

std::ptrdiff_t Knob::step_of(std::int64_t value) const {
  return std::ranges::lower_bound(values, value) - values.begin();
}

Policy Space::current() const {
  Policy policy;
  policy.reserve(knobs.size());
  for (const auto& knob : knobs) policy.push_back(knob.current);
  return policy;
}

bool Space::holds(const Policy& policy) const {
  return std::ranges::equal(knobs, policy, [](const Knob& knob, std::int64_t value) {
    return std::ranges::binary_search(knob.values, value);
  });
}

std::vector<int> Space::changed(const Policy& policy) const {
  std::vector<int> found;
  for (int i = 0; i < std::ssize(knobs); ++i) {
    if (policy[i] != knobs[i].current) found.push_back(i);
  }
  return found;
}

std::vector<Change> Space::changes(const Policy& policy) const {
  std::vector<Change> found;
  for (const int i : changed(policy)) {
    const auto& knob = knobs[i];
    found.push_back({knob.name, knob.text(knob.current), knob.text(policy[i])});
  }
  return found;
}

Policy Space::tidied(Policy policy) const {
  for (const int i : changed(policy)) {
    for (int needed = knobs[i].needs; needed != Knob::nothing; needed = knobs[needed].needs) {
      if (policy[needed] == 0) policy[i] = knobs[i].current;
    }
  }
  return policy;
}

double Space::upheaval(const Policy& policy) const {
  double sum = 0;
  for (const int i : changed(policy)) {
    const auto& knob = knobs[i];
    const auto steps = std::abs(knob.step_of(policy[i]) - knob.step_of(knob.current));
    sum += knob.unit == Unit::cap ? 2 : 1;
    sum += (0.01 * static_cast<double>(steps)) + (is_round(knob.unit, policy[i]) ? 0 : 0.1);
  }
  return sum;
}

Cluster Space::applied(Cluster cluster, const Policy& policy) const {
  for (const int i : changed(policy)) knobs[i].set(cluster, policy[i]);
  return cluster;
}

}  // namespace cw::sched::tune
