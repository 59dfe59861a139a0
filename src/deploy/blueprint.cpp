#include "deploy/blueprint.h"

#include <set>

#include <fmt/core.h>

#include "deploy/needs.h"
#include "generate/layers.h"
#include "hostlist/hostlist.h"
#include "model/installed.h"
#include "os/digest.h"

namespace cw::deploy {
namespace {

using enum Subsystem;

/// The first prefix that fits. Whatever else is rendered belongs to `software`.
constexpr auto parts_by_prefix = std::to_array<std::pair<std::string_view, Subsystem>>({
    {"/etc/apt/", packages},
    {"/etc/yum.repos.d/", packages},
    {"/etc/modules-load.d/", drivers},
    {"/etc/hosts", network},
    {"/etc/netplan/", network},
    {"/etc/NetworkManager/", network},
    {"/etc/nftables/", firewall},
    {"/etc/systemd/system/cluster-firewall", firewall},
    {"/etc/chrony", Subsystem::time},
    {"/etc/sssd/", directory},
    {people_path, users},
    {homes_path, users},
    {health_check_script, helpers},
    {"/etc/clusterwright/node.json", helpers},
    {"/etc/clusterwright/stage.json", storage},
    {"/etc/clusterwright/", access},
    {"/etc/opensm/", Subsystem::fabric},
    {"/etc/rdma/opensm", Subsystem::fabric},
    {"/etc/mysql/", database},
    {"/etc/my.cnf.d/", database},
    {"/etc/slurm/slurmdbd.conf", database},
    {"/etc/slurm/database.sql", database},
    {accounting_script_path, accounts},
    {"/etc/slurm/", Subsystem::slurm},
    {"/etc/systemd/system/slurmd.service.d/memlock", Subsystem::slurm},
    {"/etc/systemd/system/user-", access},
    {"/etc/ssh/", access},
    {"/etc/pam.d/", access},
    {"/etc/audit/", access},
    {"/etc/ood/", access},
    {"/etc/tmpfiles.d/licensed", software},
    {"/etc/systemd/", storage},
    {"/etc/tmpfiles.d/", storage},
    {"/etc/exports", storage},
    {"/etc/nfs", storage},
    {"/etc/ganesha/", storage},
    {"/etc/beegfs/", storage},
    {"/etc/modprobe.d/lnet", storage},
    {"/etc/cachefilesd", storage},
    {"/etc/cufile", storage},
    {"/usr/local/sbin/quota-", storage},
});

bool applies(const Machine& machine, Subsystem part) {
  if (part == database || part == accounts) return machine.needs_a("slurmdbd");
  return (part != munge && part != Subsystem::slurm) || machine.needs_a("slurm");
}

Names kept_hosts(const Inventory& inventory) {
  std::set<std::string, decltype(&hostlist::precedes)> hosts(hostlist::precedes);
  for (const auto& group : host_groups(inventory.cluster())) {
    for (const auto& host : group.hosts) {
      if (group.path.front() == "nodes" || !is_someone_elses(inventory, host)) hosts.insert(host);
    }
  }
  for (const auto& host : deployment_of(inventory.cluster()).unmanaged) hosts.erase(host);
  return {hosts.begin(), hosts.end()};
}

}  // namespace

Subsystem part_of(std::string_view path) {
  for (const auto& [prefix, part] : parts_by_prefix) {
    if (path.starts_with(prefix)) return part;
  }
  return software;
}

std::string signature_of(const os::File& file) {
  return fmt::format("{}:{:o}", os::sha256(file.content), file.mode);
}

std::string plugin_path(OsFamily family) {
  return fmt::format("/usr/{}/libclusterwright.so", family == OsFamily::debian ? "lib" : "lib64");
}

Blueprint::Blueprint(const Inventory& described, os::FileTree rendered)
    : inventory(described),
      cluster(described.cluster()),
      files(std::move(rendered)),
      supplies(supplies_of(cluster)) {
  Needs needs(inventory, files);
  for (const auto& host : kept_hosts(inventory)) {
    auto& added = machines.emplace_back(Machine{host, generate::layer::stack(inventory, host)});
    const auto own = needs.of(host, added.layers);
    for (const auto& supply : supplies) {
      if (contains(own, supply.need)) added.needs.push_back(&supply);
    }
    for (std::size_t i = 0; i < subsystem_names.size(); ++i) {
      const auto part = static_cast<Subsystem>(i);
      if (manages(cluster, part) && applies(added, part)) added.parts.push_back(part);
    }
  }
}

const Machine* Blueprint::machine(std::string_view name) const {
  const auto found = std::ranges::lower_bound(machines, name, hostlist::precedes, &Machine::name);
  return found != machines.end() && found->name == name ? &*found : nullptr;
}

std::map<std::string_view, const os::File*> Blueprint::files_of(const Machine& machine) const {
  auto own = generate::layer::view(files, machine.layers);
  std::erase_if(own, [&](const auto& file) { return !machine.has(part_of(file.first)); });
  return own;
}

Names Blueprint::packages_of(const Machine& machine) const {
  if (!machine.has(packages)) return {};
  std::set<std::string> names;
  for (const auto* supply : machine.needs) {
    if (machine.has(supply->part)) names.insert(supply->packages.begin(), supply->packages.end());
  }
  const auto words = HostRoles(inventory, machine.name).words();
  for (const auto& list : deployment_of(cluster).extra_packages) {
    if (contains(words, list.name)) names.insert(list.packages.begin(), list.packages.end());
  }
  return {names.begin(), names.end()};
}

std::map<std::string, Subsystem> Blueprint::units_of(const Machine& machine) const {
  std::map<std::string, Subsystem> units;
  for (const auto* supply : machine.needs) {
    if (!supply->unit.empty() && machine.has(supply->part)) units[supply->unit] = supply->part;
  }
  for (const auto& [path, file] : files_of(machine)) {
    if (path.ends_with(".mount") || path.ends_with(".timer"))
      units[std::string(path.substr(path.rfind('/') + 1))] = part_of(path);
  }
  return units;
}

std::string Blueprint::common_text(std::string_view path) const {
  const auto file = files.find(generate::layer::in(generate::layer::common, path));
  return file == files.end() ? "" : file->second.content;
}

}  // namespace cw::deploy
