#include "model/storage.h"

#include <array>

#include "model/addressing.h"
#include "model/host_roles.h"

namespace cw {
namespace {

using Names = std::vector<std::string>;

std::string kernel_type(const FileSystem& system) {
  switch (system.type) {
    case FileSystemType::nfs:
      return system.asks_for_version('3') ? "nfs" : "nfs4";
    case FileSystemType::weka:
      return "wekafs";
    case FileSystemType::vast:
      return system.asks_for_version('4') ? "nfs4" : "nfs";
    case FileSystemType::lustre:
      return "lustre";
    case FileSystemType::beegfs:
      return "beegfs";
  }
  return {};
}

bool names_any(const Names& listed, const Names& groups) {
  return std::ranges::find_first_of(listed, groups) != listed.end();
}

/// The first test spares most file systems a search of them all.
bool holds(const Cluster& cluster, const FileSystem& system, std::string_view path) {
  return is_within(path, system.path) && file_system_at(cluster, path) == &system;
}

/// Slurm's state may be on the file system.
Names default_clients(const Cluster& cluster, const FileSystem& system) {
  Names clients{"login", "portal", "compute"};
  if (holds(cluster, system, cluster.slurm.shared_state)) clients.emplace_back("controller");
  return clients;
}

std::optional<Mount> mount_for(const Cluster& cluster, const FileSystem& system,
                               const Names& groups, const NodeClass* nodes) {
  const bool writes = names_any(system.writable_from, groups);
  const auto clients = system.clients.empty() ? default_clients(cluster, system) : system.clients;
  if (!writes && !names_any(clients, groups)) return std::nullopt;
  return Mount{.system = &system,
               .path = system.path,
               .type = kernel_type(system),
               .read_only = system.read_only && !writes,
               .gpudirect = system.gpudirect && nodes != nullptr && nodes->gpus.count > 0 &&
                            nodes->gpus.vendor == GpuVendor::nvidia};
}

/// Whether its manager has anything to do there.
bool has_chores(const FileSystem& system) {
  return system.purge || !system.copy_of.empty() || !system.managed_from.empty() ||
         (system.quota && !system.speaks_nfs());
}

bool fills_a_cache_from(const Cluster& cluster, std::string_view host, const FileSystem& source) {
  return std::ranges::any_of(file_systems_of(cluster), [&](const FileSystem& cache) {
    return holds(cluster, source, cache.copy_of) && manager_of(cluster, cache) == host;
  });
}

std::vector<StoragePorts> server_ports(const FileSystem& system) {
  switch (system.type) {
    case FileSystemType::nfs:
      return {{"NFS", nfs_port, nfs_port}};
    case FileSystemType::weka:
      return {{"Weka", 14000, 15999, true}};
    case FileSystemType::vast:
      return {{"rpcbind", 111, 111, true},
              {"NFS", nfs_port, nfs_port},
              {"NFS mounts", 20048, 20048},
              {"NFS locks", 20106, 20107}};
    case FileSystemType::lustre:
      return {{"Lustre", 988, 988}};
    case FileSystemType::beegfs:
      return {{"BeeGFS storage", 8003, 8003, true},
              {"BeeGFS metadata", 8005, 8005, true},
              {"BeeGFS management", 8008, 8008, true}};
  }
  return {};
}

/// NFS 4.2 calls back over the client's own connection.
std::vector<StoragePorts> client_ports(const Cluster& cluster, const FileSystem& system) {
  if (system.speaks_nfs()) return {};
  if (system.type != FileSystemType::beegfs) return server_ports(system);
  const int port = beegfs_client_port(cluster, system);
  return {{"BeeGFS client", port, port, true}};
}

}  // namespace

bool FileSystem::asks_for_version(char major) const {
  return std::ranges::any_of(options, [&](const std::string& option) {
    return option.starts_with(std::string("vers=") + major) ||
           option.starts_with(std::string("nfsvers=") + major);
  });
}

const std::vector<FileSystem>& file_systems_of(const Cluster& cluster) {
  static const std::vector<FileSystem> none;
  return cluster.storage ? cluster.storage->file_systems : none;
}

std::string_view to_string(FileSystemType type) {
  switch (type) {
    case FileSystemType::nfs:
      return "NFS";
    case FileSystemType::weka:
      return "Weka";
    case FileSystemType::vast:
      return "VAST";
    case FileSystemType::lustre:
      return "Lustre";
    case FileSystemType::beegfs:
      return "BeeGFS";
  }
  return {};
}

bool is_within(std::string_view path, std::string_view directory) {
  if (directory.empty() || !path.starts_with(directory)) return false;
  return path.size() == directory.size() || directory.back() == '/' ||
         path[directory.size()] == '/';
}

bool is_system_directory(std::string_view path) {
  constexpr auto whole = std::to_array<std::string_view>(
      {"/bin", "/boot", "/dev", "/etc", "/lib", "/lib64", "/proc", "/sbin", "/sys", "/usr/bin",
       "/usr/lib", "/usr/lib64", "/usr/sbin"});
  constexpr auto tops =
      std::to_array<std::string_view>({"/", "/root", "/run", "/usr", "/var", "/var/lib"});
  if (is_within(path, "/dev/shm")) return false;
  return std::ranges::count(tops, path) > 0 ||
         std::ranges::any_of(whole, [&](std::string_view each) { return is_within(path, each); });
}

const std::vector<std::string>& servers_of(const Cluster& cluster, const FileSystem& system) {
  return system.servers.empty() ? cluster.roles.storage.hosts : system.servers;
}

std::string exporter_of(const Cluster& cluster, const FileSystem& system) {
  const auto& servers = servers_of(cluster, system);
  if (system.type != FileSystemType::nfs || servers.empty()) return {};
  const auto has_it = [&](const HostGroup& group) {
    return contains(group.hosts, servers.front());
  };
  const auto& roles = cluster.roles;
  const bool is_ours = has_it(roles.storage) || has_it(roles.controller) ||
                       has_it(roles.backup_controller) || has_it(roles.accounting) ||
                       has_it(roles.login) || has_it(roles.portal) ||
                       std::ranges::any_of(cluster.nodes, has_it);
  return is_ours ? servers.front() : "";
}

std::string manager_of(const Cluster& cluster, const FileSystem& system) {
  if (!system.managed_from.empty()) return system.managed_from;
  const auto exporter = exporter_of(cluster, system);
  return exporter.empty() ? controller_host(cluster) : exporter;
}

std::string path_on_manager(const Cluster& cluster, const FileSystem& system) {
  return manager_of(cluster, system) == exporter_of(cluster, system) ? system.exported
                                                                     : system.path;
}

bool sets_quota(const Cluster& cluster, const FileSystem& system) {
  if (system.type == FileSystemType::weka) return system.quota && system.quota->size;
  return !system.speaks_nfs() || manager_of(cluster, system) == exporter_of(cluster, system);
}

Names hosts_named_by_storage(const Cluster& cluster) {
  Names hosts;
  for (const auto& system : file_systems_of(cluster)) {
    const auto& servers = servers_of(cluster, system);
    hosts.insert(hosts.end(), servers.begin(), servers.end());
    hosts.push_back(manager_of(cluster, system));
  }
  return hosts;
}

const FileSystem* file_system_at(const Cluster& cluster, std::string_view path) {
  const FileSystem* deepest = nullptr;
  for (const auto& system : file_systems_of(cluster)) {
    if (is_within(path, system.path) &&
        (deepest == nullptr || system.path.size() > deepest->path.size()))
      deepest = &system;
  }
  return deepest;
}

std::vector<std::string> spared_by_purge(const Cluster& cluster, const FileSystem& system) {
  if (!system.purge) return {};
  Names patterns;
  const auto spare_path = [&](const std::string& path) {
    if (is_within(path, system.path) && path != system.path)
      patterns.push_back("." + path.substr(system.path.size()));
  };
  for (const auto& pattern : system.purge->keep) {
    if (pattern.starts_with('/')) {
      spare_path(pattern);
    } else {
      patterns.push_back(pattern);
    }
  }
  spare_path(cluster.slurm.shared_state);
  for (const auto& other : file_systems_of(cluster)) {
    spare_path(other.copy_of);
    spare_path(other.path);
  }
  return patterns;
}

std::string job_scratch_directory(const NodeClass& nodes) { return nodes.scratch.path + "/jobs"; }
std::string staging_directory(const NodeClass& nodes) { return nodes.scratch.path + "/staged"; }

int beegfs_client_port(const Cluster& cluster, const FileSystem& system) {
  const auto earlier =
      std::count_if(file_systems_of(cluster).data(), &system,
                    [](const auto& each) { return each.type == FileSystemType::beegfs; });
  return 8004 + (100 * static_cast<int>(earlier));
}

const Network* network_of(const Cluster& cluster, const FileSystem& system) {
  if (!system.network.empty()) return find_named(cluster.networks, system.network);
  if (!system.rdma) return primary_network(cluster);
  const auto found = std::ranges::find_if(cluster.networks, &Network::has_rdma);
  return found == cluster.networks.end() ? nullptr : &*found;
}

std::vector<Mount> mounts_of(const Inventory& inventory, std::string_view host) {
  const auto& cluster = inventory.cluster();
  const auto groups = HostRoles(inventory, host).words();
  std::vector<Mount> mounts;
  for (const auto& system : file_systems_of(cluster)) {
    if (system.type == FileSystemType::nfs && contains(servers_of(cluster, system), host)) continue;
    auto mount = mount_for(cluster, system, groups, inventory.class_of(host));
    const Mount plain{&system, system.path, kernel_type(system)};
    if (has_chores(system) && manager_of(cluster, system) == host) {
      mount = mount.value_or(plain);
      mount->read_only = false;
    } else if (!mount && fills_a_cache_from(cluster, host, system)) {
      mount = plain;
      mount->read_only = true;
    }
    if (mount) mounts.push_back(std::move(*mount));
  }
  return mounts;
}

std::vector<Mount> mounts_of(const Cluster& cluster, const NodeClass& nodes) {
  std::vector<Mount> mounts;
  for (const auto& system : file_systems_of(cluster)) {
    if (contains(nodes.hosts, exporter_of(cluster, system))) continue;
    if (auto mount = mount_for(cluster, system, {"compute", nodes.name}, &nodes))
      mounts.push_back(std::move(*mount));
  }
  return mounts;
}

std::vector<Mount> own_exports_of(const Inventory& inventory, std::string_view host) {
  const auto& cluster = inventory.cluster();
  std::vector<Mount> mounts;
  for (const auto& system : file_systems_of(cluster)) {
    if (exporter_of(cluster, system) != host) continue;
    if (auto mount = mount_for(cluster, system, HostRoles(inventory, host).words(), nullptr))
      mounts.push_back(std::move(*mount));
  }
  return mounts;
}

std::vector<StoragePorts> storage_ports(const Inventory& inventory, std::string_view host) {
  std::vector<StoragePorts> all;
  const auto add = [&](const std::vector<StoragePorts>& more) {
    for (const auto& ports : more) {
      if (std::ranges::find(all, ports) == all.end()) all.push_back(ports);
    }
  };
  for (const auto& system : file_systems_of(inventory.cluster())) {
    if (contains(servers_of(inventory.cluster(), system), host)) add(server_ports(system));
  }
  for (const auto& mount : mounts_of(inventory, host))
    add(client_ports(inventory.cluster(), *mount.system));
  return all;
}

}  // namespace cw
