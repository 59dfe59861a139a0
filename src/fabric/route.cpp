#include "fabric/route.h"

#include <ctime>
#include <numeric>
#include <optional>

#include "fabric/routing/balance.h"
#include "fabric/routing/d_mod_k.h"
#include "fabric/routing/delegates.h"
#include "fabric/routing/hybrid_dor.h"
#include "fabric/routing/layers.h"
#include "fabric/routing/shortest.h"
#include "fabric/routing/untangle.h"
#include "text/prose.h"

namespace cw::fabric {
namespace {

/// A directed route, by which the subnet manager finds a switch, has at most 63 hops; so no two
/// switches of a subnet that works are further apart than this.
constexpr int most_hops = 2 * 63;

/// Up to this many table entries, each host of a damaged KNS gets detours of its own.
constexpr std::int64_t most_entries_to_repair = 1'000'000;

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

Result<> check_routable(const Fabric& fabric, const Graph& graph) {
  if (graph.switches() == 0) return failure("the fabric has no switch");
  if (std::ssize(graph.endpoints()) > most_lids) {
    return failure("the fabric needs {} LIDs, and a subnet has {}",
                   text::grouped(std::ssize(graph.endpoints())), text::grouped(most_lids));
  }
  const int first = 0;
  const auto hops = hops_from(graph, std::span(&first, 1));
  const auto name = [&](auto at) {
    return fabric.describe(graph.node_of(static_cast<int>(at - hops.begin())));
  };
  const auto [nearest, furthest] = std::ranges::minmax_element(hops);
  if (*nearest < 0)
    return failure("the fabric is split: no path leads from switch {} to {}", name(hops.begin()),
                   name(nearest));
  if (*furthest > most_hops) {
    return failure("switches {} and {} are {} cables apart, and a subnet manager reaches 63",
                   name(hops.begin()), name(furthest), *furthest);
  }
  return {};
}

/// First proposes the routes that suit the topology, and then repairs what verifying them shows.
class Router {
 public:
  Router(const Fabric& fabric, const Graph& graph, const RouteOptions& options)
      : fabric_(fabric),
        graph_(graph),
        workers_(options.workers),
        lanes_(std::clamp(options.lanes, 1, most_lanes)) {}

  Routing run() {
    const double start = cpu_seconds();
    routing_.tables = Tables::blank(graph_);
    propose(route_switches(graph_, routing_.tables, workers_));
    route_aggregation_nodes(graph_, routing_.tables);
    judge();
    if (freedom_ && balance(graph_, routing_.tables, routing_.verdict.loads, *freedom_)) judge();
    if (!routing_.verdict.credit_loop.empty()) remove_loops();
    if (pinned() != nullptr) {
      const auto detours = count_detours(graph_, routing_.tables, pinned_);
      routing_.detoured = detours.broken - pairs_off_grid_;
      routing_.displaced = detours.displaced;
    }
    routing_.routing_seconds = cpu_seconds() - start - routing_.verifying_seconds;
    return std::move(routing_);
  }

 private:
  [[nodiscard]] const Grid* pinned() const { return pinned_.empty() ? nullptr : &pinned_; }

  void name(std::string topology, std::string shape, std::string engine) {
    routing_.topology = std::move(topology);
    routing_.shape = std::move(shape);
    routing_.engine = std::move(engine);
  }

  void propose(const Grid& distances) {
    if (graph_.hosts() > 0) {
      if (const auto kns = recognise_kns(graph_)) return propose_for(*kns, distances);
      if (const Tree tree(graph_, distances); tree.fits(distances)) return propose_for(tree);
      if (const auto kns = recognise_annexed_kns(graph_)) return propose_for(*kns, distances);
    }
    name("irregular", "neither a KNS nor a fat-tree", "balanced");
    freedom_ = Freedom{};
    fill_shortest(graph_, distances, routing_.tables, workers_);
    for (const int sw : graph_.sources()) {
      std::ranges::copy(graph_.hosts_of(sw), std::back_inserter(routing_.host_order));
    }
  }

  void propose_for(const Kns& kns, const Grid& distances) {
    name("kns", kns.describe(), "hybrid-dor");
    routing_.host_order = hosts_along_grid(graph_, kns);
    if (route_hybrid_dor(graph_, kns, routing_.tables, workers_)) return;
    pinned_ = routing_.tables.ports;
    count_pairs_off_grid(kns);
    if (route_delegates()) return;
    freedom_ = {.pinned = &pinned_};
    fill_shortest(graph_, distances, routing_.tables, workers_);
  }

  /// They have no pinned route, though no fault is to blame.
  void count_pairs_off_grid(const Kns& kns) {
    if (kns.hosts_off_grid == 0) return;
    const auto is_annex = [&](int sw) { return std::ranges::binary_search(kns.annexes, sw); };
    for (const int to : graph_.sources()) {
      for (const int from : graph_.sources()) {
        if (from == to || (!is_annex(from) && !is_annex(to))) continue;
        for (const int host : graph_.hosts_of(to))
          pairs_off_grid_ += pinned_[host][from] == no_port ? graph_.hosts_on(from) : 0;
      }
    }
  }

  bool route_delegates() {
    if (std::int64_t{graph_.hosts()} * graph_.switches() <= most_entries_to_repair) return false;
    const Delegates few(fabric_, graph_, routing_.tables);
    if (few.graph().hosts() == graph_.hosts()) return false;
    const auto routed = Router(few.fabric(), few.graph(), {lanes_, workers_}).run();
    few.pass_on(routed.tables, routing_.tables);
    routing_.reversible = routed.reversible;
    return true;
  }

  void propose_for(const Tree& tree) {
    name("fat-tree", text::count(tree.levels(), "level"), "d-mod-k");
    routing_.host_order = route_d_mod_k(graph_, tree, routing_.tables, workers_);
    order_ = ChannelOrder::up_down(graph_, tree.heights());
    // A link that carries no more than a host's own cable is no bottleneck.
    freedom_ = {.order = &*order_, .low_enough = graph_.hosts() - 1};
  }

  void remove_loops() {
    const Wishes wishes(graph_, routing_.tables, pinned());
    if (lanes_ > 1) {
      if (spread_over_lanes(wishes.order()).empty()) return judge();
      if (pinned() != nullptr) {
        share_detours();
        if (spread_over_lanes(wishes.order()).empty()) return judge();
      }
    }

    auto safe = untangle(graph_, routing_.tables, wishes, pinned(), workers_);
    // Hosts whose routes do not fit in the lanes take the routes that fit in one.
    while (lanes_ > 1) {
      const auto unplaced = spread_over_lanes(safe.order);
      for (const int host : unplaced)
        std::ranges::copy(safe.tables.ports[host], routing_.tables.ports[host].begin());
      if (!unplaced.empty()) continue;
      judge();
      if (routing_.verdict.max_load < safe.max_load) return;
      break;
    }
    routing_.tables = std::move(safe.tables);
    routing_.reversible = true;
    judge();
  }

  /// Gives all the hosts of a router the detours of its first, so that there are fewer to fit.
  void share_detours() {
    auto& ports = routing_.tables.ports;
    for (int host = 0; host < graph_.hosts(); ++host) {
      const int first = graph_.first_host(graph_.endpoints()[host].home);
      for (int sw = 0; sw < graph_.switches(); ++sw) {
        if (pinned_[host][sw] == no_port && pinned_[first][sw] == no_port)
          ports[host][sw] = ports[first][sw];
      }
    }
  }

  /// Returns the hosts to which some route found no lane.
  std::vector<int> spread_over_lanes(const ChannelOrder& order) {
    auto two_way = two_way_lanes(graph_, routing_.tables, order, lanes_);
    routing_.reversible = two_way.has_value();
    auto result = two_way ? OneWayLanes{std::move(*two_way), {}}
                          : one_way_lanes(graph_, routing_.tables, order, lanes_);
    if (result.unplaced.empty()) routing_.tables.lanes = std::move(result.lanes);
    return result.unplaced;
  }

  /// Only the last of these counts as verifying; the others guide the routing.
  void judge() {
    const double start = cpu_seconds();
    routing_.verdict = verify(fabric_, graph_, routing_.tables, workers_);
    routing_.verifying_seconds = cpu_seconds() - start;
  }

  const Fabric& fabric_;
  const Graph& graph_;
  Workers workers_;
  int lanes_;
  Routing routing_;
  std::optional<Freedom> freedom_;     ///< To balance the proposed routes, if they may need it.
  Grid pinned_;                        ///< The Hybrid-DOR routes that faults have left whole.
  std::optional<ChannelOrder> order_;  ///< A tree's ups and downs.
  std::int64_t pairs_off_grid_ = 0;
};

}  // namespace

Result<Routing> route(const Fabric& fabric, const Graph& graph, const RouteOptions& options) {
  CW_TRY(check_routable(fabric, graph));
  auto routing = Router(fabric, graph, options).run();
  if (!routing.verdict.sound()) {
    return failure(
        "the {} routes did not pass verification ({} lost, {} credit loop); please report this "
        "fabric",
        routing.engine, routing.verdict.unreachable_lids,
        routing.verdict.credit_loop.empty() ? "no" : "a");
  }
  return routing;
}

}  // namespace cw::fabric
