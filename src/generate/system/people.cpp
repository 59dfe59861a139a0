// The Unix users and groups that no directory gives, and where their homes are made.
#include "generate/banner.h"
#include "generate/system/files.h"
#include "model/access.h"
#include "model/deployment.h"
#include "model/storage.h"
#include "text/text.h"

namespace cw::generate {
namespace {

std::string id_or_dash(std::optional<int> id) { return id ? std::to_string(*id) : "-"; }

bool has_directory(const Cluster& cluster) { return cluster.access && cluster.access->directory; }

bool is_local(const Cluster& cluster, const std::string& name) {
  return !has_directory(cluster) && name != "root" && name != slurm_user(cluster) &&
         name.find('@') == std::string::npos;
}

/// Where this host makes the homes; empty if another does.
std::string homes_directory(const Inventory& inventory, const std::string& host) {
  const auto& cluster = inventory.cluster();
  const auto* home = home_of(cluster);
  if (home == nullptr) return HostRoles(inventory, host).has_users() ? "/home" : "";
  return manager_of(cluster, *home) == host ? path_on_manager(cluster, *home) : "";
}

}  // namespace

const FileSystem* home_of(const Cluster& cluster) {
  const auto& systems = file_systems_of(cluster);
  const auto home = std::ranges::find(systems, StorageUse::home, &FileSystem::use);
  return home == systems.end() ? nullptr : &*home;
}

std::string people_file(const Cluster& cluster) {
  auto text = banner(cluster, "the users and groups of every host.") +
              "# KIND NAME ID HOME-OR-MEMBERS. For an ID of -, the controller's holds.\n\n";
  if (const auto user = slurm_user(cluster); user != "root")
    text += fmt::format("system {} - /nonexistent\n", user);
  const auto* home = home_of(cluster);
  for (const auto& user : cluster.users) {
    if (!is_local(cluster, user.name)) continue;
    text += fmt::format("user {0} {1} {2}/{0}\n", user.name, id_or_dash(user.uid),
                        home != nullptr ? home->path : "/home");
  }
  for (const auto& group : cluster.groups) {
    if (group.members.empty() && !is_local(cluster, group.name)) continue;
    text += fmt::format("group {} {} {}\n", group.name, id_or_dash(group.gid),
                        group.members.empty() ? "-" : text::join(group.members, ","));
  }
  return text;
}

os::FileTree homes_files(const Inventory& inventory, const std::string& host) {
  const auto& cluster = inventory.cluster();
  const auto homes = homes_directory(inventory, host);
  if (homes.empty() || has_directory(cluster)) return {};
  return {{homes_path, {banner(cluster, "where this host makes users' homes.") + homes + '\n'}}};
}

}  // namespace cw::generate
