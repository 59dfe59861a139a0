#include "fabric/diff/diff.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "fabric/diff/overlay.h"

namespace cw::fabric {
namespace {

using Kind = Difference::Kind;

Cable reversed(const Cable& cable) { return {cable.b, cable.a}; }
Cable in_order(const Cable& cable) { return cable.a < cable.b ? cable : reversed(cable); }
Cable cable_at(const Fabric& fabric, PortId end) { return {end, fabric.at(end).peer}; }

LinkRate rate_at(const Fabric& fabric, PortId end) {
  const auto& near = fabric.at(end);
  const auto& port = near.width > 0 || !near.cabled() ? near : fabric.at(near.peer);
  return {port.width, port.speed};
}

/// In Gb/s of data; 0 if unknown.
double throughput(LinkRate rate) {
  constexpr std::array<double, 10> per_lane{0, 2, 4, 8, 10, 13.6, 25, 50, 100, 200};
  return rate.width * per_lane.at(static_cast<std::size_t>(rate.speed));
}

/// Explains the cables that only one side has, by the simplest mistakes first.
class Examiner {
 public:
  explicit Examiner(const Overlay& overlay) : overlay_(&overlay) {
    for (const auto& cable : cables_of(overlay.designed)) {
      const bool right = overlay.found.at(cable.a).peer == cable.b;
      if (!right) absent_.insert(cable);
      ++result_.cables_designed;
      result_.cables_right += right ? 1 : 0;
    }
    for (const auto& cable : cables_of(overlay.found)) {
      if (overlay.designed.at(cable.a).peer != cable.b) unplanned_.insert(cable);
    }
  }

  Inspection examine() && {
    find_nodes(true);
    find_nodes(false);
    for (const auto explain :
         {&Examiner::swap, &Examiner::other_port, &Examiner::other_ports, &Examiner::other_node}) {
      for (const auto& cable : std::set(absent_)) {
        if (absent_.contains(cable)) (this->*explain)(cable);
      }
    }
    while (!absent_.empty()) report(Kind::missing_cable, {*absent_.begin()}, {});
    while (!unplanned_.empty()) report(Kind::extra_cable, {}, {*unplanned_.begin()});
    find_poor_rates();
    std::ranges::stable_sort(result_.differences, {}, &Difference::kind);
    return std::move(result_);
  }

 private:
  Difference& report(Kind kind, const std::vector<Cable>& designed,
                     const std::vector<Cable>& found) {
    Difference difference{kind};
    for (const auto& cable : designed) {
      absent_.erase(in_order(cable));
      difference.designed.push_back(overlay_->ends(cable));
    }
    for (const auto& cable : found) {
      unplanned_.erase(in_order(cable));
      difference.found.push_back(overlay_->ends(cable));
    }
    return result_.differences.emplace_back(std::move(difference));
  }

  /// All of a switch's cables, or a host's unless its switch has accounted for it.
  [[nodiscard]] std::vector<Cable> cables_on(int node, const Fabric& fabric,
                                             const std::set<Cable>& open) const {
    std::vector<Cable> cables;
    for (int port = 1; port < std::ssize(fabric.nodes[node].ports); ++port) {
      const auto cable = cable_at(fabric, {node, port});
      if (overlay_->sockets[node].on_switch ? cable.b.node >= 0 : open.contains(in_order(cable)))
        cables.push_back(cable);
    }
    return cables;
  }

  void find_nodes(bool switches) {
    const auto missing = switches ? Kind::missing_switch : Kind::missing_host;
    const auto extra = switches ? Kind::extra_switch : Kind::extra_host;
    for (int node = 0; node < overlay_->size(); ++node) {
      const auto& socket = overlay_->sockets[node];
      if (socket.on_switch != switches) continue;
      const auto designed = cables_on(node, overlay_->designed, absent_);
      const auto found = cables_on(node, overlay_->found, unplanned_);
      if (overlay_->is_missing(node) && !designed.empty())
        report(missing, designed, {}).node = socket;
      if (overlay_->is_extra(node) && !found.empty()) report(extra, {}, found).node = socket;
    }
  }

  /// The cable that is in a port in place of the designed one, unless it has been explained.
  [[nodiscard]] std::optional<Cable> stray_at(PortId end) const {
    const auto cable = cable_at(overlay_->found, end);
    return unplanned_.contains(in_order(cable)) ? std::optional(cable) : std::nullopt;
  }

  /// A-B and C-D have become A-D and C-B. Exchanging B and D mends it, and so does exchanging A and
  /// C: we name the two that are on one switch, or else on switches at all.
  void swap(const Cable& first) {
    const auto from_a = stray_at(first.a);
    const auto from_b = stray_at(first.b);
    if (!from_a || !from_b) return;
    const Cable second{from_b->b, from_a->b};
    if (!absent_.contains(in_order(second))) return;
    const auto ease = [&](PortId x, PortId y) {
      return std::pair(x.node == y.node,
                       overlay_->sockets[x.node].on_switch && overlay_->sockets[y.node].on_switch);
    };
    if (ease(first.a, second.a) > ease(first.b, second.b)) {
      report(Kind::swapped, {reversed(first), reversed(second)}, {*from_b, reversed(*from_a)});
    } else {
      report(Kind::swapped, {first, second}, {*from_a, reversed(*from_b)});
    }
  }

  /// One end is right, and the other on the right node.
  void other_port(const Cable& cable) {
    for (const auto& meant : {cable, reversed(cable)}) {
      if (const auto stray = stray_at(meant.a); stray && stray->b.node == meant.b.node) {
        report(Kind::misplaced, {meant}, {*stray});
        return;
      }
    }
  }

  /// Neither end is right, but both are on the right nodes.
  void other_ports(const Cable& meant) {
    for (int port = 1; port < std::ssize(overlay_->found.nodes[meant.a.node].ports); ++port) {
      if (const auto stray = stray_at({meant.a.node, port});
          stray && stray->b.node == meant.b.node) {
        report(Kind::misplaced, {meant}, {*stray});
        return;
      }
    }
  }

  /// One end is right.
  void other_node(const Cable& cable) {
    for (const auto& meant : {cable, reversed(cable)}) {
      if (const auto stray = stray_at(meant.a)) {
        report(Kind::misplaced, {meant}, {*stray});
        return;
      }
    }
  }

  [[nodiscard]] bool joins_switches(const Cable& cable) const {
    return overlay_->sockets[cable.a.node].on_switch && overlay_->sockets[cable.b.node].on_switch;
  }

  void find_poor_rates() {
    const auto cables = cables_of(overlay_->found);
    std::map<bool, std::map<LinkRate, int>> counts;
    for (const auto& cable : cables)
      ++counts[joins_switches(cable)][rate_at(overlay_->found, cable.a)];
    for (const auto& cable : cables) {
      const auto rate = rate_at(overlay_->found, cable.a);
      const auto host_end = overlay_->sockets[cable.b.node].on_switch ? cable.a : cable.b;
      auto expected = rate_at(overlay_->designed, host_end);
      if (throughput(expected) == 0) {
        expected =
            std::ranges::max_element(counts[joins_switches(cable)], {}, [](const auto& count) {
              return std::pair(count.second, throughput(count.first));
            })->first;
      }
      if (throughput(rate) == 0 || throughput(rate) >= throughput(expected)) continue;
      for (const auto kind : {Kind::narrow, Kind::slow}) {
        if (kind == Kind::narrow ? rate.width >= expected.width : rate.speed >= expected.speed)
          continue;
        auto& difference = report(kind, {}, {cable});
        difference.rate = rate;
        difference.expected = expected;
      }
    }
  }

  const Overlay* overlay_;
  std::set<Cable> absent_;
  std::set<Cable> unplanned_;
  Inspection result_;
};

}  // namespace

Inspection diff(const Fabric& design, const Fabric& discovered) {
  const Overlay overlay(design, discovered);
  auto inspection = Examiner(overlay).examine();
  const auto matched = [&](Evidence evidence) {
    return static_cast<int>(std::ranges::count(overlay.evidence, evidence));
  };
  inspection.matched_by_guid = matched(Evidence::guid);
  inspection.matched_by_name = matched(Evidence::name);
  inspection.matched_by_cabling = matched(Evidence::cabling);
  return inspection;
}

}  // namespace cw::fabric
