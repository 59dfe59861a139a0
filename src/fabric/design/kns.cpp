#include "fabric/design/kns.h"

#include <algorithm>
#include <cmath>

#include "fabric/design/parts.h"
#include "text/prose.h"

namespace cw::fabric {
namespace {

/// Stops growing once it is more than any subnet holds.
std::int64_t power(std::int64_t base, int exponent) {
  std::int64_t result = 1;
  for (; exponent > 0 && result <= most_lids; --exponent) result *= base;
  return result;
}

int digit(int number, int base, int place) {
  return static_cast<int>(number / power(base, place) % base);
}

int with_digit(int number, int base, int place, int value) {
  return number + static_cast<int>((value - digit(number, base, place)) * power(base, place));
}

int root(int k, int s) { return static_cast<int>(std::lround(std::pow(k, 1.0 / s))); }

int port_limit(const KnsDesign& design) { return design.radix > 0 ? design.radix : most_ports; }

int router_ports(const KnsDesign& design) { return design.hosts_per_router + design.n; }

/// The last stage has no ports up.
int stage_ports(const KnsPlan& plan, int stage) {
  return stage + 1 < plan.design.s ? 2 * plan.arity : plan.arity;
}

/// Joins the routers that differ from `first_router` only in one dimension.
void add_line(Fabric& fabric, const KnsPlan& plan, int first_router, int dimension) {
  const auto& [k, n, s, hosts_per_router, radix, hosts] = plan.design;
  const int arity = plan.arity;
  const int width = plan.stage_width();
  const int first = static_cast<int>(fabric.nodes.size());
  for (int i = 0; i < s * width; ++i) {
    auto name = plan.name(first_router, dimension);
    if (s > 1) name += numbered(fmt::format("-stage{}-", (i / width) + 1), i % width, width);
    fabric.add(NodeKind::switch_chip, name, std::max(radix, stage_ports(plan, i / width)));
  }
  for (int place = 0; place < k; ++place) {
    fabric.connect(
        {hosts + with_digit(first_router, k, dimension, place), hosts_per_router + dimension + 1},
        {first + (place / arity), (place % arity) + 1});
  }
  for (int i = 0; i < (s - 1) * width; ++i) {
    const int stage = i / width;
    for (int up = 0; up < arity; ++up) {
      const int parent = ((stage + 1) * width) + with_digit(i % width, arity, stage, up);
      fabric.connect({first + i, arity + up + 1},
                     {first + parent, digit(i % width, arity, stage) + 1});
    }
  }
}

/// A router's hosts leave by its n cables, and those that share a coordinate by one cable a router.
std::int64_t optimal_load(const KnsPlan& plan) {
  const auto& [k, n, s, hosts_per_router, radix, hosts] = plan.design;
  auto load = load_of_cut(std::min(hosts_per_router, hosts), hosts, n);
  for (int dimension = 0; dimension < n; ++dimension) {
    std::vector<int> sharing(k);
    for (int host = 0; host < hosts; ++host)
      ++sharing[digit(host / hosts_per_router, k, dimension)];
    for (const int inside : sharing)
      load = std::max(load, load_of_cut(inside, hosts, plan.routers / k));
  }
  return load;
}

}  // namespace

std::string KnsPlan::name(int router, int along) const {
  std::string name = along < 0 ? "router" : design.s == 1 ? "xbar" : "tree";
  for (int dimension = design.n - 1; dimension >= 0; --dimension)
    name += dimension == along ? "-x" : fmt::format("-{}", digit(router, design.k, dimension));
  return name;
}

Result<KnsPlan> plan(const KnsDesign& design) {
  const auto& [k, n, s, hosts_per_router, radix, hosts] = design;
  if (k < 2) return failure("k is {}, and a line needs at least 2 routers", k);
  if (std::min({n, s, hosts_per_router}) < 1 || hosts < 0)
    return failure("it needs at least one dimension, one stage and one host on each router");
  if (radix < 0 || radix > most_ports)
    return failure("a switch has at most {} ports, not {}", most_ports, radix);
  if (power(k, n) > most_lids)
    return failure("its {}^{} routers need more LIDs than the {} of a subnet", k, n,
                   text::grouped(most_lids));

  KnsPlan plan{design, static_cast<int>(power(k, n)), root(k, s)};
  if (plan.arity < 2 || power(plan.arity, s) != k)
    return failure("{0} stages need a k that is a whole number to the power {0}, unlike {1}", s, k);
  if (hosts_per_router > port_limit(design) - n)
    return failure("a router needs {} for hosts and {} for dimensions, and a switch has {}",
                   text::count(hosts_per_router, "port"), n, port_limit(design));
  if (stage_ports(plan, 0) > port_limit(design))
    return failure("a {} needs {} ports, and a switch has {}", s == 1 ? "crossbar" : "stage switch",
                   stage_ports(plan, 0), port_limit(design));

  const int places = plan.routers * hosts_per_router;
  if (hosts > places)
    return failure("it holds {}, not {}", text::count(places, "host"), text::grouped(hosts));
  if (hosts == 0) plan.design.hosts = places;
  const auto lack = lack_of_lids(plan.design.hosts, plan.routers + plan.indirect_switches());
  if (!lack.empty()) return failure("{}", lack);
  return plan;
}

Fabric assemble(const KnsPlan& plan) {
  const auto& [k, n, s, hosts_per_router, radix, hosts] = plan.design;
  Fabric fabric;
  add_hosts(fabric, hosts);
  for (int router = 0; router < plan.routers; ++router)
    fabric.add(NodeKind::switch_chip, plan.name(router),
               std::max(radix, router_ports(plan.design)));
  for (int host = 0; host < hosts; ++host)
    fabric.connect({host, 1}, {hosts + (host / hosts_per_router), (host % hosts_per_router) + 1});
  for (int dimension = 0; dimension < n; ++dimension) {
    for (int router = 0; router < plan.routers; ++router) {
      if (digit(router, k, dimension) == 0) add_line(fabric, plan, router, dimension);
    }
  }
  assign_guids(fabric);
  return fabric;
}

Figures figures_of(const KnsPlan& plan) {
  const auto& [k, n, s, hosts_per_router, radix, hosts] = plan.design;
  return {.topology = "kns",
          .shape = fmt::format("{}-ary {}-direct {}-indirect KNS", k, n, s),
          .hosts = hosts,
          .host_capacity = plan.routers * hosts_per_router,
          .tiers = {{"router", plan.routers, router_ports(plan.design)},
                    {s == 1 ? "crossbar" : "stage switch", plan.indirect_switches(),
                     stage_ports(plan, 0)}},
          .cables = n * s * plan.routers,
          .diameter = 2 * n * s,
          .bisection = k / 2 * (plan.routers / k),
          .oversubscription = static_cast<double>(hosts_per_router),
          .optimal_load = optimal_load(plan)};
}

std::vector<std::string> parts_around(const KnsPlan& plan, int host) {
  const auto& [k, n, s, hosts_per_router, radix, hosts] = plan.design;
  const int router = host / hosts_per_router;
  std::vector<std::string> parts;
  if (hosts_per_router > 1) parts.push_back(plan.name(router));
  parts.push_back(plan.name(router, 0));
  for (int spanned = 2; spanned <= n; ++spanned) {
    auto& name = parts.emplace_back("grid");
    for (int dimension = n - 1; dimension >= 0; --dimension)
      name += dimension < spanned ? "-x" : fmt::format("-{}", digit(router, k, dimension));
  }
  return parts;
}

std::vector<KnsDesign> neighbours(const KnsDesign& design) {
  constexpr int most_digits = 15;  // 2^16 routers are too many.
  auto sane = design;
  sane.k = std::clamp(design.k, 2, most_lids);
  sane.n = std::clamp(design.n, 1, most_digits);
  sane.s = power(2, design.s) <= most_ports ? std::max(design.s, 1) : 1;
  sane.radix = std::clamp(design.radix, 0, most_ports);
  const int room = std::max(1, port_limit(sane) - sane.n);
  sane.hosts_per_router = std::clamp(design.hosts_per_router, 1, room);

  std::vector<int> sizes;
  for (int arity = 2; arity <= most_ports && power(arity, sane.s) <= most_lids; ++arity)
    sizes.push_back(static_cast<int>(power(arity, sane.s)));
  std::ranges::stable_sort(sizes, {}, [&](int k) { return std::abs(k - sane.k); });

  std::vector<KnsDesign> designs;
  if (sane.hosts > 0) {  // With real hosts to hold, keep the grid and enlarge what is on it.
    auto larger = sane;
    const auto share = static_cast<int>(divide_up(sane.hosts, power(sane.k, sane.n)));
    larger.hosts_per_router = std::max(sane.hosts_per_router, share);
    for (; larger.radix <= most_ports; ++larger.radix) designs.push_back(larger);
  }
  for (; sane.n > 0; --sane.n) {
    for (const int k : sizes) {
      designs.push_back(sane);
      designs.back().k = k;
    }
  }
  return designs;
}

}  // namespace cw::fabric
