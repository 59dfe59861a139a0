#pragma once

#include <string>

#include "model/inventory.h"

namespace cw::generate {

std::string slurm_conf(const Inventory& inventory);
std::string gres_conf(const Cluster& cluster);
std::string cgroup_conf(const Cluster& cluster);
std::string topology_conf(const Cluster& cluster);
std::string slurmdbd_conf(const Cluster& cluster);

/// Makes slurmdbd's database, and its user.
std::string database_sql(const Cluster& cluster);
std::string mariadb_options(const Cluster& cluster);

/// A shell script that puts the cluster, QOS, accounts and users into the database.
std::string accounting_script(const Cluster& cluster);

}  // namespace cw::generate
