// topology.conf against the nodes and the fabric.
#include <unordered_map>
#include <unordered_set>

#include <fmt/core.h>

#include "cabling/neighbourhoods.h"
#include "check/rules.h"
#include "hostlist/hostlist.h"
#include "text/prose.h"

namespace cw::check {
namespace {

using Names = std::vector<std::string>;

Names listed(const Settings& line, const char* key) {
  return hostlist::expand(value_of(line, key).value_or("")).value_or(Names{});
}

KeyPath path_of(std::size_t line, const char* key) {
  return {"slurm", "topology", std::to_string(line), key};
}

void check_switches(Review& review, const std::vector<Settings>& lines) {
  std::unordered_set<std::string> switches;
  for (const auto& line : lines) switches.insert(value_of(line, "SwitchName").value_or(""));
  for (std::size_t i = 0; i < lines.size(); ++i) {
    auto missing = listed(lines[i], "Switches");
    std::erase_if(missing, [&](const std::string& name) { return switches.contains(name); });
    if (missing.empty()) continue;
    review.report("dangling-name", path_of(i, "Switches"),
                  "there is no switch named " + text::quote(hostlist::fold(missing)),
                  "correct the name, or add a line for it");
  }
}

void check_leaves(Review& review, const std::vector<Settings>& lines) {
  std::unordered_set<std::string> joined;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    auto hosts = listed(lines[i], "Nodes");
    joined.insert(hosts.begin(), hosts.end());
    std::erase_if(
        hosts, [&](const std::string& host) { return review.inventory.class_of(host) != nullptr; });
    if (hosts.empty() || review.cluster.nodes.empty()) continue;
    review.report("bad-topology", path_of(i, "Nodes"),
                  "no node class has " + text::quote(hostlist::fold(hosts)), "correct the range");
  }
  Names apart;
  for (const auto& partition : review.cluster.partitions) {
    for (auto& host : hosts_of(review.inventory.nodes(partition))) {
      if (joined.insert(host).second) apart.push_back(std::move(host));
    }
  }
  if (apart.empty()) return;
  review.report(
      "bad-topology", {"slurm", "topology", key_itself},
      fmt::format("{} is on no switch, so Slurm cannot place it in a job with other nodes",
                  text::quote(hostlist::fold(apart))),
      "add it to the 'Nodes' of a line");
}

/// Hand-written lines take the place of the fabric's, so their leaves should be its leaves.
void check_against_fabric(Review& review, const std::vector<Settings>& lines) {
  std::unordered_map<std::string, std::string> leaf_of;
  for (const auto& group : cabling::neighbourhoods(review.cluster)) {
    for (const auto& node : group.nodes) leaf_of.emplace(node, group.name);
  }
  std::unordered_map<std::string, std::pair<std::string, std::size_t>> first_on_leaf;
  const auto conflict = [&](std::size_t line, std::string message) {
    review.report("bad-topology", path_of(line, "Nodes"), std::move(message),
                  "remove 'slurm.topology', and it is derived from the fabric");
  };
  for (std::size_t i = 0; i < lines.size(); ++i) {
    auto nodes = listed(lines[i], "Nodes");
    std::erase_if(nodes, [&](const std::string& node) { return !leaf_of.contains(node); });
    for (const auto& node : nodes) {
      const auto& leaf = leaf_of[node];
      const auto& [other, line] = first_on_leaf.try_emplace(leaf, node, i).first->second;
      if (leaf != leaf_of[nodes[0]]) {
        conflict(i, fmt::format("{} and {} share a switch here, but in the fabric are on {} and {}",
                                nodes[0], node, leaf_of[nodes[0]], leaf));
        return;
      }
      if (line != i) {
        conflict(i, fmt::format("{} and {} are apart here, but in the fabric share {}", other, node,
                                leaf));
        return;
      }
    }
  }
}

}  // namespace

void check_topology(Review& review) {
  const auto& slurm = review.cluster.slurm;
  if (slurm.topology.empty()) return;
  const auto plugin = value_of(slurm.settings, "TopologyPlugin").value_or("none");
  if (plugin.ends_with("none") || plugin.ends_with("default") || plugin.ends_with("flat")) {
    review.report("no-effect", {"slurm", "topology", key_itself},
                  "Slurm reads topology.conf only for a topology plugin",
                  "pass through 'TopologyPlugin: topology/tree', or remove these lines");
    return;
  }
  check_switches(review, slurm.topology);
  check_leaves(review, slurm.topology);
  if (plugin.ends_with("tree")) check_against_fabric(review, slurm.topology);
}

}  // namespace cw::check
