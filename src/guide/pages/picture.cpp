#include <algorithm>

#include "guide/pages/pages.h"
#include "guide/wording.h"
#include "report/diagram.h"
#include "text/prose.h"

namespace cw::guide {
namespace {

using Box = report::Diagram::Box;

constexpr std::size_t most_classes = 12;
constexpr std::size_t most_networks = 4;
constexpr std::size_t most_partitions = 10;

Box box_for(const Facts& facts, std::string title, const HostGroup& group) {
  const auto& networks = facts.cluster.networks;
  Box box{.title = std::move(title), .aside = host_range(group.hosts)};
  for (std::size_t i = 0; i < std::min(networks.size(), most_networks); ++i) {
    if (const auto cables = facts.link(group, networks[i]))
      box.taps.push_back({i, cabling(*cables)});
  }
  return box;
}

void add_role(report::Diagram& diagram, const Facts& facts, const char* title,
              const HostGroup& group) {
  if (group.hosts.empty()) return;
  diagram.boxes.push_back(box_for(facts, title, group));
  diagram.boxes.back().lines = {group.description};
}

std::string capacity(const NodeClass& nodes) {
  auto line = text::count(nodes.cores(), "core");
  if (has_known_memory(nodes)) line += ", " + rough_size(nodes.memory.mib());
  return line;
}

Box class_box(const Facts& facts, const NodeClass& nodes) {
  const auto size = text::count(std::ssize(nodes.hosts), "node");
  auto box = box_for(facts, fmt::format("{}: {}", nodes.name, size), nodes);
  const auto model = cpu_name(nodes.cpu);
  box.lines = {model.empty() ? "" : fmt::format("{} × {}", nodes.cpu.sockets, model),
               capacity(nodes), gpus_in(nodes)};
  box.units = nodes.hosts.size();
  box.tags = facts.queues_with({&nodes});
  if (box.tags.size() > most_partitions) {
    box.tags.resize(most_partitions);
    box.tags.back() = "…";
  }
  box.prominent = true;
  return box;
}

/// The largest classes, and one box for the rest.
void add_classes(report::Diagram& diagram, const Facts& facts) {
  auto shares = facts.shares;
  if (shares.size() <= most_classes) {
    for (const auto& share : shares) diagram.boxes.push_back(class_box(facts, *share.node_class));
    return;
  }
  std::ranges::stable_sort(shares, std::greater{}, &Share::nodes);
  const auto cut = shares.begin() + most_classes - 1;
  for (auto share = shares.begin(); share != cut; ++share)
    diagram.boxes.push_back(class_box(facts, *share->node_class));
  const auto rest = totals_of({cut, shares.end()});
  diagram.boxes.push_back({.title = fmt::format("{} more classes: {}", shares.end() - cut,
                                                text::count(rest.nodes, "node")),
                           .lines = {text::count(rest.cores, "core") +
                                     (rest.gpus > 0 ? ", " + text::count(rest.gpus, "GPU") : "")},
                           .units = static_cast<std::size_t>(rest.nodes),
                           .prominent = true});
}

}  // namespace

std::string draw_cluster(const Facts& facts) {
  const auto& cluster = facts.cluster;
  report::Diagram diagram{.title = "The layout of " + facts.title};
  for (const auto& network : cluster.networks) {
    if (diagram.buses.size() < most_networks) diagram.buses.push_back(network_name(network));
  }
  HostGroup controllers = cluster.roles.controller;
  const auto& backups = cluster.roles.backup_controller.hosts;
  controllers.hosts.insert(controllers.hosts.end(), backups.begin(), backups.end());

  add_role(diagram, facts, "Login", cluster.roles.login);
  add_role(diagram, facts, "Web portal", cluster.roles.portal);
  add_role(diagram, facts, "Scheduler", controllers);
  add_classes(diagram, facts);
  add_role(diagram, facts, "Storage", cluster.roles.storage);
  return report::to_svg(diagram);
}

}  // namespace cw::guide
