#include "slurm/request/switches.h"

#include <numeric>

#include "hostlist/hostlist.h"
#include "slurm/conf/topology.h"
#include "slurm/request/tally.h"

namespace cw::slurm {
namespace {

using Indexes = std::vector<std::size_t>;

std::vector<std::string> listed(const Settings& line, std::string_view key) {
  return hostlist::expand(value_of(line, key).value_or("")).value_or(std::vector<std::string>());
}

void take_all(Tally& tally, const Indexes& nodes) {
  for (const auto i : nodes) {
    if (!tally.is_done()) tally.take(i);
  }
}

/// Takes every node of each weight that is not enough, and gives those of the weight that is.
Indexes take_lighter(Tally& tally) {
  std::map<std::pair<Count, Count>, Indexes> by_weight;
  for (std::size_t i = 0; i < tally.candidates().size(); ++i) {
    if (tally.usable(i) > 0 && !tally.is_taken(i))
      by_weight[tally.candidates()[i].weight()].push_back(i);
  }
  for (const auto& [weight, nodes] : by_weight) {
    if (tally.suffices(nodes)) return nodes;
    take_all(tally, nodes);
  }
  return {};
}

}  // namespace

void wire_hosts(Controller& controller) {
  const auto& settings = controller.settings;
  const auto lines = topology_lines(controller.cluster());
  controller.has_tree = value_of(settings, "TopologyPlugin").value_or("").ends_with("tree") &&
                        !lines.empty() && !has_option(settings, "TopologyParam", "TopoOptional");
  if (!controller.has_tree) return;

  // Each switch points to one that it is joined with, and the root of a tree to itself.
  Indexes joined(lines.size());
  std::iota(joined.begin(), joined.end(), 0);
  const auto root_of = [&](std::size_t i) {
    while (joined[i] != i) i = joined[i] = joined[joined[i]];
    return i;
  };
  std::map<std::string, std::size_t> by_name;
  for (std::size_t i = 0; i < lines.size(); ++i)
    by_name[value_of(lines[i], "SwitchName").value_or("")] = i;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    for (const auto& child : listed(lines[i], "Switches")) {
      if (by_name.contains(child)) joined[root_of(by_name[child])] = root_of(i);
    }
  }
  for (std::size_t i = 0; i < lines.size(); ++i) {
    for (const auto& name : listed(lines[i], "Nodes")) {
      const auto* host = controller.host(name);
      if (host != nullptr && !host->wiring)
        controller.hosts[host - controller.hosts.data()].wiring = {i, root_of(i)};
    }
  }
}

void take_by_switch(Tally& tally) {
  const auto leaf_of = [&](std::size_t i) {
    return tally.candidates()[i].host->wiring.value_or(Wiring{}).leaf;
  };
  std::map<std::size_t, Indexes> leaves;
  for (const auto i : take_lighter(tally)) leaves[leaf_of(i)].push_back(i);
  for (std::size_t i = 0; i < tally.candidates().size(); ++i) {
    const auto leaf =
        tally.is_taken(i) ? leaves.extract(leaf_of(i)) : decltype(leaves)::node_type();
    if (leaf) take_all(tally, leaf.mapped());
  }
  // The smallest leaf that has enough nodes, or else the largest.
  while (!leaves.empty() && !tally.is_done()) {
    const auto best = std::ranges::min_element(leaves, {}, [&](const auto& leaf) {
      const auto size = std::ssize(leaf.second);
      return size >= tally.nodes_wanted() ? std::pair(0, size) : std::pair(1, -size);
    });
    take_all(tally, best->second);
    leaves.erase(best);
  }
}

}  // namespace cw::slurm
