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

/// Each is for only the hosts that mount it, and not the rest of their subnet.
std::vector<Export> exports_of(const Layout& layout, const std::string& server) {
  struct Draft {
    Export entry;
    std::string manager;
    std::map<Right, std::vector<Ipv4>> addresses;
  };
  std::map<const FileSystem*, Draft> drafts;  // In the file's order, as they stand in one vector.
  for (const auto& system : file_systems_of(layout.cluster)) {
    if (exporter_of(layout.cluster, system) == server)
      drafts[&system] = {{&system}, manager_of(layout.cluster, system)};
  }
  if (drafts.empty()) return {};

  for (const auto& [host, connections] : layout.hosts) {
    for (const auto& mount : mounts_of(layout.inventory, host)) {
      const auto found = drafts.find(mount.system);
      if (found == drafts.end()) continue;
      auto& [entry, manager, addresses] = found->second;
      const auto right = host == manager   ? Right::manage
                         : mount.read_only ? Right::read
                                           : Right::write;
      const auto* connection = layout.on(host, layout.between(host, *mount.system));
      if (connection != nullptr && connection->address) {
        addresses[right].push_back(*connection->address);
      } else {
        entry.clients[right].push_back(host);
      }
    }
  }

  std::vector<Export> exports;
  for (auto& [system, draft] : drafts) {
    for (const auto& [right, some] : draft.addresses)
      std::ranges::move(to_strings(ranges_of(some)),
                        std::back_inserter(draft.entry.clients[right]));
    exports.push_back(std::move(draft.entry));
  }
  return exports;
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
  const auto exports = exports_of(layout, host);
  if (exports.empty()) return {};
  const bool rdma = std::ranges::any_of(exports, &FileSystem::rdma, &Export::system);
  return {{"/etc/exports.d/cluster.exports", {kernel_exports(layout.cluster, exports)}},
          {"/etc/nfs.conf.d/cluster.conf", {nfs_conf(layout, rdma)}},
          {ganesha_conf_path, {ganesha_conf(layout.cluster, exports)}}};
}

}  // namespace cw::generate
