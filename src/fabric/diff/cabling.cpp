// Matching nodes by where their cables lead.
//
// This is a local search. A switch takes the mate that its matched neighbours vote for, whenever
// that brings more cables into agreement. So the matching grows outwards, and a wrong cable that
// misleads it at first is outvoted later.
#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "fabric/diff/match.h"

namespace cw::fabric {
namespace {

constexpr int none = Matching::none;

PortId peer_of(const Fabric& fabric, PortId end) {
  return end.port < std::ssize(fabric.nodes[end.node].ports) ? fabric.at(end).peer : PortId{};
}

/// For each switch, a hash of the port numbers within one more cable than `colours` took in.
std::vector<std::uint64_t> refine(const Fabric& fabric, const std::vector<std::uint64_t>& colours) {
  auto next = colours;
  for (std::size_t node = 0; node < next.size(); ++node) {
    const auto& ports = fabric.nodes[node].ports;
    for (std::uint64_t port = 1; port < ports.size(); ++port) {
      const auto peer = ports[port].peer;
      if (!ports[port].cabled() || !fabric.nodes[peer.node].is_switch()) continue;
      for (const auto part : {port, static_cast<std::uint64_t>(peer.port), colours[peer.node]}) {
        next[node] = (next[node] ^ part) * 0x9e3779b97f4a7c15;
        next[node] ^= next[node] >> 32;
      }
    }
  }
  return next;
}

std::map<std::uint64_t, std::vector<int>> switches_by(const std::vector<std::uint64_t>& colours,
                                                      const Fabric& fabric) {
  std::map<std::uint64_t, std::vector<int>> groups;
  for (int node = 0; node < std::ssize(colours); ++node) {
    if (fabric.nodes[node].is_switch()) groups[colours[node]].push_back(node);
  }
  return groups;
}

class Search {
 public:
  Search(const Fabric& design, const Fabric& discovered, Matching& matching)
      : design_(&design), discovered_(&discovered), matching_(&matching) {}

  void run() {
    if (std::ranges::count(matching_->found, none) == std::ssize(matching_->found)) seed();
    while (improve()) {
    }
    match_hosts();
  }

 private:
  struct Choice {
    int agreement = 0;
    int found = none;
  };

  /// What a cable between the right nodes counts for, by how many of its ends are on the right
  /// port.
  static constexpr std::array worth{3, 4, 7};

  /// With nothing to go by, starts from the switches that their port numbers single out.
  void seed() {
    constexpr int deepest = 6;
    std::vector<std::uint64_t> ours(design_->nodes.size());
    std::vector<std::uint64_t> theirs(discovered_->nodes.size());
    std::pair alike{none, none};
    for (int depth = 0; depth <= deepest; ++depth) {
      auto found = switches_by(theirs, *discovered_);
      bool seeded = false;
      for (const auto& [colour, designed] : switches_by(ours, *design_)) {
        if (found[colour].empty()) continue;
        alike = {designed[0], found[colour][0]};
        if (designed.size() > 1 || found[colour].size() > 1) continue;
        matching_->pair(alike.first, alike.second);
        seeded = true;
      }
      if (seeded) return;
      ours = refine(*design_, ours);
      theirs = refine(*discovered_, theirs);
    }
    matching_->pair(alike.first, alike.second);
  }

  /// Where the far end of a designed cable is, in the fabric that was found.
  [[nodiscard]] PortId far_end(const Port& port) const {
    return port.cabled() ? PortId{matching_->found[port.peer.node], port.peer.port} : PortId{};
  }

  /// What the cable from that port of a design's node would count for, by the node's mate.
  [[nodiscard]] std::map<int, int> votes_of(int port, PortId far) const {
    std::map<int, int> votes;
    const auto& ports = discovered_->nodes[far.node].ports;
    for (int far_port = 1; far_port < std::ssize(ports); ++far_port) {
      const auto near = ports[far_port].peer;
      if (near.node == none) continue;
      auto& vote = votes[near.node];
      vote = std::max(vote, worth.at((near.port == port ? 1 : 0) + (far_port == far.port ? 1 : 0)));
    }
    return votes;
  }

  /// How well a node's cables to matched nodes agree with its mate's.
  [[nodiscard]] int agreement(int designed) const {
    const int found = designed == none ? none : matching_->found[designed];
    if (found == none) return 0;
    const auto& ports = design_->nodes[designed].ports;
    int sum = 0;
    for (int port = 1; port < std::ssize(ports); ++port) {
      const auto far = far_end(ports[port]);
      if (far.node == none) continue;
      sum +=
          peer_of(*discovered_, {found, port}) == far ? worth.back() : votes_of(port, far)[found];
    }
    return sum;
  }

  [[nodiscard]] bool is_free(int found) const { return matching_->designed[found] == none; }

  [[nodiscard]] bool is_settled(int designed) const {
    return designed != none && matching_->evidence[designed] != Evidence::cabling;
  }

  /// The switch that would suit better than the present mate, and best; of equals, a free one.
  template <class Allowed>
  [[nodiscard]] Choice best_for(int designed, Allowed allowed) const {
    const auto& ports = design_->nodes[designed].ports;
    const auto matched = [&](const Port& port) { return far_end(port).node != none; };
    Choice best{agreement(designed)};
    if (best.agreement == worth.back() * std::ranges::count_if(ports, matched)) return best;

    std::map<int, int> totals;
    for (int port = 1; port < std::ssize(ports); ++port) {
      if (!matched(ports[port])) continue;
      for (const auto& [found, vote] : votes_of(port, far_end(ports[port]))) totals[found] += vote;
    }
    for (const auto& [found, total] : totals) {
      const int rival = matching_->designed[found];
      if (!discovered_->nodes[found].is_switch() || is_settled(rival) || !allowed(found)) continue;
      if (total > best.agreement ||
          (total == best.agreement && best.found != none && rival == none))
        best = {total, found};
    }
    return best;
  }

  /// Returns what the whole matching gains by it.
  int remate(int designed, int found) {
    const int before = agreement(designed);
    matching_->pair(none, matching_->found[designed]);
    matching_->pair(designed, found);
    return agreement(designed) - before;
  }

  /// Gives a switch its best mate, the switch that loses that one its own best, and so on, until
  /// there is a gain (an ejection chain). If none comes, all is put back.
  bool try_chain(int designed) {
    constexpr std::size_t longest = 32;
    std::vector<std::pair<int, int>> undo;
    std::set<int> taken;
    int gain = 0;
    while (gain <= 0 && designed != none && taken.size() < longest) {
      const int found = best_for(designed, [&](int mate) { return !taken.contains(mate); }).found;
      if (found == none) break;
      const int rival = matching_->designed[found];
      if (rival != none) {
        undo.emplace_back(rival, found);
        gain += remate(rival, none);
      }
      undo.emplace_back(designed, matching_->found[designed]);
      gain += remate(designed, found);
      taken.insert(found);
      designed = rival;
    }
    for (; gain <= 0 && !undo.empty(); undo.pop_back())
      remate(undo.back().first, undo.back().second);
    return gain > 0;
  }

  bool try_free(int designed) {
    const int found = best_for(designed, [&](int mate) { return is_free(mate); }).found;
    return found != none && remate(designed, found) > 0;
  }

  /// One round, in which the switches with most to go by choose first.
  bool improve() {
    std::vector<std::pair<int, int>> queue;
    for (int node = 0; node < std::ssize(design_->nodes); ++node) {
      if (!design_->nodes[node].is_switch() || is_settled(node)) continue;
      if (const auto best = best_for(node, [](int) { return true; }); best.found != none)
        queue.emplace_back(-best.agreement, node);
    }
    std::ranges::sort(queue);
    bool improved = false;
    for (const auto& entry : queue) improved |= try_chain(entry.second) || try_free(entry.second);
    return improved;
  }

  /// A host has one cable, so it is whatever is in its place, unless the names forbid that. They
  /// forbid nothing if the design, like one made from flags, has none of the real ones.
  void match_hosts() {
    std::map<std::string, std::vector<int>> machines;
    for (int node = 0; node < std::ssize(discovered_->nodes); ++node) {
      const auto& host = discovered_->nodes[node];
      if (!host.is_switch()) machines[machine_of(host)].push_back(node);
    }
    machines.erase("");
    const bool names_count = std::ranges::any_of(design_->nodes, [&](const Node& node) {
      return !node.is_switch() && machines.contains(machine_of(node));
    });

    for (const int node : unmatched_hosts()) {
      const auto& host = design_->nodes[node];
      const auto place = far_end(host.ports[1]);
      const int found = place.node == none ? none : peer_of(*discovered_, place).node;
      if (found == none || !is_free(found) || discovered_->nodes[found].is_switch()) continue;
      const auto machine = machine_of(discovered_->nodes[found]);
      if (!names_count || machine.empty() || machine == machine_of(host))
        matching_->pair(node, found);
    }
    for (const int node : unmatched_hosts()) {
      const auto& adapters = machines[machine_of(design_->nodes[node])];
      if (const auto spare =
              std::ranges::find_if(adapters, [&](int found) { return is_free(found); });
          spare != adapters.end())
        matching_->pair(node, *spare);
    }
  }

  [[nodiscard]] std::vector<int> unmatched_hosts() const {
    std::vector<int> hosts;
    for (int node = 0; node < std::ssize(design_->nodes); ++node) {
      if (!design_->nodes[node].is_switch() && matching_->found[node] == none)
        hosts.push_back(node);
    }
    return hosts;
  }

  const Fabric* design_;
  const Fabric* discovered_;
  Matching* matching_;
};

}  // namespace

void match_by_cabling(const Fabric& design, const Fabric& discovered, Matching& matching) {
  Search(design, discovered, matching).run();
}

}  // namespace cw::fabric
