#include "generate/banner.h"
#include "generate/slurm/files.h"
#include "slurm/conf/annotated.h"
#include "text/text.h"

namespace cw::generate {
namespace {

constexpr const char* default_database = "slurm_acct_db";
constexpr const char* default_user = "slurm";

std::string sql_name(std::string_view name) {
  return "`" + text::replace_all(name, "`", "``") + "`";
}

}  // namespace

std::string slurmdbd_conf(const Cluster& cluster) {
  slurm::ConfFile conf;
  conf.section("Daemon");
  conf.set("DbdHost", accounting_host(cluster));
  conf.set("DbdPort", cluster.slurm.ports.accounting);
  conf.set("SlurmUser", value_of(cluster.slurm.settings, "SlurmUser").value_or(default_user));
  conf.set("AuthType", value_of(cluster.slurm.settings, "AuthType").value_or("auth/munge"));
  conf.set("LogFile", "/var/log/slurm/slurmdbd.log");
  if (std::ranges::any_of(cluster.users,
                          [](const User& user) { return text::lower(user.name) != user.name; })) {
    conf.set("Parameters", "PreserveCaseUser", "Some user names have capitals.");
  }
  conf.section("Database");
  conf.set("StorageType", "accounting_storage/mysql");
  conf.set(
      "StorageHost", "localhost",
      "MariaDB knows the user by its local socket, so there is no password; see database.sql.");
  conf.set("StorageUser", value_of(cluster.slurm.settings, "SlurmUser").value_or(default_user));
  conf.set("StorageLoc", default_database);
  conf.pass_through(cluster.slurm.database_settings);
  return banner(cluster, "slurmdbd.conf. It must belong to SlurmUser, with mode 0600.") +
         conf.text();
}

std::string database_sql(const Cluster& cluster) {
  const auto& settings = cluster.slurm.database_settings;
  const auto user =
      value_of(settings, "StorageUser")
          .value_or(value_of(cluster.slurm.settings, "SlurmUser").value_or(default_user));
  return banner(cluster, "slurmdbd's database. As root, run: mariadb < database.sql", "--") +
         fmt::format(
             "\nCREATE DATABASE IF NOT EXISTS {0};\n"
             "CREATE USER IF NOT EXISTS {1}@localhost IDENTIFIED VIA unix_socket;\n"
             "GRANT ALL ON {0}.* TO {1}@localhost;\n",
             sql_name(value_of(settings, "StorageLoc").value_or(default_database)), sql_name(user));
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
