#pragma once

#include <map>
#include <set>

#include "deploy/blueprint.h"

/// The `ansible` directory of a rendered tree: data/ansible, with this cluster's inventory and
/// values.
namespace cw::deploy {

/// The hosts that are to get each part.
using Due = std::map<Subsystem, std::set<std::string>>;

/// Whether the playbook covers the cluster's system.
inline bool can_deploy(const Cluster& cluster) { return cluster.os.family != OsFamily::suse; }

/// The layers, and the playbook if there can be one. Without `due`, every host gets all its parts.
os::FileTree with_playbook(const Blueprint& blueprint, const Due* due = nullptr);

/// All that `render` writes.
os::FileTree render_with_playbook(const Inventory& inventory);

/// By host, the address that `deploy.by_address` asks for.
std::map<std::string, std::string> addresses_of(const Cluster& cluster);

}  // namespace cw::deploy
