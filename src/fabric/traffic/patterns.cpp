#include "fabric/traffic/patterns.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace cw::fabric {
namespace {

using Ranks = std::span<const int>;

/// `count` ranks from `first`, `stride` apart.
std::vector<int> run_of(int count, int first = 0, int stride = 1) {
  std::vector<int> ranks(count);
  for (int i = 0; i < count; ++i) ranks[i] = first + (i * stride);
  return ranks;
}

void shift(Ranks ranks, std::size_t distance, Traffic& traffic, bool measured = true) {
  for (std::size_t i = 0; i < ranks.size(); ++i)
    traffic.send(ranks[i], ranks[(i + distance) % ranks.size()], measured);
}

void ring(Ranks ranks, Traffic& traffic) {
  shift(ranks, 1, traffic);
  shift(ranks, ranks.size() - 1, traffic);
}

void exchange(Ranks ranks, Traffic& traffic) {
  for (const int to : ranks)
    for (const int from : ranks) traffic.send(from, to);
}

/// Calls `each` for every line of the grid in one dimension.
void along(const std::vector<int>& sides, int dimension, void (*each)(Ranks, Traffic&),
           Traffic& traffic) {
  const int ranks = std::reduce(sides.begin(), sides.end(), 1, std::multiplies());
  const int stride = std::reduce(sides.begin(), sides.begin() + dimension, 1, std::multiplies());
  for (int rank = 0; rank < ranks; ++rank) {
    if (rank / stride % sides[dimension] == 0)
      each(run_of(sides[dimension], rank, stride), traffic);
  }
}

/// A step for each round, with the ranks in a new random order.
template <void Step(Ranks, Random&, Traffic&)>
void shuffled(const Job& job, Traffic& traffic) {
  Random random(job.seed);
  auto ranks = run_of(job.ranks);
  for (int round = 0; round < job.rounds; ++round) {
    random.shuffle(ranks);
    Step(ranks, random, traffic);
    traffic.end_step();
  }
}

void all_to_all(const Job& job, Traffic& traffic) {
  exchange(run_of(job.ranks), traffic);
  traffic.end_step();
}

void shifts(const Job& job, Traffic& traffic) {
  const auto ranks = run_of(job.ranks);
  for (const int distance : shift_distances(job)) {
    shift(ranks, distance, traffic);
    traffic.end_step();
  }
}

void permutation(Ranks ranks, Random& /*random*/, Traffic& traffic) { shift(ranks, 1, traffic); }

template <int dimensions>
void stencil(const Job& job, Traffic& traffic) {
  const auto sides = grid_of(job.ranks, dimensions);
  for (int dimension = 0; dimension < dimensions; ++dimension)
    along(sides, dimension, ring, traffic);
  traffic.end_step();
}

void transpose(const Job& job, Traffic& traffic) {
  const int side = static_cast<int>(std::sqrt(job.ranks));
  for (int rank = 0; rank < side * side; ++rank)
    traffic.send(rank, (rank % side * side) + (rank / side));
  traffic.end_step();
}

void fft_transposes(const Job& job, Traffic& traffic) {
  for (const int dimension : {0, 1}) {
    along(grid_of(job.ranks, 2), dimension, exchange, traffic);
    traffic.end_step();
  }
}

void hot_spots(Ranks ranks, Random& /*random*/, Traffic& traffic) {
  const auto spots = (ranks.size() + 15) / 16;
  shift(ranks, 1, traffic);
  for (auto i = spots; i < ranks.size(); ++i) traffic.send(ranks[i], ranks[i % spots]);
}

void natural_ring(const Job& job, Traffic& traffic) {
  ring(run_of(job.ranks), traffic);
  traffic.end_step();
}

void random_ring(Ranks ranks, Random& /*random*/, Traffic& traffic) { ring(ranks, traffic); }

void frontier(Ranks ranks, Random& random, Traffic& traffic) {
  constexpr int in_flight = 8;
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    for (int message = 0; message < in_flight; ++message)
      traffic.send(ranks[i], ranks[(i + 1 + random.below(std::ssize(ranks) - 1)) % ranks.size()]);
  }
}

void bisection(Ranks ranks, Random& /*random*/, Traffic& traffic) {
  const auto half = ranks.size() / 2;
  shift(ranks.first(2 * half), half, traffic);
}

Ranks fifth(Ranks ranks, std::size_t which) {
  return ranks.subspan(which * (ranks.size() / 5), ranks.size() / 5);
}

void victims(Ranks ranks, Random& /*random*/, Traffic& traffic) { ring(fifth(ranks, 0), traffic); }

// The all-to-all congestor meets one partner at a time, so at any moment it is a permutation.
void victims_and_congestors(Ranks ranks, Random& random, Traffic& traffic) {
  victims(ranks, random, traffic);
  shift(fifth(ranks, 1), 1, traffic, false);
  for (const auto incast : {fifth(ranks, 2), fifth(ranks, 3)})
    for (const int rank : incast) traffic.send(rank, incast.front(), false);
  for (const int rank : fifth(ranks, 4)) traffic.send(fifth(ranks, 4).front(), rank, false);
}

constexpr auto all_patterns = std::to_array<Pattern>({
    {"all-to-all", "Every rank sends to every other at once.", all_to_all},
    {"shifts", "Rank r sends to rank r + d, for one distance d after another.", shifts},
    {"permutations",
     "Each rank sends to one other at random, and hears from one. The mean is the effective "
     "bisection bandwidth.",
     shuffled<permutation>},
    {"stencil-2d", "On a periodic grid, each rank sends to its four neighbours.", stencil<2>},
    {"stencil-3d", "On a periodic grid, each rank sends to its six neighbours.", stencil<3>},
    {"transpose", "On the largest square of ranks, (i, j) sends to (j, i).", transpose},
    {"fft-transposes", "All-to-all within each row of a grid, and then within each column.",
     fft_transposes},
    {"hot-spots",
     "A random permutation, while each rank also sends to one of a random sixteenth of them.",
     shuffled<hot_spots>},
    {"hpcc-natural-ring", "After HPCC: each rank sends to the one before and the one after.",
     natural_ring},
    {"hpcc-random-ring", "After HPCC: the same, with the ring in a random order.",
     shuffled<random_ring>},
    {"graph500",
     "After Graph500's search: each rank has eight messages under way, to ranks drawn at random.",
     shuffled<frontier>},
    {"netgauge-ebb", "After Netgauge: two random halves are paired off, and each pair exchanges.",
     shuffled<bisection>},
    {"gpcnet-quiet",
     "After GPCNeT: a random fifth of the ranks form a ring, and the rest are idle.",
     shuffled<victims>},
    {"gpcnet-congested",
     "After GPCNeT: the same ring, while the other fifths run an all-to-all, two incasts and a "
     "broadcast.",
     shuffled<victims_and_congestors>},
});

}  // namespace

std::span<const Pattern> patterns() { return all_patterns; }

std::vector<int> shift_distances(const Job& job) {
  constexpr std::size_t most = 1024;
  auto distances = run_of(job.ranks - 1, 1);
  Random(job.seed).shuffle(distances);
  distances.resize(std::min(distances.size(), most));
  std::ranges::sort(distances);
  return distances;
}

std::vector<int> grid_of(int ranks, int dimensions) {
  if (dimensions == 1) return {ranks};
  std::vector<int> best;
  for (int side = 1; side <= ranks / side; ++side) {
    if (ranks % side != 0) continue;
    auto sides = grid_of(ranks / side, dimensions - 1);
    sides.push_back(side);
    std::ranges::sort(sides, std::greater());
    if (best.empty() || sides < best) best = sides;
  }
  return best;
}

}  // namespace cw::fabric
