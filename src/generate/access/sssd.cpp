// Directory log-in.
#include "generate/access/files.h"
#include "generate/banner.h"
#include "generate/system/files.h"
#include "text/text.h"

namespace cw::generate {
namespace {

std::string connection(const UserDirectory& directory) {
  std::vector<std::string> uris;
  uris.reserve(directory.servers.size());
  for (const auto& server : directory.servers) uris.push_back(server.uri());
  auto text =
      fmt::format("id_provider = ldap\nldap_uri = {}\nldap_search_base = {}\nldap_schema = {}\n",
                  text::join(uris, ", "), directory.base, directory.schema);
  if (directory.schema == "ad") text += "ldap_id_mapping = true\nldap_referrals = false\n";
  if (std::ranges::any_of(directory.servers, &DirectoryServer::starts_tls))
    text += "ldap_id_use_start_tls = true\n";
  text += "ldap_tls_reqcert = demand\n";
  if (!directory.ca_file.empty()) text += fmt::format("ldap_tls_cacert = {}\n", directory.ca_file);
  if (!directory.bind_dn.empty()) {
    text += fmt::format(
        "# Put its password, as ldap_default_authtok, in a file of mode 0600 in /etc/sssd/conf.d.\n"
        "ldap_default_bind_dn = {}\n",
        directory.bind_dn);
  }
  return text;
}

std::string authentication(const UserDirectory& directory) {
  if (directory.kerberos_realm.empty()) return "auth_provider = ldap\n";
  return fmt::format("auth_provider = krb5\nkrb5_realm = {0}\ndns_discovery_domain = {1}\n",
                     directory.kerberos_realm, text::lower(directory.kerberos_realm));
}

std::string admission(const UserDirectory& directory, const Administrators& administrators) {
  if (directory.groups.empty()) return "access_provider = permit\n";
  auto groups = directory.groups;
  if (!administrators.group.empty() && !contains(groups, administrators.group))
    groups.push_back(administrators.group);
  auto text =
      fmt::format("access_provider = simple\nsimple_allow_groups = {}\n", text::join(groups, ", "));
  if (!administrators.users.empty())
    text += fmt::format("simple_allow_users = {}\n", text::join(administrators.users, ", "));
  return text;
}

std::string home_directories(const Cluster& cluster) {
  const auto* home = home_of(cluster);
  // A directory that serves a whole campus knows nothing of this cluster's paths.
  return home == nullptr ? "fallback_homedir = /home/%u\n"
                         : fmt::format("override_homedir = {}/%u\n", home->path);
}

}  // namespace

os::FileTree directory_files(const Cluster& cluster) {
  const auto& policy = *cluster.access;
  if (!policy.directory) return {};
  const auto& directory = *policy.directory;
  const auto text = banner(cluster, "users and groups from the directory.") +
                    fmt::format("\n[sssd]\nservices = nss, pam\ndomains = {0}\n\n[domain/{0}]\n",
                                directory.name) +
                    connection(directory) + authentication(directory) +
                    admission(directory, policy.administrators) + home_directories(cluster) +
                    "default_shell = /bin/bash\n";
  return {{sssd_conf_path, {text, 0600}}};
}

}  // namespace cw::generate
