#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace cw {

/// How many threads may work. No result depends on it.
struct Workers {
  int count = 1;

  /// Calls `work(item, worker)` for each item below `items`. A worker does one item at a time.
  /// What it throws reaches the caller: running out of memory must not end a subnet manager.
  template <class Work>
  void each(int items, Work work) const {
    std::atomic<int> next = 0;
    const auto loop = [&](int worker) {
      for (int item = next++; item < items; item = next++) work(item, worker);
    };
    std::vector<std::future<void>> others;
    for (int worker = 1; worker < std::min(count, items); ++worker)
      others.push_back(std::async(std::launch::async, loop, worker));
    loop(0);
    for (auto& other : others) other.get();
  }
};

/// One for each core that this process may use.
Workers all_cores();

}  // namespace cw
