// A systemd unit for each mount, and what each kind of client needs beside it.
#include "generate/banner.h"
#include "generate/quoting.h"
#include "generate/storage/files.h"
#include "model/addressing.h"
#include "model/host_roles.h"
#include "text/text.h"

namespace cw::generate {
namespace {

using Words = std::vector<std::string>;

/// As `systemd-escape --path` gives it.
std::string unit_name(const std::string& path) {
  std::string name;
  for (const char c : path.substr(1)) {
    const bool plain = text::is_alphanumeric(c) || c == '_' || (c == '.' && !name.empty());
    name += c == '/' ? "-" : plain ? std::string(1, c) : fmt::format("\\x{:02x}", c);
  }
  return name + ".mount";
}

bool caches_locally(const FileSystem& system, const NodeClass* nodes) {
  return system.local_cache && system.speaks_nfs() && nodes != nullptr && has_scratch(*nodes);
}

/// One file system, as one host reaches it.
class Client {
 public:
  Client(const Layout& layout, const std::string& host, const Mount& mount)
      : layout_(&layout),
        mount_(&mount),
        system_(mount.system),
        network_(layout.between(host, *system_)),
        connection_(layout.on(host, network_)),
        rdma_(system_->rdma && network_ != nullptr && network_->has_rdma()),
        caches_(caches_locally(*system_, layout.inventory.class_of(host))) {}

  [[nodiscard]] std::string unit() const {
    const auto* agent = system_->type == FileSystemType::weka ? " weka-agent.service" : "";
    return banner(layout_->cluster,
                  fmt::format("{}, on {}.", system_->name, to_string(system_->type))) +
           fmt::format(
               "\n[Unit]\nDescription={}\nWants=network-online.target\n"
               "After=network-online.target{}\n"
               "\n[Mount]\nWhat={}\nWhere={}\nType={}\nOptions={}\nTimeoutSec=120\n",
               system_->name, agent, source(), mount_->path, mount_->type,
               text::join(options(), ","));
  }

  [[nodiscard]] std::string beegfs_conf_path() const {
    return fmt::format("/etc/beegfs/client-{}.conf", system_->name);
  }

  [[nodiscard]] std::string beegfs_conf() const {
    return banner(layout_->cluster, "the BeeGFS client of " + system_->name + '.') +
           fmt::format(
               "\nsysMgmtdHost = {}\nconnClientPortUDP = {}\nconnUseRDMA = {}\nquotaEnabled = {}\n"
               "\n# The secret that the servers have. It is not rendered.\n"
               "connAuthFile = /etc/beegfs/conn.auth\n",
               servers().front(), beegfs_client_port(layout_->cluster, *system_), rdma_,
               system_->quota.has_value());
  }

  /// "o2ib(ib0)".
  [[nodiscard]] std::string lustre_network() const {
    const auto device = connection_ != nullptr ? connection_->device() : "";
    return lnet() + (device.empty() ? "" : "(" + device + ")");
  }

 private:
  [[nodiscard]] std::string lnet() const { return rdma_ ? "o2ib" : "tcp"; }

  /// By address where we give it one, so that a mount does not wait for a name service.
  [[nodiscard]] Words servers() const {
    auto all = servers_of(layout_->cluster, *system_);
    for (auto& server : all) {
      const auto* connection = layout_->on(server, network_);
      if (connection != nullptr && connection->address) server = to_string(*connection->address);
    }
    return all;
  }

  [[nodiscard]] std::string source() const {
    const auto name = system_->exported.substr(system_->exported.starts_with('/') ? 1 : 0);
    if (system_->speaks_nfs()) return fmt::format("{}:/{}", servers().front(), name);
    if (system_->type == FileSystemType::weka)
      return fmt::format("{}/{}", text::join(servers(), ","), name);
    if (system_->type == FileSystemType::lustre)
      return fmt::format("{}@{}:/{}", servers().front(), lnet(), name);
    return "beegfs_nodev";
  }

  [[nodiscard]] Words nfs_options() const {
    const bool vast = system_->type == FileSystemType::vast;
    Words all{vast ? "vers=3" : "vers=4.2", "hard", rdma_ ? "proto=rdma" : "proto=tcp"};
    if (rdma_) all.push_back(fmt::format("port={}", nfs_rdma_port));
    // A bond gives one connection one link.
    if (vast || (connection_ != nullptr && connection_->is_bonded()))
      all.emplace_back("nconnect=8");
    if (caches_) all.emplace_back("fsc");
    return all;
  }

  [[nodiscard]] Words own_options() const {
    if (system_->speaks_nfs()) return nfs_options();
    if (system_->type == FileSystemType::lustre) return {"flock"};
    if (system_->type == FileSystemType::beegfs) return {"cfgFile=" + beegfs_conf_path()};
    if (!rdma_) return {"net=udp"};
    return connection_ == nullptr || connection_->device().empty()
               ? Words{}
               : Words{"net=" + connection_->device()};
  }

  [[nodiscard]] Words options() const {
    Words all{mount_->read_only ? "ro" : "rw", "_netdev", "nosuid", "nodev"};
    for (auto& option : own_options()) all.push_back(std::move(option));
    const auto key = [](const std::string& option) {
      const auto name = option.substr(0, option.find('='));
      static const std::map<std::string, std::string> same{
          {"nfsvers", "vers"}, {"soft", "hard"}, {"suid", "nosuid"}, {"dev", "nodev"}};
      return same.contains(name) ? same.at(name) : name;
    };
    std::erase_if(all, [&](const auto& ours) {
      return std::ranges::count(system_->options, key(ours), key) > 0;
    });
    all.insert(all.end(), system_->options.begin(), system_->options.end());
    return all;
  }

  const Layout* layout_;
  const Mount* mount_;
  const FileSystem* system_;
  const Network* network_;
  const Connection* connection_;
  bool rdma_;
  bool caches_;
};

/// Users of a server must find its export where its clients have it.
std::string bind_unit(const Cluster& cluster, const Mount& mount) {
  const auto& system = *mount.system;
  return banner(cluster, system.name + ", which this host serves.") +
         fmt::format(
             "\n[Unit]\nDescription={0}\nRequiresMountsFor={1}\n"
             "\n[Mount]\nWhat={1}\nWhere={2}\nType=none\nOptions=bind{3}\n",
             system.name, system.exported, mount.path, mount.read_only ? ",ro" : "");
}

std::string needs_mounts(const Cluster& cluster, std::string_view why, const Words& paths) {
  return banner(cluster, why) +
         fmt::format("\n[Unit]\nRequiresMountsFor={}\n", text::join(paths, " "));
}

/// After a power cut, a client can be up long before its server.
std::string retry_unit(const Cluster& cluster, const HostRoles& roles, Words units) {
  if (roles.controller) units.emplace_back("slurmctld.service");
  if (roles.nodes != nullptr) units.emplace_back("slurmd.service");
  for (auto& unit : units) unit = systemd_word(unit);
  return banner(cluster, "at boot, tries the mounts and what waits for them until they start.") +
         fmt::format(
             "\n[Unit]\nDescription=Wait for the cluster's storage\nAfter=network-online.target\n"
             "DefaultDependencies=no\nStartLimitIntervalSec=0\n"
             "\n[Service]\nExecStart=/usr/bin/systemctl start {}\nRestart=on-failure\n"
             "RestartSec=20\n",
             text::join(units, " "));
}

void add_cache_daemon(const Cluster& cluster, const NodeClass& nodes, os::FileTree& files) {
  files["/etc/cachefilesd.conf"] = {
      banner(cluster, "where this node keeps what it has read.") +
      fmt::format("\ndir {}/fscache\ntag cluster\n"
                  "\n# The cache shrinks to leave jobs a third of the disk.\n"
                  "brun 40%\nbcull 33%\nbstop 25%\n",
                  nodes.scratch.path)};
  files["/etc/tmpfiles.d/fscache.conf"] = {
      banner(cluster, "cachefilesd does not make its directory.") +
      fmt::format("\nd {0}/fscache 0700\nx {0}/fscache/*\n", nodes.scratch.path)};
  files["/etc/systemd/system/cachefilesd.service"] = {
      banner(cluster, "Debian's init script reports a failure when the daemon is slow to start.") +
      fmt::format(
          "\n[Unit]\nDescription=The cache of network file systems\nRequiresMountsFor={}\n"
          "Wants=remote-fs-pre.target\nBefore=remote-fs-pre.target\n"
          "\n[Service]\nExecStartPre=/sbin/modprobe cachefiles\nExecStart=/sbin/cachefilesd -n\n"
          "\n[Install]\nWantedBy=multi-user.target\n",
          nodes.scratch.path)};
}

}  // namespace

os::FileTree client_files(const Layout& layout, const std::string& host) {
  const auto& cluster = layout.cluster;
  const HostRoles roles(layout.inventory, host);
  os::FileTree files;
  Words units;
  Words paths;
  Words lustre;
  for (const auto& mount : mounts_of(layout.inventory, host)) {
    const Client client(layout, host, mount);
    units.push_back(unit_name(mount.path));
    paths.push_back(mount.path);
    files["/etc/systemd/system/" + units.back()] = {client.unit()};
    if (mount.system->type == FileSystemType::beegfs)
      files[client.beegfs_conf_path()] = {client.beegfs_conf()};
    if (mount.system->type == FileSystemType::lustre && !contains(lustre, client.lustre_network()))
      lustre.push_back(client.lustre_network());
    if (caches_locally(*mount.system, roles.nodes)) add_cache_daemon(cluster, *roles.nodes, files);
  }
  for (const auto& mount : own_exports_of(layout.inventory, host)) {
    if (mount.system->exported == mount.path) continue;
    units.push_back(unit_name(mount.path));
    paths.push_back(mount.path);
    files["/etc/systemd/system/" + units.back()] = {bind_unit(cluster, mount)};
  }
  if (units.empty()) return files;
  files["/etc/systemd/system/remote-fs.target.d/cluster.conf"] = {
      banner(cluster, "the shared file systems, mounted at boot.") +
      fmt::format("\n[Unit]\nWants={} cluster-storage.service\n", text::join(units, " "))};
  files["/etc/systemd/system/cluster-storage.service"] = {retry_unit(cluster, roles, units)};
  if (!lustre.empty()) {
    files["/etc/modprobe.d/lnet.conf"] = {
        banner(cluster, "Lustre's network.") +
        fmt::format("\noptions lnet networks=\"{}\"\n", text::join(lustre, ","))};
  }
  if (roles.nodes != nullptr) {
    files["/etc/systemd/system/slurmd.service.d/mounts.conf"] = {
        needs_mounts(cluster, "a node takes no job until it has its file systems.", paths)};
  }
  if (roles.controller && file_system_at(cluster, cluster.slurm.shared_state) != nullptr) {
    files["/etc/systemd/system/slurmctld.service.d/mounts.conf"] = {
        needs_mounts(cluster, "without its state, slurmctld would start with an empty queue.",
                     {cluster.slurm.shared_state})};
  }
  return files;
}

}  // namespace cw::generate
