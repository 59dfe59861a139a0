#include <algorithm>

#include "model/access.h"
#include "spec/fields.h"
#include "spec/values.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::spec {
namespace {

/// Several in one scalar may have commas or spaces between them.
template <class T, class Parse>
Codec<std::vector<T>> several(const char* title, Parse parse) {
  const auto item = scalar<T>({.title = title}, parse);
  return {list_of(item).shape, [=](const yaml::Node& node, std::vector<T>& out, Reader& reader) {
            for (const auto* element : elements(node)) {
              for (auto& word :
                   text::words(reader.scalar(*element, *item.shape).value_or(""), ", \t\n")) {
                const yaml::Node part{yaml::Node::Kind::scalar, element->span, std::move(word)};
                if (T value{}; item.read(part, value, reader)) out.push_back(std::move(value));
              }
            }
            // Taken for an absent key, an emptied list of networks would open the door to all.
            if (out.empty() && !reader.has_faults_here())
              reader.report(node,
                            {"bad-value", "the list is empty", "add to it, or leave the key out"});
            return true;
          }};
}

Parsed<std::string> parse_source(const std::string& text) {
  const bool is_address = text.find_first_not_of("0123456789.-") == std::string::npos;
  if (is_name(text) && !is_address) return text;
  return parse_address_range(text).map([&](const AddressRange& /*range*/) { return text; });
}

Codec<Sources> sources() { return several<std::string>("network or range", parse_source); }

Parsed<PortRange> parse_port_range(const std::string& text) {
  if (const auto ports = parse_ports(text)) return *ports;
  return mistake("bad-value", text::quote(text) + " is not a port or a range of them",
                 "write it as in 9100 or 9100-9110, from 1 to 65535");
}

Parsed<DirectoryServer> parse_server(const std::string& text) {
  const auto uri = text::lower(text);
  const auto parts = text::words(uri, ":/");
  const bool starts_tls = uri.starts_with("ldap://");
  const auto port = parse_ports(parts.size() == 3 ? parts[2] : (starts_tls ? "389" : "636"));
  if (uri.find('@') != std::string::npos)
    return mistake("secret-in-file", "the server's address holds credentials",
                   "name the account in 'bind_dn', and keep its password out of this file");
  if ((!starts_tls && !uri.starts_with("ldaps://")) || parts.size() < 2 || parts.size() > 3 ||
      !text::made_of(parts[1], "-.") || !port || port->first != port->last) {
    return mistake("bad-value", text::quote(text) + " is not an LDAP server's address",
                   "write it as in ldaps://ldap.example.edu or ldap://ldap.example.edu:389");
  }
  return DirectoryServer{parts[1], port->first, starts_tls};
}

/// SSSD reads a `?` in a search base as the start of a scope.
Parsed<std::string> parse_base(const std::string& text) {
  const auto is_pair = [](const std::string& part) {
    const auto sides = text::words(part, "=");
    return sides.size() == 2 && text::made_of(text::trim(sides.front()), "-");
  };
  if (std::ranges::all_of(text::split(text, ','), is_pair) &&
      text.find_first_of("\"\\?;+<>") == std::string::npos &&
      std::ranges::none_of(text, text::is_control))
    return text;
  return mistake("bad-value", text::quote(text) + " is not a plain distinguished name",
                 "write it as in dc=example,dc=edu");
}

/// A record that its key turns on, and for which `true` or `false` may stand.
template <class T>
Codec<T> switched(Record<T>& record) {
  return record.shorthand(&T::enabled, flag())
      .finally([](const yaml::Node& node, T& out, Reader& /*reader*/) {
        if (node.kind != yaml::Node::Kind::scalar) out.enabled = true;
      })
      .codec();
}

Codec<OutsideNetwork> outside_network_fields() {
  using N = OutsideNetwork;
  const auto ranges = several<AddressRange>(
      "address range", [](const std::string& text) { return parse_address_range(text); });
  return Record<N>("outside network")
      .field("ranges", &N::ranges, ranges, "IPv4 or IPv6: `192.0.2.0/24`, or single addresses.")
      .required()
      .field("description", &N::description, prose(),
             "What the guide calls it. The guide shows no address.")
      .shorthand(&N::ranges, ranges)
      .codec();
}

Codec<Administrators> administrators_fields() {
  using A = Administrators;
  const auto users = names(login_name());
  return Record<A>("administrators")
      .field("users", &A::users, users,
             "They need no entry under `users`. Root can log in only if it is among them, and only "
             "with a key.")
      .field("group", &A::group, login_name(), "A Unix group whose members are administrators too.")
      .field("from", &A::from, sources(),
             "The only networks that they connect from, beside the cluster's own. If left out: "
             "`allow_from`.")
      .field("keys", &A::keys, flag(),
             "Whether they may use SSH keys. If left out, they do as users do.")
      .shorthand(&A::users, users)
      .codec();
}

Codec<Project> project_fields() {
  using P = Project;
  return Record<P>("project")
      .field("members", &P::members, names(login_name()), "Users who work on it.")
      .field("group", &P::group, login_name(), "A Unix group whose members do too.")
      .field("control_plan", &P::control_plan, prose(),
             "The plan's number, or where it is filed. Without one, the project lets nobody in.")
      .field("expires", &P::expires, date(),
             "The plan's last day, by the clock of the host that is logged in to.")
      .codec();
}

Codec<UserDirectory> directory_fields() {
  using D = UserDirectory;
  return Record<D>("directory")
      .field("name", &D::name, name(), "What users call it, and SSSD's name for the domain.")
      .by_default("directory")
      .field("servers", &D::servers, several<DirectoryServer>("LDAP address", parse_server),
             "`ldaps://HOST`, or `ldap://HOST` for StartTLS, in the order in which to try them.")
      .required()
      .field("base", &D::base, scalar<std::string>({.title = "distinguished name"}, parse_base),
             "Where users and groups are searched for.")
      .required()
      .field("schema", &D::schema, one_of({"rfc2307", "rfc2307bis", "ad"}),
             "With `ad`, for Active Directory, Unix ids are derived from its own.")
      .by_default("rfc2307")
      .field("bind_dn", &D::bind_dn, prose(),
             "The account that searches, if anonymous searches are refused. Its password goes in "
             "`/etc/sssd/conf.d`.")
      .field("ca_file", &D::ca_file, absolute_path(),
             "The authority behind the servers' certificates, if the system does not trust it.")
      .field("kerberos_realm", &D::kerberos_realm, dns_name(),
             "The realm that checks passwords, in place of LDAP. Its servers are found in DNS.")
      .field("groups", &D::groups, names(login_name()),
             "Only its users in these groups may log in. If left out, all may.")
      .codec();
}

Codec<LoginLimits> login_limits_fields() {
  using L = LoginLimits;
  return Record<L>("login limits")
      .field("cpus", &L::cpus, integer(1, 10'000), "The time of this many CPUs.")
      .field("memory", &L::memory, bytes(),
             "Past it, the kernel kills one of the user's processes.")
      .field("processes", &L::processes, integer(16, 4'000'000), "Threads count too.")
      .codec();
}

Codec<Firewall> firewall_fields() {
  using S = SiteService;
  const auto ports = several<PortRange>("port or range", parse_port_range);
  const auto service =
      Record<S>("service")
          .field("ports", &S::ports, ports, "As in `9100` or `9100-9110`.")
          .required()
          .field("protocol", &S::protocol,
                 choice<Protocol>(
                     {{"tcp", Protocol::tcp}, {"udp", Protocol::udp}, {"both", Protocol::both}}),
                 "What it speaks.")
          .by_default("tcp")
          .field("hosts", &S::on, names(),
                 "Where it runs: roles, node classes or `compute`. If left out: on every host.")
          .field("from", &S::from, sources(),
                 "Who may reach it. If left out: the cluster's own networks.")
          .shorthand(&S::ports, ports)
          .codec();
  Record<Firewall> record("firewall");
  record.field(
      "open", &Firewall::open, named(name(), service, limits::settings),
      "The site's own services. All that this file configures is opened without being listed.");
  return switched(record);
}

Codec<OnDemand> ondemand_fields() {
  Record<OnDemand> record("Open OnDemand");
  record.field("slurm_bin", &OnDemand::slurm_bin, absolute_path(), "Where the portal has `sbatch`.")
      .by_default("/usr/bin");
  return switched(record);
}

}  // namespace

Codec<Section<AccessPolicy>> access_fields() {
  using A = AccessPolicy;
  return section(
      Record<A>("access policy")
          .field("networks", &A::networks,
                 named(name(), outside_network_fields(), limits::outside_networks),
                 "Names for ranges of addresses outside the cluster.")
          .field("allow_from", &A::allow_from, sources(),
                 "The only networks from which users log in, beside the cluster's own. If left "
                 "out: any.")
          .field("deny_from", &A::deny_from, sources(),
                 "Networks from which nobody gets in, even where they lie inside an allowed one.")
          .field("keys", &A::keys, flag(),
                 "Whether users may log in with SSH keys. They may, unless this says otherwise.")
          .field("passwords", &A::passwords, flag(),
                 "The same for anyone's password. With neither key and no directory, sshd's own "
                 "choice of methods stands.")
          .field("banner", &A::banner, lines("text"), "Plain text that SSH shows before a log-in.")
          .field("audit", &A::audit, flag(),
                 "Whether auditd records changes to accounts and policy, commands run as root, and "
                 "refused files.")
          .field("administrators", &A::administrators, administrators_fields(),
                 "They need no project and no job. Once they are named, hosts that have no work "
                 "for users admit nobody else.")
          .field("projects", &A::projects, named(name(), project_fields(), limits::entries),
                 "With this key, only members of a project whose control plan is on record and "
                 "unexpired log in.")
          .then(
              [](const yaml::Node& /*node*/, A& out, Reader& /*reader*/) { out.by_project = true; })
          .field("directory", &A::directory, directory_fields(),
                 "An LDAP directory whose users log in, through SSSD.")
          .field("login_limits", &A::login_limits, login_limits_fields(),
                 "What one user may take of a login host.")
          .field("nodes_need_job", &A::nodes_need_job, flag(),
                 "Whether a compute node admits only users who have a job on it.")
          .field("firewall", &A::firewall, firewall_fields(),
                 "Whether every host refuses what it has no use for, with nftables.")
          .field("ondemand", &A::ondemand, ondemand_fields(),
                 "Whether `roles.portal` gets Open OnDemand's definition of the cluster.")
          .codec());
}

}  // namespace cw::spec
