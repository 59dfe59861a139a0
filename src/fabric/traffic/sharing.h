#pragma once

#include <span>
#include <vector>

namespace cw::fabric {

/// The links that each of many flows crosses.
class Paths {
 public:
  /// There must be at least one link.
  void add(std::span<const int> links) {
    links_.insert(links_.end(), links.begin(), links.end());
    first_.push_back(static_cast<int>(links_.size()));
  }

  [[nodiscard]] int size() const { return static_cast<int>(first_.size()) - 1; }
  [[nodiscard]] std::span<const int> operator[](int flow) const {
    return std::span(links_).subspan(first_[flow], first_[flow + 1] - first_[flow]);
  }

 private:
  std::vector<int> links_;
  std::vector<int> first_{0};
};

/// The max-min fair rate of each flow: none could go faster without slowing one that is no faster.
std::vector<double> share_fairly(const Paths& paths, std::vector<double> capacities);

}  // namespace cw::fabric
