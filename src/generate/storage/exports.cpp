// One list of exports, for the kernel's NFS server and for nfs-ganesha. A site runs either.
#include "generate/banner.h"
#include "generate/storage/files.h"
#include "text/text.h"
#include "units/address_range.h"

namespace cw::generate {
namespace {

enum class Right : std::uint8_t { manage, write, read };

struct Export {
  const FileSystem* system;
  std::map<Right, std::vector<std::string>> clients;  ///< Address ranges, or else host names.
};

/// Only the hosts that mount it, and not the rest of their subnet.
Export export_of(const Layout& layout, const FileSystem& system) {
  Export entry{&system};
  std::map<Right, std::vector<Ipv4>> addresses;
  const auto manager = manager_of(layout.cluster, system);
  for (const auto& [host, connections] : layout.hosts) {
    const auto mounts = mounts_of(layout.inventory, host);
    const auto mount = std::ranges::find(mounts, &system, &Mount::system);
    if (mount == mounts.end()) continue;
    const auto right = host == manager    ? Right::manage
                       : mount->read_only ? Right::read
                                          : Right::write;
    const auto* connection = layout.on(host, layout.between(host, system));
    if (connection != nullptr && connection->address) {
      addresses[right].push_back(*connection->address);
    } else {
      entry.clients[right].push_back(host);
    }
  }
  for (const auto& [right, some] : addresses) {
    for (auto& range : to_strings(ranges_of(some)))
      entry.clients[right].push_back(std::move(range));
  }
  return entry;
}

std::string kernel_exports(const Cluster& cluster, const std::vector<Export>& exports) {
  auto out = banner(cluster, "exports, for the kernel's NFS server.");
  for (const auto& [system, clients] : exports) {
    // A line without clients would export to the world.
    if (clients.empty()) continue;
    out += '\n' + system->exported;
    for (const auto& [right, names] : clients) {
      // RDMA connections come from any port.
      const auto options =
          fmt::format("{},sync,{},no_subtree_check{}", right == Right::read ? "ro" : "rw",
                      right == Right::manage ? "no_root_squash" : "root_squash",
                      system->rdma ? ",insecure" : "");
      for (const auto& name : names) out += fmt::format(" \\\n  {}({})", name, options);
    }
    out += '\n';
  }
  return out;
}

std::string ganesha_conf(const Cluster& cluster, const std::vector<Export>& exports) {
  auto out =
      banner(cluster, "the same exports, for nfs-ganesha.") +
      "\nNFS_CORE_PARAM {\n  Protocols = 4;\n  Enable_NLM = false;\n  Enable_RQUOTA = false;\n}\n"
      "\nNFSv4 {\n  Only_Numeric_Owners = true;\n}\n";
  for (int id = 1; const auto& [system, clients] : exports) {
    out += fmt::format(
        "\nEXPORT {{\n  Export_Id = {0};\n  Path = \"{1}\";\n  Pseudo = \"{1}\";\n"
        "  Protocols = 4;\n  SecType = sys;\n  PrivilegedPort = true;\n  Access_Type = None;\n"
        "  FSAL {{ Name = VFS; }}\n",
        id++, system->exported);
    for (const auto& [right, names] : clients) {
      out += fmt::format(
          "  CLIENT {{\n    Clients = {};\n    Access_Type = {};\n    Squash = {};\n  }}\n",
          text::join(names, ", "), right == Right::read ? "RO" : "RW",
          right == Right::manage ? "No_Root_Squash" : "Root_Squash");
    }
    out += "}\n";
  }
  return out;
}

/// A thread for each client, within bounds; the kernel's default of 8 starves a cluster.
std::string nfs_conf(const Layout& layout, bool rdma) {
  return banner(layout.cluster, "the kernel's NFS server, on one port.") +
         fmt::format("\n[nfsd]\nthreads={}\nvers3=n\nvers4.2=y\n",
                     std::clamp<std::size_t>(layout.hosts.size(), 32, 256)) +
         (rdma ? fmt::format("rdma=y\nrdma-port={}\n", nfs_rdma_port) : "");
}

}  // namespace

os::FileTree export_files(const Layout& layout, const std::string& host) {
  std::vector<Export> exports;
  bool rdma = false;
  for (const auto& system : file_systems_of(layout.cluster)) {
    if (exporter_of(layout.cluster, system) != host) continue;
    exports.push_back(export_of(layout, system));
    rdma |= system.rdma;
  }
  if (exports.empty()) return {};
  return {{"/etc/exports.d/cluster.exports", {kernel_exports(layout.cluster, exports)}},
          {"/etc/nfs.conf.d/cluster.conf", {nfs_conf(layout, rdma)}},
          {ganesha_conf_path, {ganesha_conf(layout.cluster, exports)}}};
}

}  // namespace cw::generate
