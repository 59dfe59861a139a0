#pragma once

#include <map>
#include <string>

#include "model/connections.h"
#include "model/storage.h"
#include "os/file_tree.h"

namespace cw::generate {

inline constexpr const char* ganesha_conf_path = "/etc/ganesha/ganesha.conf";

/// The cluster, with every host's connections.
struct Layout {
  explicit Layout(const Inventory& described)
      : inventory(described), cluster(described.cluster()), hosts(connections_by_host(cluster)) {}

  const Inventory& inventory;
  const Cluster& cluster;
  std::map<std::string, Connections> hosts;

  /// A host's connection to the network, or null.
  [[nodiscard]] const Connection* on(const std::string& host, const Network* network) const;

  /// The file system's own network if the client and the server are both on it, and otherwise the
  /// primary one or any other that they share.
  [[nodiscard]] const Network* between(const std::string& client, const FileSystem& system) const;
};

// Each gives files of one host, by their absolute paths.
os::FileTree client_files(const Layout& layout, const std::string& host);
os::FileTree export_files(const Layout& layout, const std::string& host);
os::FileTree chore_files(const Cluster& cluster, const std::string& host);
os::FileTree scratch_files(const Cluster& cluster, const NodeClass& nodes);

/// Adds to the rendered tree what the class needs for GPUDirect Storage, if it uses that.
void render_gpudirect(const Layout& layout, const NodeClass& nodes, os::FileTree& rendered);

}  // namespace cw::generate
