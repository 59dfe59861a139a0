#include "cabling/cabling.h"

#include <limits>
#include <unordered_map>
#include <unordered_set>

#include "fabric/design/faults.h"

namespace cw::cabling {
namespace {

/// A host with several roles is on the network if any puts it there, with the first stated links.
/// A virtual machine has no cable unless the file gives it one.
std::vector<Attachment> attachments(const Cluster& cluster, const Network& network) {
  auto groups = host_groups(cluster);
  const auto computes = [](const PlacedGroup& placed) { return placed.path.front() == "nodes"; };
  std::ranges::stable_partition(groups, computes);

  std::unordered_map<std::string_view, const Link*> stated;
  for (const auto& placed : groups) {
    const auto* link = find_named(placed.group->links, network.name);
    if (link == nullptr || link->count == 0) continue;
    for (const auto& host : placed.hosts) stated.emplace(host, link);
  }
  const Link usual{.speed = network.speed};
  std::unordered_set<std::string_view> seen;
  std::vector<Attachment> hosts;
  for (const auto& placed : groups) {
    const auto* link = find_named(placed.group->links, network.name);
    const bool is_virtual = placed.group == &cluster.roles.login && cluster.roles.login.is_virtual;
    if (link != nullptr ? link->count == 0 : is_virtual) continue;
    for (const auto& host : placed.hosts) {
      if (!seen.insert(host).second) continue;
      const auto& cables = stated.contains(host) ? *stated[host] : usual;
      hosts.push_back({host, cables.count, cables.speed, computes(placed)});
    }
  }
  return hosts;
}

std::vector<std::string> controllers_among(const std::vector<Attachment>& hosts,
                                           const Cluster& cluster) {
  std::vector<std::string> found;
  for (const auto& placed : host_groups(cluster)) {
    if (placed.path.front() != "roles" || !placed.path.back().ends_with("controller")) continue;
    for (const auto& host : placed.hosts) {
      if (std::ranges::count(hosts, host, &Attachment::host) > 0 && !contains(found, host))
        found.push_back(host);
    }
  }
  return found;
}

fabric::Design design_for(const FabricSetup& setup, const std::vector<Attachment>& hosts) {
  std::int64_t sum = 0;
  for (const auto& host : hosts) sum += host.adapters;
  const int places = static_cast<int>(std::min<std::int64_t>(sum, std::numeric_limits<int>::max()));
  if (setup.topology == FabricTopology::kns)
    return fabric::KnsDesign{setup.k,     setup.n, setup.s, setup.hosts_per_router,
                             setup.radix, places};
  return fabric::FatTreeDesign{places, setup.radix, setup.levels, setup.oversubscription,
                               setup.parallel};
}

}  // namespace

std::vector<Wiring> fabrics_of(const Cluster& cluster) {
  std::vector<Wiring> fabrics;
  for (const auto& network : cluster.networks) {
    if (!network.fabric || network.type != NetworkType::infiniband) continue;
    const auto& setup = *network.fabric;
    auto hosts = attachments(cluster, network);
    auto managers =
        setup.subnet_managers.empty() ? controllers_among(hosts, cluster) : setup.subnet_managers;
    const auto design = design_for(setup, hosts);
    fabrics.push_back({&network, &setup, std::move(hosts), std::move(managers), design});
  }
  return fabrics;
}

Result<fabric::Fabric> build(const Wiring& wiring) {
  auto built = fabric::build(wiring.design);
  CW_TRY(built);
  for (const auto& cable : cables_of(*built)) set_rate(*built, cable.a, wiring.network->speed);
  int node = 0;
  for (const auto& host : wiring.hosts) {
    for (int adapter = 1; adapter <= host.adapters; ++adapter, ++node) {
      built->nodes[node].name = fmt::format("{} HCA-{}", host.host, adapter);
      set_rate(*built, {node, 1}, host.speed);
    }
  }
  return built;
}

void set_rate(fabric::Fabric& fabric, fabric::PortId end, DataRate rate) {
  using fabric::Speed;
  // HDR100 and NDR200 are half of a cable of HDR and NDR.
  const auto name = infiniband_name(rate);
  const bool halved = name.ends_with("00");
  auto speed = Speed::xdr;
  while (speed != Speed::unknown && to_string(speed) != (halved ? name.substr(0, 3) : name))
    speed = static_cast<Speed>(static_cast<int>(speed) - 1);
  for (auto* port : {&fabric.at(end), &fabric.at(fabric.at(end).peer)}) {
    port->speed = speed;
    port->width = speed == Speed::unknown ? 0 : halved ? 2 : 4;
  }
}

}  // namespace cw::cabling
