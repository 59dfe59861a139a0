#include "generate/banner.h"
#include "generate/slurm/files.h"
#include "slurm/conf/derive.h"
#include "text/text.h"

namespace cw::generate {
namespace {

std::string sql_name(std::string_view name) {
  return "`" + text::replace_all(name, "`", "``") + "`";
}

}  // namespace

std::string slurmdbd_conf(const Cluster& cluster) {
  return banner(cluster, "slurmdbd.conf. It must belong to SlurmUser, with mode 0600.") +
         slurm::database_settings(cluster).text();
}

std::string database_sql(const Cluster& cluster) {
  const auto settings = slurm::database_settings(cluster).settings();
  const auto name = [&](const char* key) { return sql_name(value_of(settings, key).value_or("")); };
  return banner(cluster, "slurmdbd's database. As root, run: mariadb < database.sql", "--") +
         fmt::format(
             "\nCREATE DATABASE IF NOT EXISTS {0};\n"
             "CREATE USER IF NOT EXISTS {1}@localhost IDENTIFIED VIA unix_socket;\n"
             "GRANT ALL ON {0}.* TO {1}@localhost;\n",
             name("StorageLoc"), name("StorageUser"));
}

std::string mariadb_options(const Cluster& cluster) {
  return banner(cluster, "MariaDB's settings for slurmdbd.") +
         "\n[mysqld]\n"
         "# Below these, slurmdbd warns that its purges and upgrades may time out.\n"
         "innodb_buffer_pool_size = 4G\n"
         "innodb_log_file_size = 1G\n"
         "innodb_lock_wait_timeout = 900\n"
         "max_allowed_packet = 16M\n";
}

}  // namespace cw::generate
