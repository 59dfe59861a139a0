#include <fmt/core.h>

#include "spec/fields.h"
#include "spec/values.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::spec {
namespace {

Parsed<OperatingSystem> parse_os(const std::string& text) {
  static const std::vector<std::pair<std::string, OsFamily>> known{
      {"debian", OsFamily::debian},  {"ubuntu", OsFamily::debian},  {"rocky", OsFamily::red_hat},
      {"alma", OsFamily::red_hat},   {"rhel", OsFamily::red_hat},   {"red hat", OsFamily::red_hat},
      {"centos", OsFamily::red_hat}, {"oracle", OsFamily::red_hat}, {"sles", OsFamily::suse},
      {"opensuse", OsFamily::suse},  {"suse", OsFamily::suse}};
  for (const auto& [prefix, family] : known) {
    if (text::lower(text).starts_with(prefix) && text::made_of(text, " .-")) {
      return OperatingSystem{text, family};
    }
  }
  return mistake("bad-value", text::quote(text) + " is not a system whose layout is known",
                 "name a release of Debian, Ubuntu, Rocky, Alma, RHEL, CentOS, Oracle or SUSE");
}

/// The cluster's name goes into the names of database tables.
Parsed<std::string> parse_cluster_name(const std::string& text) {
  if (!text.empty() && text.size() <= limits::name_length && text::made_of(text, "_-.") &&
      text::is_alphanumeric(text.front())) {
    return text::lower(text);
  }
  return mistake(
      "bad-name", text::quote(text) + " cannot be a cluster's name",
      fmt::format("use up to {} letters, digits, '_', '-' and '.'; prose goes in 'description'",
                  limits::name_length));
}

/// "6817", or "6817-6820".
void read_controller_ports(const yaml::Node& node, SlurmPorts& ports, Reader& reader) {
  static const auto port = integer(1, 65535);
  const auto ends = text::words(node.text, "-");
  if (node.kind != yaml::Node::Kind::scalar || ends.size() != 2) {
    port.read(node, ports.controller, reader);
  } else if (port.read({node.kind, node.span, ends[0]}, ports.controller, reader)) {
    integer(ports.controller, 65535)
        .read({node.kind, node.span, ends[1]}, ports.last_controller, reader);
  }
}

Codec<SlurmSetup> slurm_fields() {
  const auto port = integer(1, 65535);
  const auto ports =
      Record<SlurmPorts>("ports")
          .custom("controller", share({.title = "port or range"}),
                  "slurmctld's: one, or a range such as `6817-6820`.", read_controller_ports)
          .by_default("6817")
          .field("node", &SlurmPorts::node, port, "slurmd's.")
          .by_default("6818")
          .field("accounting", &SlurmPorts::accounting, port, "slurmdbd's.")
          .by_default("6819")
          .codec();
  using S = SlurmSetup;
  return Record<S>("slurm")
      .field("version", &S::version,
             scalar<SlurmVersion>({.title = "release"}, parse_slurm_version),
             "The release that the files are for, from 22.05 to 26.05.")
      .by_default("24.11")
      .field("defaults", &S::defaults,
             choice<Defaults>(
                 {{"clusterwright", Defaults::clusterwright}, {"slurm", Defaults::slurm}}),
             "With `slurm`, only what the file states is written, and the rest is Slurm's own "
             "default. `import` sets it.")
      .by_default("clusterwright")
      .field("ports", &S::ports, ports, "The daemons' TCP ports.")
      .field("shared_state", &S::shared_state, absolute_path(),
             "A directory that both controllers mount, for the state of the queue.")
      .field("site_files", &S::site_files, names(absolute_path()),
             "Files that passed-through settings need and that the site installs itself, such as a "
             "JWT key.")
      .field("settings", &S::settings, settings(), "Passed through to slurm.conf.")
      .field("cgroup_settings", &S::cgroup_settings, settings(), "Passed through to cgroup.conf.")
      .field("database_settings", &S::database_settings, settings(),
             "Passed through to slurmdbd.conf.")
      .field("lines", &S::lines, list_of(settings()),
             "Whole lines for slurm.conf: `DownNodes`, or a key such as `Prolog` that stands more "
             "than once.")
      .field("gres", &S::gres, list_of(settings()),
             "Lines for gres.conf that belong to no node class.")
      .field("topology", &S::topology, list_of(settings()), "The lines of topology.conf.")
      .codec();
}

Record<Claims> claims_fields(std::string title) {
  const auto count = integer(0, 2'000'000'000);
  Record<Claims> record(std::move(title));
  record.field("nodes", &Claims::nodes, count, "Compute nodes.")
      .field("cores", &Claims::cores, count, "Physical cores, in all.")
      .field("cpus", &Claims::cpus, count, "Slurm's CPUs, in all.")
      .field("gpus", &Claims::gpus, count, "GPUs, in all.")
      .field("memory", &Claims::memory, bytes(),
             "In all. It must be within 2% of `memory` or of `installed_memory`.");
  return record;
}

Codec<Published> published_fields() {
  constexpr auto largest = "The most memory that a job is said to be able to ask of one node.";
  const auto nodes =
      claims_fields("published node class")
          .field("largest_memory_request", &Claims::largest_memory_request, bytes(), largest)
          .field("cpu_generation", &Claims::cpu_generation, prose(), "Such as `Milan` or `Zen 3`.")
          .field("gpu_memory", &Claims::gpu_memory, bytes(), "Of one GPU.")
          .codec();
  const auto partition =
      claims_fields("published partition")
          .field("largest_memory_request", &Claims::largest_memory_request, bytes(), largest)
          .field("max_time", &Claims::max_time, duration(), "The longest job.")
          .codec();
  return Record<Published>("published")
      .field("totals", &Published::totals, claims_fields("published totals").codec(),
             "Of the whole cluster.")
      .field("nodes", &Published::nodes, named(name(), nodes, limits::entries), "By node class.")
      .field("partitions", &Published::partitions,
             named(partition_name(), partition, limits::partitions), "By partition.")
      .codec();
}

/// Some of the queue's policy can be passed through in a form that our keys would not give back.
/// The model then takes it from there, so that the rules see what Slurm will.
void take_passed_policy(const Settings& passed, Scheduling& policy) {
  const auto number = [&](const char* option) {
    const auto value =
        text::whole_number(argument_of(passed, "SchedulerParameters", option).value_or(""));
    return value < 1'000'000'000 ? value : std::nullopt;
  };
  auto& backfill = policy.backfill;
  if (const auto minutes = number("bf_window")) backfill.window = Duration::from_minutes(*minutes);
  if (const auto seconds = number("bf_resolution")) backfill.resolution = Duration{*seconds};
  if (const auto seconds = number("bf_interval")) backfill.interval = Duration{*seconds};
  if (const auto jobs = number("bf_max_job_test")) backfill.depth = static_cast<int>(*jobs);
  if (has_option(passed, "EnforcePartLimits", "ANY")) policy.over_limit = OverLimit::reject;
}

/// Makes each account's PI and members users of it.
void enrol_members(Cluster& cluster) {
  std::unordered_map<std::string, std::size_t> places;
  for (const auto& user : cluster.users) places.emplace(user.name, places.size());
  const auto enrol = [&](const std::string& name, const Account& account) {
    const auto [place, is_new] = places.emplace(name, cluster.users.size());
    if (is_new) cluster.users.emplace_back().name = name;
    auto& accounts = cluster.users[place->second].accounts;
    if (!contains(accounts, account.name)) accounts.push_back(account.name);
  };
  // A PI's own account comes before those in which they are a member.
  for (const auto& account : cluster.accounts) {
    if (!account.pi.empty()) enrol(account.pi, account);
  }
  for (const auto& account : cluster.accounts) {
    for (const auto& member : account.members) enrol(member, account);
  }
}

void finish_cluster(const yaml::Node& /*node*/, Cluster& cluster, Reader& /*reader*/) {
  enrol_members(cluster);
  for (auto& user : cluster.users) {
    for (auto& association : user.associations) association.name = user.name;
  }
  if (cluster.slurm.is_adopted()) {
    take_passed_policy(cluster.slurm.settings, cluster.scheduling);
  } else if (cluster.partitions.size() == 1) {
    cluster.partitions.front().is_default = true;
  }
}

}  // namespace

Parsed<SlurmVersion> parse_slurm_version(std::string_view text) {
  const auto version = release_of(text);
  if (version && std::ranges::count(slurm_releases, *version) > 0) return *version;
  std::vector<std::string> known;
  known.reserve(slurm_releases.size());
  for (const auto release : slurm_releases) known.push_back(to_string(release));
  return mistake("bad-value", text::quote(text) + " is not a supported Slurm release",
                 "use " + text::series(known, "or"));
}

Codec<Cluster> cluster_fields() {
  using C = Cluster;
  const auto scheduling = scheduling_fields();
  return Record<C>("cluster")
      .field("format", &C::format, integer(current_format, current_format),
             "The version of this file's format: `1`.")
      .required()
      .field("name", &C::name, scalar<std::string>({.title = "name"}, parse_cluster_name),
             "The cluster's name in Slurm.")
      .required()
      .field("description", &C::description, prose(), "What the cluster is for.")
      .field("domain", &C::domain, dns_name(), "Gives each host its full name in the hosts file.")
      .field(
          "os", &C::os, scalar<OperatingSystem>({.title = "text"}, parse_os),
          "The machines' system, such as `Rocky 9.4`. Paths are Debian's unless it says otherwise.")
      .field("slurm", &C::slurm, slurm_fields(), "Slurm's release, ports and pass-through.")
      .then([set = scheduling.set_defaults](const yaml::Node& /*node*/, C& out, Reader& reader) {
        set(out.scheduling, reader);  // They depend on `slurm.defaults`.
      })
      .field("catalogue", &C::catalogue, catalogue_fields(),
             "Parts to add to the built-in catalogue, or to replace in it.")
      .field("networks", &C::networks, named(name(), network_fields(), limits::networks),
             "Every host is on every network, unless its `links` say otherwise.")
      .field("roles", &C::roles, roles_fields(),
             "The hosts that serve the cluster. One host may have several roles.")
      .field("nodes", &C::nodes, named(name(), node_class_fields(), limits::entries),
             "The compute nodes, in classes of like machines.")
      .required()
      .field("node_sets", &C::node_sets, named(name(), node_set_fields(), limits::partitions),
             "Names for some nodes, which partitions can use and Slurm keeps as `NodeSet`.")
      .field("qos", &C::qos, named(database_name(), qos_fields(), limits::qos),
             "Qualities of service. `normal` exists whether or not it is described.")
      .field("accounts", &C::accounts, named(database_name(), account_fields(), limits::entries),
             "What jobs are charged to.")
      .field("users", &C::users, named(login_name(), user_fields(), limits::entries),
             "Slurm's users.")
      .field("groups", &C::groups, named(login_name(), group_fields(), limits::entries),
             "Unix groups.")
      .field("partitions", &C::partitions,
             named(partition_name(), partition_fields(), limits::partitions),
             "The queues that jobs are submitted to.")
      .required()
      .field("scheduling", &C::scheduling, scheduling,
             "The queue's policy. Its memory keys serve partitions that have none of their own.")
      .field("workload", &C::workload, workload_fields(),
             "The jobs that the site expects, and what it wants of its queue.")
      .field("software", &C::software, software_fields(), "Modules, builds and containers.")
      .field("mpi", &C::mpi, mpi_fields(),
             "Where MPI's settings are not those that follow from the networks and GPUs.")
      .field("storage", &C::storage, storage_fields(),
             "Shared file systems, caches, and each job's scratch.")
      .field("access", &C::access, access_fields(), "Who may log in, from where, and how.")
      .field("charging", &C::charging, charging_fields(),
             "The currency, period and rates that `usage` works with.")
      .field("acceptance", &C::acceptance, acceptance_fields(),
             "What the delivered cluster must pass, and where the tests' programs are.")
      .field("deploy", &C::deploy, deployment_fields(),
             "How the machines are reached, and where their packages come from.")
      .field("published", &C::published, published_fields(),
             "What the site's pages say. `check` holds it against the design.")
      .field("guide", &C::guide, guide_fields(), "What the user guide cannot derive.")
      .finally(finish_cluster)
      .codec();
}

}  // namespace cw::spec
