#include "deploy/needs.h"

#include <span>

#include "generate/access/files.h"
#include "generate/layers.h"
#include "generate/render.h"
#include "generate/software/files.h"
#include "model/mpi.h"
#include "model/storage.h"
#include "model/transports.h"
#include "modules/stack.h"
#include "slurm/mechanism.h"

namespace cw::deploy {
namespace {

/// A host that is given such a file needs the program that reads it.
constexpr auto needs_by_file = std::to_array<std::pair<const char*, const char*>>({
    {"/etc/netplan/", "addresses"},
    {"/etc/NetworkManager/", "addresses"},
    {generate::firewall_path, "firewall"},
    {generate::sssd_conf_path, "directory"},
    {generate::audit_rules_path, "audit"},
    {homes_path, "homes"},
    {"/etc/clusterwright/node.json", "program"},
    {"/etc/systemd/system/purge-", "program"},
    {"/etc/opensm/", "opensm"},
    {"/etc/rdma/opensm", "opensm"},
    {"/etc/exports.d/", "nfs_server"},
    {"/etc/cachefilesd.conf", "fscache"},
    {"/usr/local/sbin/quota-", "quota"},
    {"/etc/systemd/system/fill-", "mirror"},
    {"/etc/cufile.json", "gpudirect_storage"},
    {modules::profile_path, "lmod"},
    {generate::apptainer_conf_path, "apptainer"},
});

void add_hardware(const Inventory& inventory, const std::string& host, Names& needs) {
  for (const auto& cable : cables_of(inventory, host)) {
    if (cable.network->has_rdma()) needs.emplace_back("rdma");
    if (cable.network->type == NetworkType::infiniband) needs.emplace_back("infiniband");
  }
  const auto* nodes = inventory.class_of(host);
  if (nodes == nullptr || nodes->gpus.count == 0) return;
  needs.emplace_back(nodes->gpus.vendor == GpuVendor::amd ? "amdgpu" : "nvidia");
  if (nodes->gpus.nvswitch) needs.emplace_back("nvswitch");
}

const char* client_of(const FileSystem& system) {
  if (system.speaks_nfs()) return "nfs";
  if (system.type == FileSystemType::weka) return "weka";
  return system.type == FileSystemType::lustre ? "lustre" : "beegfs";
}

/// Software that the file says comes with the system is needed under its own name.
void add_software(const Cluster& cluster, Names& needs) {
  if (!cluster.software) return;
  for (const auto* package : cluster.software->packages()) {
    if (package->is_systems() && contains({"gcc", "openmpi", "mpich"}, package->title()))
      needs.push_back(package->title());
  }
  if (const auto* containers = modules::containers_of(cluster);
      containers != nullptr && containers->setuid)
    needs.emplace_back("apptainer_setuid");
}

bool launches_by_pmix(const Cluster& cluster) {
  return configures_mpi(cluster) &&
         (!cluster.mpi ||
          cluster.mpi->pmi.value_or(ProcessInterface::pmix) == ProcessInterface::pmix);
}

void add_slurm(const Cluster& cluster, const HostRoles& roles, bool has_database, Names& needs) {
  if (!roles.has_users() && !roles.controller && !roles.accounting) return;
  needs.insert(needs.end(), {"munge", "slurm"});
  if (launches_by_pmix(cluster)) needs.emplace_back("pmix");
  if (roles.controller) needs.emplace_back("slurmctld");
  if (roles.nodes != nullptr) needs.emplace_back("slurmd");
  if (roles.nodes != nullptr && cluster.access && cluster.access->nodes_need_job)
    needs.emplace_back("slurm_adopt");
  if (!roles.accounting || !has_database) return;
  needs.emplace_back("slurmdbd");
  if (value_of(cluster.slurm.database_settings, "StorageHost").value_or("localhost") == "localhost")
    needs.emplace_back("mariadb");
}

}  // namespace

Needs::Needs(const Inventory& inventory, const os::FileTree& rendered)
    : inventory_(&inventory),
      rendered_(&rendered),
      has_database_(slurm::uses_database(inventory.cluster())) {}

Names Needs::of_layer(const std::string& layer) const {
  Names needs;
  for (const auto& [path, need] : needs_by_file) {
    const auto prefix = layer + path;
    const auto next = rendered_->lower_bound(prefix);
    if (next != rendered_->end() && next->first.starts_with(prefix)) needs.emplace_back(need);
  }
  return needs;
}

/// All but what follows from the host's name: its own layer, which is the last, and its mounts.
Names Needs::of_kind(const std::string& host, const HostRoles& roles, const Names& layers) const {
  const auto& cluster = inventory_->cluster();
  Names needs{"time"};
  for (const auto& layer : std::span(layers).first(layers.size() - 1))
    std::ranges::move(of_layer(layer), std::back_inserter(needs));
  add_hardware(*inventory_, host, needs);
  if (roles.has_users()) add_software(cluster, needs);
  add_slurm(cluster, roles, has_database_, needs);
  return needs;
}

Names Needs::of(const std::string& host, const Names& layers) {
  const HostRoles roles(*inventory_, host);
  const bool is_plain = layers[1] == generate::layer::compute;  // Other roles come before it.
  if (is_plain && !of_class_.contains(roles.nodes))
    of_class_[roles.nodes] = of_kind(host, roles, layers);
  auto needs = is_plain ? of_class_[roles.nodes] : of_kind(host, roles, layers);
  std::ranges::move(of_layer(layers.back()), std::back_inserter(needs));
  for (const auto& mount : mounts_of(*inventory_, host))
    needs.emplace_back(client_of(*mount.system));
  if (contains(needs, "directory") &&
      !inventory_->cluster().access->directory->kerberos_realm.empty())
    needs.emplace_back("kerberos");
  return needs;
}

bool is_someone_elses(const Inventory& inventory, const std::string& host) {
  if (parse_address(host)) return true;
  const auto& cluster = inventory.cluster();
  return HostRoles(inventory, host).words() == Names{"storage"} &&
         std::ranges::any_of(file_systems_of(cluster), [&](const FileSystem& system) {
           return system.type != FileSystemType::nfs && contains(servers_of(cluster, system), host);
         });
}

}  // namespace cw::deploy
