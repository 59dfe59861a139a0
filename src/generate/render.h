#pragma once

#include <string_view>

#include "model/inventory.h"
#include "os/file_tree.h"

namespace cw::generate {

/// Paths in the rendered tree. Each is a layer, then a path from the root of a machine.
namespace path {
inline constexpr const char* hosts = "common/etc/hosts";
inline constexpr const char* slurm_conf = "common/etc/slurm/slurm.conf";
inline constexpr const char* gres_conf = "common/etc/slurm/gres.conf";
inline constexpr const char* cgroup_conf = "common/etc/slurm/cgroup.conf";
inline constexpr const char* topology_conf = "common/etc/slurm/topology.conf";
inline constexpr const char* slurmdbd_conf = "roles/accounting/etc/slurm/slurmdbd.conf";
inline constexpr const char* database_sql = "roles/accounting/etc/slurm/database.sql";
inline constexpr const char* accounting_script = "roles/accounting/etc/slurm/accounting.sh";
std::string mariadb_options(OsFamily family);
std::string opensm_conf(std::string_view host, OsFamily family);
}  // namespace path

/// The files of every machine, for a cluster in which `check` finds no error.
os::FileTree render(const Inventory& inventory);

}  // namespace cw::generate
