#pragma once

#include <algorithm>
#include <ranges>
#include <span>
#include <vector>

#include "fabric/tables.h"

namespace cw::fabric {

/// The routes to one endpoint. Switches forward by destination alone, so routes that meet never
/// part: they form a tree, and each switch needs one visit however many routes cross it.
class Funnel {
 public:
  explicit Funnel(const Graph& graph)
      : graph_(&graph), steps_(graph.switches()), order_(graph.switches()) {}

  /// Forgets all, and follows the routes from every switch that has hosts. The entries may hold
  /// anything, and must outlive the calls to `follow`.
  void trace(int endpoint, Entries entries) {
    const auto& to = graph_->endpoints()[endpoint];
    entries_ = entries;
    size_ = 0;
    std::ranges::fill(steps_, Step{});
    steps_[to.home].hops = entries[to.home] == to.exit ? 0 : lost;
    for (const int source : graph_->sources()) follow(source);
  }

  /// Adds the route from one more switch, and says whether it arrives.
  bool follow(int from) {
    const int first = size_;
    int at = from;
    while (at >= 0 && steps_[at].hops == unseen) {
      auto& step = steps_[at];
      step.hops = lost;  // For now; so a route that circles ends here.
      step.out = graph_->channel(at, entries_[at]);
      step.next = entries_[at] < graph_->ports(at) ? graph_->head(step.out) : -1;
      order_[size_++] = at;
      at = step.next;
    }
    if (at < 0 || steps_[at].hops == lost) {
      size_ = first;
      return false;
    }
    std::reverse(order_.begin() + first, order_.begin() + size_);
    for (int i = first, hops = steps_[at].hops; i < size_; ++i) steps_[order_[i]].hops = ++hops;
    return true;
  }

  /// The switches on routes that arrive, each after the one that it sends to. The endpoint's own
  /// switch is not among them.
  [[nodiscard]] std::span<const int> order() const { return std::span(order_).first(size_); }

  [[nodiscard]] bool arrives(int sw) const { return steps_[sw].hops >= 0; }
  [[nodiscard]] int hops(int sw) const { return steps_[sw].hops; }
  [[nodiscard]] Channel out(int sw) const { return steps_[sw].out; }
  [[nodiscard]] int next(int sw) const { return steps_[sw].next; }

  /// Counts the hosts whose routes leave each switch, and calls `visit(sw, hosts)` for each of
  /// `order()`, from the last.
  template <class Visit>
  void pour(Visit visit) {
    for (const int sw : order() | std::views::reverse) {
      auto& step = steps_[sw];
      step.flow += graph_->hosts_on(sw);
      steps_[step.next].flow += step.flow;
      visit(sw, step.flow);
    }
  }

 private:
  static constexpr int lost = -1;
  static constexpr int unseen = -2;

  struct Step {
    int hops = unseen;
    Channel out = 0;
    int next = 0;
    int flow = 0;
  };

  const Graph* graph_;
  Entries entries_;
  std::vector<Step> steps_;
  std::vector<int> order_;
  int size_ = 0;
};

}  // namespace cw::fabric
