#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "compute/random.h"

namespace cw::fabric {

struct Flow {
  int from = 0;  ///< A rank.
  int to = 0;
  bool measured = true;  ///< If not, it only gets in the way, and never ends.

  bool operator==(const Flow&) const = default;
};

/// Takes a pattern's flows, one step after another. Those of a step are of one size and start
/// together.
class Traffic {
 public:
  virtual ~Traffic() = default;

  /// A rank that sends to itself uses no link.
  void send(int from, int to, bool measured = true) {
    if (from != to) add({from, to, measured});
  }
  virtual void end_step() = 0;

 private:
  virtual void add(Flow flow) = 0;
};

/// The job that a pattern is played for.
struct Job {
  int ranks = 2;
  int rounds = 200;  ///< How often a pattern that is left to chance is drawn.
  std::uint64_t seed = 1;
};

struct Pattern {
  std::string_view name;
  std::string_view meaning;  ///< A sentence.
  /// The flows depend on the job alone, so every fabric gets the same ones.
  void (*play)(const Job& job, Traffic& traffic);
};

std::span<const Pattern> patterns();

/// The distances of the steps of "shifts", rising: all of them, or a sample if they are many.
std::vector<int> shift_distances(const Job& job);

/// The sides of the grid of exactly that many ranks that is nearest to a square or a cube. The
/// longest is first, and ranks run along it.
std::vector<int> grid_of(int ranks, int dimensions);

}  // namespace cw::fabric
