#include "fabric/design/fat_tree.h"

#include <algorithm>
#include <cmath>

#include "fabric/design/parts.h"
#include "text/prose.h"

namespace cw::fabric {
namespace {

constexpr int fewest_ports = 4;

/// As many hosts as leave room for their share of cables up.
void split_leaf(FatTreePlan& plan, double oversubscription) {
  constexpr double slack = 1e-9;  // 21 / 1.4 is a hair above 15.
  plan.hosts_per_leaf = plan.radix;
  do {
    --plan.hosts_per_leaf;
    plan.uplinks = static_cast<int>(std::ceil((plan.hosts_per_leaf / oversubscription) - slack));
  } while (plan.hosts_per_leaf + plan.uplinks > plan.radix);
  plan.leaves = static_cast<int>(divide_up(plan.hosts, plan.hosts_per_leaf));
}

/// How many of a switch's `uplinks` go to each top switch, which serves `below` such switches.
/// Unless told otherwise they go to at least two, so that the fabric survives the loss of one.
Result<int> bundle(const FatTreeDesign& design, int uplinks, int below) {
  if (design.parallel == 0) {
    int cables = std::max(1, std::min(uplinks / 2, design.radix / below));
    while (uplinks % cables != 0) --cables;
    return cables;
  }
  if (design.parallel < 0 || uplinks % design.parallel != 0)
    return failure("{} cables up do not part into bundles of {}", uplinks, design.parallel);
  if (below * design.parallel > design.radix)
    return failure("with bundles of {} a top switch needs {} ports, and has {}", design.parallel,
                   below * design.parallel, design.radix);
  return design.parallel;
}

Result<> plan_upper_levels(FatTreePlan& plan, const FatTreeDesign& design) {
  const bool has_cores = plan.levels == 3;
  const int most_leaves = has_cores ? plan.radix / 2 * plan.radix : plan.radix;
  if (plan.leaves > most_leaves)
    return failure("{} levels of {}-port switches hold {}, not {}", plan.levels, plan.radix,
                   text::count(std::int64_t{most_leaves} * plan.hosts_per_leaf, "host"),
                   text::grouped(plan.hosts));
  if (plan.leaves == 1)
    return failure("one leaf holds {}, so {} levels would join nothing",
                   text::count(plan.hosts, "host"), plan.levels);

  plan.leaves_per_pod = has_cores ? std::min(plan.radix, plan.leaves + 1) / 2 : plan.leaves;
  const auto cables = has_cores ? bundle(design, plan.leaves_per_pod, plan.pods())
                                : bundle(design, plan.uplinks, plan.leaves);
  CW_TRY(cables);
  plan.parallel = *cables;
  plan.spines_per_pod = has_cores ? plan.uplinks : plan.uplinks / *cables;
  plan.cores_per_group = has_cores ? plan.leaves_per_pod / *cables : 0;
  return {};
}

/// "leaf03" or "pod2-leaf03".
std::string name_in_pod(const FatTreePlan& plan, std::string_view role, int index, int per_pod) {
  const auto pod = plan.levels == 3 ? numbered("pod", index / per_pod, plan.pods()) + "-" : "";
  return pod + numbered(role, index % per_pod, per_pod);
}

std::string leaf_name(const FatTreePlan& plan, int leaf) {
  return name_in_pod(plan, plan.levels == 1 ? "switch" : "leaf", leaf, plan.leaves_per_pod);
}

void add_switches(Fabric& fabric, const FatTreePlan& plan) {
  const auto add = [&](std::string name) {
    fabric.add(NodeKind::switch_chip, std::move(name), plan.radix);
  };
  for (int leaf = 0; leaf < plan.leaves; ++leaf) add(leaf_name(plan, leaf));
  for (int spine = 0; spine < plan.spines(); ++spine)
    add(name_in_pod(plan, "spine", spine, plan.spines_per_pod));
  for (int core = 0; core < plan.cores(); ++core) {
    add(numbered("core", core / plan.cores_per_group, plan.spines_per_pod) +
        numbered("-", core % plan.cores_per_group, plan.cores_per_group));
  }
}

/// Cables a switch, from port `up` on, to each of `parents` switches, whose `child`-th it is.
void cable_up(Fabric& fabric, PortId up, int child, int first_parent, int parents, int parallel) {
  for (int i = 0; i < parents * parallel; ++i) {
    fabric.connect({up.node, up.port + i},
                   {first_parent + (i / parallel), (child * parallel) + (i % parallel) + 1});
  }
}

std::vector<Tier> tiers_of(const FatTreePlan& plan) {
  if (plan.levels == 1) return {{"switch", 1, plan.hosts}};
  const Tier leaves{"leaf", plan.leaves, plan.hosts_per_leaf + plan.uplinks};
  if (plan.levels == 2) return {leaves, {"spine", plan.spines(), plan.leaves * plan.parallel}};
  return {leaves,
          {"spine", plan.spines(), 2 * plan.leaves_per_pod},
          {"core", plan.cores(), plan.pods() * plan.parallel}};
}

std::int64_t optimal_load(const FatTreePlan& plan) {
  if (plan.levels == 1) return 0;
  const auto leaf = load_of_cut(plan.hosts_per_leaf, plan.hosts, plan.uplinks);
  if (plan.levels == 2) return leaf;
  return std::max(leaf, load_of_cut(std::int64_t{plan.leaves_per_pod} * plan.hosts_per_leaf,
                                    plan.hosts, std::int64_t{plan.leaves_per_pod} * plan.uplinks));
}

}  // namespace

Result<FatTreePlan> plan(const FatTreeDesign& design) {
  const auto& [hosts, radix, levels, oversubscription, parallel] = design;
  if (hosts < 1) return failure("it has no host");
  if (radix < fewest_ports || radix > most_ports)
    return failure("a switch has {} to {} ports, not {}", fewest_ports, most_ports, radix);
  if (levels < 0 || levels > 3) return failure("a fat-tree has 1 to 3 levels, not {}", levels);
  if (std::isnan(oversubscription) || oversubscription < 1 || oversubscription > most_ports)
    return failure("oversubscription is from 1 to {}, not {:g}", most_ports, oversubscription);

  FatTreePlan plan{.hosts = hosts, .radix = radix, .hosts_per_leaf = radix};
  if (levels <= 1 && hosts <= radix) return plan;
  if (levels == 1) return failure("one switch holds {} hosts, not {}", radix, text::grouped(hosts));
  split_leaf(plan, oversubscription);
  plan.levels = levels > 0 ? levels : plan.leaves <= radix ? 2 : 3;
  CW_TRY(plan_upper_levels(plan, design));
  const auto lack = lack_of_lids(hosts, plan.leaves + plan.spines() + plan.cores());
  if (!lack.empty()) return failure("{}", lack);
  return plan;
}

Fabric assemble(const FatTreePlan& plan) {
  Fabric fabric;
  add_hosts(fabric, plan.hosts);
  add_switches(fabric, plan);
  const int first_leaf = plan.hosts;
  const int first_spine = first_leaf + plan.leaves;
  const int first_core = first_spine + plan.spines();
  for (int host = 0; host < plan.hosts; ++host) {
    fabric.connect({host, 1},
                   {first_leaf + (host / plan.hosts_per_leaf), (host % plan.hosts_per_leaf) + 1});
  }
  for (int leaf = 0; leaf < plan.leaves; ++leaf) {
    cable_up(fabric, {first_leaf + leaf, plan.hosts_per_leaf + 1}, leaf % plan.leaves_per_pod,
             first_spine + (leaf / plan.leaves_per_pod * plan.spines_per_pod), plan.spines_per_pod,
             plan.levels == 2 ? plan.parallel : 1);
  }
  for (int spine = 0; spine < plan.spines(); ++spine) {
    cable_up(fabric, {first_spine + spine, plan.leaves_per_pod + 1}, spine / plan.spines_per_pod,
             first_core + (spine % plan.spines_per_pod * plan.cores_per_group),
             plan.cores_per_group, plan.parallel);
  }
  assign_guids(fabric);
  return fabric;
}

Figures figures_of(const FatTreePlan& plan) {
  const bool lone = plan.levels == 1;
  return {
      .topology = "fat-tree",
      .shape = lone ? fmt::format("single {}-port switch", plan.radix)
                    : fmt::format("{}-level fat-tree of {}-port switches", plan.levels, plan.radix),
      .hosts = plan.hosts,
      .host_capacity = plan.leaves * plan.hosts_per_leaf,
      .tiers = tiers_of(plan),
      .cables =
          (plan.leaves * plan.uplinks) + (plan.spines() * plan.cores_per_group * plan.parallel),
      .diameter = 2 * (plan.levels - 1),
      .bisection = plan.leaves / 2 * plan.uplinks,
      .oversubscription = lone ? 1.0 : static_cast<double>(plan.hosts_per_leaf) / plan.uplinks,
      .optimal_load = optimal_load(plan)};
}

std::vector<std::string> parts_around(const FatTreePlan& plan, int host) {
  const int leaf = host / plan.hosts_per_leaf;
  std::vector parts{leaf_name(plan, leaf)};
  if (plan.levels == 2) parts.emplace_back("spines");
  if (plan.levels == 3)
    parts.insert(parts.end(), {numbered("pod", leaf / plan.leaves_per_pod, plan.pods()), "cores"});
  return parts;
}

std::vector<FatTreeDesign> neighbours(const FatTreeDesign& design) {
  auto next = design;
  next.hosts = std::clamp(design.hosts, 1, most_lids);
  next.radix = std::clamp(design.radix, fewest_ports, most_ports);
  next.oversubscription =
      design.oversubscription >= 1 ? std::min<double>(design.oversubscription, most_ports) : 1;
  std::vector designs{next};
  next.parallel = 0;
  designs.push_back(next);
  next.levels = 0;
  designs.push_back(next);
  // Larger switches keep every host. Only for want of LIDs must some go.
  for (auto larger = next; larger.radix < most_ports;) {
    ++larger.radix;
    designs.push_back(larger);
  }
  while (--next.hosts > 0) designs.push_back(next);
  return designs;
}

}  // namespace cw::fabric
