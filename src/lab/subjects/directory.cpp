// OpenLDAP stands in for the site's directory, and SSSD reaches it through the rendered sssd.conf.
#include "generate/access/files.h"
#include "lab/subjects/access.h"
#include "model/firewall.h"
#include "model/installed.h"
#include "text/text.h"

namespace cw::lab {
namespace {

constexpr auto needs = std::to_array<Need>({{"slapd", "slapd"}});

/// Its own files lie where AppArmor lets slapd read them.
constexpr const char* slapd_conf = R"(include {0}/core.schema
include {0}/cosine.schema
include {0}/nis.schema
TLSCertificateFile /var/lib/ldap/certificate.pem
TLSCertificateKeyFile /var/lib/ldap/key.pem
security tls=1
database ldif
directory /var/lib/ldap/data
suffix "{1}"
access to attrs=userPassword by anonymous auth
access to * by {2} read
)";

/// $0 is the lab's secrets, and $1 the name that the certificate is for.
constexpr const char* prepare_server = R"sh(
set -e
cd /var/lib/ldap
mkdir data
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 365 -subj /CN=lab \
  -addext "subjectAltName=$1" -keyout key.pem -out certificate.pem
cp certificate.pem "$0/ldap.pem"
sed "s/^userPassword:$/& $(cat "$0/password")/" entries.ldif | slapadd -s -f slapd.conf
)sh";

/// $0 is the lab's secrets.
constexpr const char* prepare_client = R"sh(
set -e
mkdir -p /var/log/sssd /var/lib/sss/db /var/lib/sss/mc /var/lib/sss/pubconf /var/lib/sss/pipes/private
sed -i "s/^ldap_default_authtok =$/& $(cat "$0/password")/" /etc/sssd/conf.d/lab.conf
)sh";

/// SSSD looks for its parts at fixed paths, so one host sees the packages unpacked in $0 there.
constexpr const char* show_unpacked = R"sh(
set -e
libraries=$(cd "$0" && echo lib/*-linux-gnu*)
mount -t overlay sssd -o "lowerdir=$0/usr/libexec:/usr/libexec" /usr/libexec
mount -t overlay sssd -o "lowerdir=$0/$libraries:$0/usr/$libraries:/usr/$libraries" "/usr/$libraries"
)sh";

constexpr const char* searcher = "lab-search";

/// Where `clusterwright-deps` unpacks SSSD, since installing it would change how this machine logs
/// in.
std::string unpacked() { return fmt::format("{}/sss", tools_directory); }

bool has_sssd_under(const std::string& top) {
  const auto has_library = [&](const char* name) {
    return std::ranges::any_of(
        std::array{"/lib/*-linux-gnu*", "/usr/lib/*-linux-gnu*", "/usr/lib64"},
        [&](const char* folder) {
          return !os::find_files(fmt::format("{}{}/{}", top, folder, name)).empty();
        });
  };
  return os::exists(top + "/usr/sbin/sssd") &&
         std::ranges::all_of(
             std::array{"libnss_sss.so.2", "security/pam_sss.so", "sssd/libsss_ldap.so"},
             has_library);
}

std::string entries(const UserDirectory& directory) {
  const auto& base = directory.base;
  const auto top = text::split(base.substr(0, base.find(',')), '=');
  auto ldif = fmt::format("dn: {}\nobjectClass: organization\n{}: {}\n\n", base,
                          text::trim(top.front()), text::trim(top.back()));
  int id = 1'900'000'000;
  for (const auto* user : {directory_user, directory_guest, searcher}) {
    ldif += fmt::format(
        "dn: uid={0},{1}\nobjectClass: account\nobjectClass: posixAccount\nuid: {0}\ncn: {0}\n"
        "uidNumber: {2}\ngidNumber: {3}\nhomeDirectory: /\nuserPassword:\n\n",
        user, base, ++id, primary_group);
  }
  for (const auto& group : directory.groups) {
    ldif += fmt::format(
        "dn: cn={0},{1}\nobjectClass: posixGroup\ncn: {0}\ngidNumber: {2}\nmemberUid: {3}\n\n",
        group, base, ++id, directory_user);
  }
  return ldif;
}

/// What the lab lays over the rendered domain, as lines of sssd.conf.
std::vector<std::string> overrides(const UserDirectory& directory) {
  std::vector<std::string> lines{fmt::format("ldap_tls_cacert = {}/ldap.pem", secrets_directory)};
  if (directory.schema != "rfc2307")
    lines.insert(lines.end(), {"ldap_schema = rfc2307", "ldap_id_mapping = false"});
  if (!directory.kerberos_realm.empty()) lines.emplace_back("auth_provider = ldap");
  if (!directory.bind_dn.empty()) {
    lines.push_back(fmt::format("ldap_default_bind_dn = uid={},{}", searcher, directory.base));
    lines.emplace_back("ldap_default_authtok =");
  }
  return lines;
}

/// The cluster's own host if it serves the directory, and otherwise one that the lab adds.
Host& host_of(Draft& draft, const DirectoryServer& server) {
  const auto own = own_host(draft.cluster(), server.host);
  if (!own.empty()) return draft.host(own);
  const auto stated = parse_address(server.host);
  const auto address = stated.value_or(spare_address(draft.described));
  if (!stated)
    draft.plan.files["etc/hosts"].content +=
        fmt::format("{} {}\n", to_string(address), server.host);
  return draft.plan.hosts.emplace_back(
      Host{.name = "lab-directory", .address = address, .runs_slurm = false});
}

void start_server(Draft& draft, const UserDirectory& directory) {
  const auto& server = directory.servers.front();
  auto& host = host_of(draft, server);
  const auto* schemas =
      os::exists("/etc/ldap/schema") ? "/etc/ldap/schema" : "/etc/openldap/schema";
  host.files["var/lib/ldap/slapd.conf"] = {
      fmt::format(slapd_conf, schemas, directory.base, directory.bind_dn.empty() ? "*" : "users")};
  host.files["var/lib/ldap/entries.ldif"] = {entries(directory)};
  const auto name = (parse_address(server.host) ? "IP:" : "DNS:") + server.host;
  const auto everywhere = DirectoryServer{"0.0.0.0", server.port, server.starts_tls}.uri();
  draft.plan.services.push_back({host.name, {"sh", "-c", prepare_server, secrets_directory, name}});
  draft.plan.services.push_back(
      {host.name,
       {"slapd", "-d", "stats", "-f", "/var/lib/ldap/slapd.conf", "-h", everywhere},
       server.port});
}

void start_client(Draft& draft, const UserDirectory& directory, const std::string& top) {
  auto& plan = draft.plan;
  // SSSD takes no link for its file.
  draft.own_file(plan.login, generate::sssd_conf_path);
  const auto lines = overrides(directory);
  draft.own_file(plan.login, "/etc/sssd/conf.d/lab.conf") = {
      fmt::format("[domain/{}]\n{}\n", directory.name, text::join(lines, "\n")), 0600};
  auto& sources = draft.own_file(plan.login, "/etc/nsswitch.conf").content;
  for (const auto* line : {"passwd: files", "group: files"})
    sources = text::replace_all(sources, line, fmt::format("{} sss", line));
  if (!top.empty()) plan.services.push_back({plan.login, {"sh", "-c", show_unpacked, top}});
  plan.services.push_back({plan.login, {"sh", "-c", prepare_client, secrets_directory}});
  plan.services.push_back({.host = plan.login,
                           .words = {top + "/usr/sbin/sssd", "--interactive", "--logger=stderr"},
                           .file = "/run/sssd.pid"});
  plan.differences.push_back(
      {fmt::format("OpenLDAP stands in for the directory, and only {} runs SSSD", plan.login),
       lines});
}

}  // namespace

bool serve_directory(Draft& draft) {
  const auto& directory = draft.cluster().access->directory;
  if (!directory || !draft.has("directory", needs)) return false;
  const auto top = has_sssd_under("") ? "" : unpacked();
  if (!has_sssd_under(top)) {
    draft.plan.left_out["directory"] =
        "this machine lacks SSSD (packages sssd-ldap, libnss-sss and libpam-sss, which "
        "'clusterwright-deps directory' unpacks)";
    return false;
  }
  start_server(draft, *directory);
  start_client(draft, *directory, top);
  return true;
}

}  // namespace cw::lab
