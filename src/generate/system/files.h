#pragma once

#include <string>

#include "model/host_roles.h"
#include "model/storage.h"
#include "os/file_tree.h"

/// What a host needs beneath the cluster's own services. Each gives files by their absolute paths.
namespace cw::generate {

os::FileTree repository_files(const Cluster& cluster, const HostRoles& roles);
os::FileTree clock_files(const Cluster& cluster, const std::string& host);
os::FileTree homes_files(const Inventory& inventory, const std::string& host);

/// The file system for homes, or null.
const FileSystem* home_of(const Cluster& cluster);

/// The text of `people_path`.
std::string people_file(const Cluster& cluster);

}  // namespace cw::generate
