#include "slurm/conf/topology.h"

#include <unordered_set>

#include "cabling/neighbourhoods.h"
#include "hostlist/hostlist.h"
#include "slurm/mechanism.h"

namespace cw::slurm {
namespace {

bool wants_derived(const SlurmSetup& slurm) {
  if (!slurm.topology.empty() || installs_own_topology(slurm)) return false;
  if (const auto plugin = value_of(slurm.settings, "TopologyPlugin"))
    return plugin->ends_with("tree");
  return !slurm.is_adopted() && !selects_whole_nodes(slurm);
}

/// Slurm gives a job no nodes that lack a common switch, so those without an adapter get one.
void join_other_nodes(std::vector<cabling::Neighbourhood>& tree, const Cluster& cluster) {
  std::unordered_set<std::string_view> cabled;
  for (const auto& group : tree) cabled.insert(group.nodes.begin(), group.nodes.end());
  cabling::Neighbourhood others{"off-fabric"};
  for (const auto& nodes : cluster.nodes) {
    std::ranges::copy_if(nodes.hosts, std::back_inserter(others.nodes),
                         [&](const std::string& host) { return !cabled.contains(host); });
  }
  if (others.nodes.empty()) return;
  const cabling::Neighbourhood whole{.name = "cluster", .parts = {tree.back().name, others.name}};
  tree.insert(tree.end(), {others, whole});
}

}  // namespace

std::vector<Settings> derived_topology(const Cluster& cluster) {
  if (!wants_derived(cluster.slurm)) return {};
  auto tree = cabling::neighbourhoods(cluster);
  if (tree.empty()) return {};
  join_other_nodes(tree, cluster);
  std::vector<Settings> lines;
  lines.reserve(tree.size());
  for (const auto& [name, nodes, parts] : tree) {
    lines.push_back({{"SwitchName", name},
                     parts.empty() ? Setting{"Nodes", hostlist::fold(nodes)}
                                   : Setting{"Switches", hostlist::fold(parts)}});
  }
  return lines;
}

std::vector<Settings> topology_lines(const Cluster& cluster) {
  return cluster.slurm.topology.empty() ? derived_topology(cluster) : cluster.slurm.topology;
}

std::string topology_note(const Cluster& cluster) {
  const auto wiring = cabling::compute_fabric(cluster);
  if (!wiring || !wants_derived(cluster.slurm)) return {};
  const auto figures = figures_of(wiring->design);
  const auto* how =
      wiring->setup->topology == FabricTopology::kns
          ? " A tree can hold only the lines of one dimension. Nodes that share a line of another "
            "are as close, but Slurm takes them to be far apart."
      : figures.tiers.size() > 1 ? " Switches that serve the same leaves are written as one."
                                 : "";
  return fmt::format("The network {}: {}.{}", wiring->network->name, figures.shape, how);
}

bool installs_own_topology(const SlurmSetup& slurm) {
  return std::ranges::any_of(slurm.site_files, [](const std::string& file) {
    return file.ends_with("/topology.conf") || file.ends_with("/topology.yaml");
  });
}

}  // namespace cw::slurm
