// Host names, roles, addresses and ports.
#include <map>
#include <unordered_map>

#include <fmt/core.h>

#include "check/rules.h"
#include "hostlist/hostlist.h"
#include "model/addressing.h"
#include "slurm/mechanism.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::check {
namespace {

/// A host may have several roles, and be a node too, but is in one class and is spelt one way.
void check_duplicates(Review& review, const std::vector<PlacedGroup>& groups) {
  struct Sighting {
    const PlacedGroup* group;
    std::string_view spelling;
  };
  std::unordered_map<std::string, Sighting> seen;
  for (const auto& placed : groups) {
    const bool any_case = review.cluster.slurm.is_adopted();
    std::map<const PlacedGroup*, std::vector<std::string>> repeats;
    for (const auto& host : placed.hosts) {
      const auto [entry, is_new] = seen.emplace(text::lower(host), Sighting{&placed, host});
      if (is_new) continue;
      auto& [earlier, spelling] = entry->second;
      if (earlier == &placed || earlier->path.front() == "nodes" || (spelling != host && !any_case))
        repeats[earlier].push_back(host);
      earlier = &placed;
    }
    for (const auto& [earlier, hosts] : repeats) {
      const auto where = earlier == &placed
                             ? "listed twice"
                             : "also in " + text::quote(text::join(earlier->path, "."));
      review.report("duplicate-host", placed.path / "hosts",
                    fmt::format("{} is {}", text::quote(hostlist::fold(hosts)), where),
                    "list each host once, in one letter case; to share nodes, name the class in "
                    "several partitions");
    }
  }
}

void check_class_names(Review& review) {
  for (const auto& nodes : review.cluster.nodes) {
    const auto* holder = review.inventory.class_of(nodes.name);
    if (text::equal_ignoring_case(nodes.name, "all")) {
      review.report("bad-name", at(nodes) / key_itself, "in a partition, 'all' means every node",
                    "rename the class");
    } else if (holder != nullptr && holder != &nodes) {
      review.report("duplicate-name", at(nodes) / key_itself,
                    fmt::format("{} is also a host of {}", text::quote(nodes.name),
                                text::quote(holder->name)),
                    "rename the class, so that a partition can name either");
    }
  }
}

void check_set_names(Review& review) {
  for (const auto& set : review.cluster.node_sets) {
    if (review.inventory.class_named(set.name) == nullptr &&
        review.inventory.class_of(set.name) == nullptr)
      continue;
    review.report("duplicate-name", {"node_sets", set.name, key_itself},
                  text::quote(set.name) + " is also a node class or a host", "rename the set");
  }
}

void check_controllers(Review& review) {
  const auto& cluster = review.cluster;
  if (cluster.roles.controller.hosts.empty() && !cluster.name.empty()) {
    review.report(
        "no-controller", {"roles", "controller"},
        "no controller is named, so the files assume " + text::quote(controller_host(cluster)),
        "add 'roles: {controller: HOST}'");
  }
  const auto& backup = cluster.roles.backup_controller.hosts;
  if (backup.empty()) return;
  if (contains(backup, controller_host(cluster))) {
    review.report("duplicate-host", {"roles", "backup_controller", "hosts"},
                  text::quote(controller_host(cluster)) + " cannot be its own backup",
                  "name another host");
  }
  if (cluster.slurm.shared_state.empty()) {
    review.tolerate("backup-without-state", {"roles", "backup_controller"},
                    "the backup controller could not read the queue that it takes over",
                    "set 'slurm.shared_state' to a directory that both controllers mount");
  }
}

void check_ports(Review& review) {
  const auto& cluster = review.cluster;
  const auto& ports = cluster.slurm.ports;
  const auto clash = [&](bool clashes, int port, const char* key) {
    if (!clashes) return;
    review.tolerate("address-conflict", {"slurm", "ports", key},
                    fmt::format("two daemons would listen on port {}", port),
                    "give each daemon its own port");
  };
  clash(ports.node == ports.controller, ports.node, "node");
  clash(ports.accounting == ports.controller, ports.accounting, "accounting");
  clash(ports.accounting == ports.node, ports.accounting, "accounting");

  // The rest of slurmctld's range is in the way only of a daemon on the same host.
  const auto in_range = [&](int port) {
    return port > ports.controller && port <= ports.last_controller;
  };
  const auto controller = controller_host(cluster);
  clash(in_range(ports.node) && review.inventory.class_of(controller) != nullptr, ports.node,
        "controller");
  clash(in_range(ports.accounting) && slurm::uses_database(cluster) &&
            accounting_host(cluster) == controller,
        ports.accounting, "controller");
}

void check_subnets(Review& review) {
  const auto& networks = review.cluster.networks;
  for (const auto& network : networks) {
    if (!network.subnet) continue;
    const auto subnet = *network.subnet;
    review.findings.merge(plan_addresses(review.cluster, network.name, subnet).conflicts,
                          [](const Diagnostic& /*conflict*/) { return true; });
    for (const auto* other = networks.data(); other != &network; ++other) {
      if (other->subnet &&
          (other->subnet->contains(subnet.base) || subnet.contains(other->subnet->base))) {
        review.report("address-conflict", {"networks", network.name, "subnet"},
                      fmt::format("{} overlaps {} of {}", to_string(subnet),
                                  to_string(*other->subnet), text::quote(other->name)),
                      "give each network addresses of its own");
      }
    }
  }
}

void check_connections(Review& review, const PlacedGroup& placed) {
  const auto* primary = primary_network(review.cluster);
  for (const auto& link : placed.group->links) {
    if (primary != nullptr && link.name == primary->name && link.count == 0) {
      review.report("address-conflict", placed.path / "links" / link.name,
                    fmt::format("these hosts are not on {}, which carries the host names",
                                text::quote(link.name)),
                    "list first a network that every host is on");
    }
  }
  for (const auto& first : placed.group->addresses) {
    const auto* network = find_named(review.cluster.networks, first.name);
    if (network != nullptr && !network->subnet) {
      review.report(
          "no-effect", placed.path / "addresses" / first.name,
          text::quote(first.name) + " has no subnet, so its addresses are written nowhere",
          "give the network a 'subnet'");
    }
  }
}

}  // namespace

void check_hosts(Review& review) {
  const auto groups = host_groups(review.cluster);
  check_duplicates(review, groups);
  check_class_names(review);
  check_set_names(review);
  check_controllers(review);
  check_ports(review);
  check_subnets(review);
  for (const auto& placed : groups) check_connections(review, placed);
}

}  // namespace cw::check
