#pragma once

#include "compute/random.h"
#include "sched/tune/space.h"

namespace cw::sched::tune {

/// Makes new policies at random, and from others.
class Moves {
 public:
  Moves(const Space& space, std::uint64_t seed);

  /// The present policy with a few settings changed.
  Policy fresh();

  /// One or two settings a step away, at any value, or as they are at present.
  Policy near(Policy policy);

  /// Each setting from one or the other.
  Policy between(Policy policy, const Policy& other);

  /// From 0 to `count` - 1, the lower the likelier.
  int favoured(std::ptrdiff_t count);
  std::size_t any_of(std::size_t count) { return random_.below(static_cast<std::int64_t>(count)); }
  bool chance(double probability) { return random_.fraction() < probability; }

 private:
  void turn(Policy& policy, int knob, std::int64_t value);
  std::int64_t any_value(int knob);

  const Space& space_;
  Random random_;
  std::vector<int> free_;
};

/// The policy less each one of its changes.
std::vector<Policy> with_fewer_changes(const Space& space, const Policy& policy);

/// The policy with one change cut short, at each value on the way from the present one.
std::vector<Policy> with_smaller_changes(const Space& space, const Policy& policy);

}  // namespace cw::sched::tune
