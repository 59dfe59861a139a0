#pragma once

#include <optional>

#include "fabric/routing/channel_order.h"

namespace cw::fabric {

/// The turns that a set of routes would like to take, the most wanted first.
class Wishes {
 public:
  /// Turns on `pinned` routes, if any are given, come before all others; then the busiest.
  Wishes(const Graph& graph, const Tables& tables, const Grid* pinned);

  /// An order that grants as many as it can. It may leave some pairs no route.
  [[nodiscard]] const ChannelOrder& order() const { return order_; }

  /// Likewise, after the turns of `escapes`, which must close no loop. Nothing if the fabric is too
  /// tangled to search.
  [[nodiscard]] std::optional<Lane> grant_around(std::span<const Turn> escapes) const;

 private:
  const Graph& graph_;
  std::vector<Turn> turns_;
  ChannelOrder order_;
  bool too_tangled_ = false;
};

}  // namespace cw::fabric
