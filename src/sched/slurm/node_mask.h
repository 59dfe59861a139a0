#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace cw::sched {

class NodeMask {
 public:
  explicit NodeMask(std::size_t nodes = 0) : words_((nodes + 63) / 64) {}

  [[nodiscard]] bool has(int node) const { return (words_[node >> 6] & bit(node)) != 0; }
  void add(int node) { words_[node >> 6] |= bit(node); }
  void remove(int node) { words_[node >> 6] &= ~bit(node); }

  void clear() { std::ranges::fill(words_, 0); }

  void remove(const NodeMask& other) {
    for (std::size_t i = 0; i < words_.size(); ++i) words_[i] &= ~other.words_[i];
  }

  void keep(const NodeMask& other) {
    for (std::size_t i = 0; i < words_.size(); ++i) words_[i] &= other.words_[i];
  }

  template <class Visit>
  void each(Visit visit) const {
    for (std::size_t i = 0; i < words_.size(); ++i) {
      for (auto word = words_[i]; word != 0; word &= word - 1)
        visit(static_cast<int>(i * 64) + std::countr_zero(word));
    }
  }

 private:
  static std::uint64_t bit(int node) { return std::uint64_t{1} << (node & 63); }

  std::vector<std::uint64_t> words_;
};

}  // namespace cw::sched
