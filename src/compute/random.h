#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace cw {

/// SplitMix64 (Steele, Lea and Flood, 2014). The standard distributions vary by library.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  /// From 0 to `bound` - 1.
  int below(std::int64_t bound) { return static_cast<int>((next() >> 32) * bound >> 32); }

  /// From 0 up to 1, and never 1.
  double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (auto size = std::ssize(items); size > 1; --size)
      std::swap(items[size - 1], items[below(size)]);
  }

 private:
  std::uint64_t next() {
    auto z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  std::uint64_t state_;
};

}  // namespace cw
