#include "fabric/traffic/sharing.h"

#include <numeric>
#include <queue>

namespace cw::fabric {
namespace {

/// The flows that cross each link.
class Crossings {
 public:
  Crossings(const Paths& paths, std::size_t links) : first_(links + 1) {
    for (int flow = 0; flow < paths.size(); ++flow)
      for (const int link : paths[flow]) ++first_[link];
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    flows_.resize(first_.back());
    for (int flow = 0; flow < paths.size(); ++flow)
      for (const int link : paths[flow]) flows_[--first_[link]] = flow;
  }

  [[nodiscard]] std::span<const int> operator[](int link) const {
    return std::span(flows_).subspan(first_[link], first_[link + 1] - first_[link]);
  }

 private:
  std::vector<int> first_;
  std::vector<int> flows_;
};

}  // namespace

// Progressive filling (Bertsekas and Gallager, 1992): all flows speed up together, and those on a
// link stop when it is full. What a link can offer each of the rest only ever rises, so its place
// in the queue need not be put right until it reaches the front.
std::vector<double> share_fairly(const Paths& paths, std::vector<double> capacities) {
  const Crossings crossings(paths, capacities.size());
  std::vector<int> rising(capacities.size());
  const auto offer_of = [&](int link) { return capacities[link] / rising[link]; };

  using Offer = std::pair<double, int>;
  std::priority_queue<Offer, std::vector<Offer>, std::greater<>> queue;
  for (int link = 0; link < std::ssize(capacities); ++link) {
    rising[link] = static_cast<int>(crossings[link].size());
    if (rising[link] > 0) queue.emplace(offer_of(link), link);
  }

  std::vector<double> rates(paths.size());
  while (!queue.empty()) {
    const auto [rate, full] = queue.top();
    queue.pop();
    if (rising[full] == 0) continue;
    if (offer_of(full) > rate) {
      queue.emplace(offer_of(full), full);
      continue;
    }
    for (const int flow : crossings[full]) {
      if (rates[flow] > 0) continue;
      rates[flow] = rate;
      for (const int link : paths[flow]) {
        capacities[link] -= rate;
        --rising[link];
      }
    }
  }
  return rates;
}

}  // namespace cw::fabric
