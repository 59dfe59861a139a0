#include "import/import.h"

#include "import/lift.h"
#include "import/size.h"
#include "spec/limits.h"
#include "spec/spec.h"

namespace cw::import {
namespace {

using slurm::Scope;

bool read_accounts(const Source& source, Database& database, Notes& notes) {
  return read_dump(source, database, notes) || read_tables(source, database, notes) ||
         read_commands(source, database, notes);
}

/// Judged by its start, since slurm.conf can be long.
bool is_sacctmgrs(const Source& source) {
  constexpr std::size_t enough = 32 << 10;
  Database database;
  Notes unheard;
  return read_accounts({source.path, source.text.substr(0, enough)}, database, unheard) &&
         (database.lists_qos || !database.accounts.empty() || !database.users.empty());
}

/// In `--accounts a b`, the second comes among the configuration, and is moved to `accounts`.
Site read_site(const Request& request, std::vector<Source>& accounts, Notes& notes) {
  std::vector<Source> files;
  std::vector<Source> outputs;
  for (const auto& given : request.configuration) {
    auto source = tidied(given, notes);
    if (!source) continue;
    if (is_scontrol_output(source->text)) {
      outputs.push_back(std::move(*source));
    } else {
      const bool moves = !accounts.empty() && is_sacctmgrs(*source);
      (moves ? accounts : files).push_back(std::move(*source));
    }
  }
  if (files.empty() && outputs.empty() && !notes.has_error()) {
    notes.add(
        "unreadable-input", {}, "only sacctmgr's files are given",
        "give slurm.conf too, or the output of 'scontrol show config', 'node' and 'partition'");
  }
  Site site;
  read_conf_files(files, request.disk, site, notes);
  if (!outputs.empty() && fits(site, notes)) read_scontrol_output(outputs, site, notes);
  return site;
}

Database read_database(std::vector<Source> sources, const Site& site, const std::string& cluster,
                       Notes& notes) {
  if (sources.empty() && site.rendered_accounts) sources = {*site.rendered_accounts};
  Database database{.cluster = cluster};
  for (const auto& given : sources) {
    const auto source = tidied(given, notes, limits::associations);
    if (!source || read_accounts(*source, database, notes)) continue;
    notes.add("unreadable-input", {given.path},
              "this is not sacctmgr's commands, a dump, or a table with its head and with bars or "
              "aligned columns",
              "save the output of 'sacctmgr dump CLUSTER' or of 'sacctmgr -P show qos', without "
              "--noheader");
  }
  return database;
}

using ScopedSettings = std::vector<std::pair<Scope, Setting>>;

/// All that passes through, less the names and addresses of hosts, which every release reads.
ScopedSettings passed_through(const Cluster& cluster) {
  ScopedSettings all;
  const auto add = [&](Scope scope, const Settings& settings) {
    for (const auto& setting : settings) {
      if (setting.key != "NodeAddr" && setting.key != "NodeHostname")
        all.emplace_back(scope, setting);
    }
  };
  add(Scope::slurm_conf, cluster.slurm.settings);
  add(Scope::cgroup_conf, cluster.slurm.cgroup_settings);
  add(Scope::slurmdbd_conf, cluster.slurm.database_settings);
  for (const auto& line : cluster.slurm.topology) add(Scope::topology_conf, line);
  for (const auto& partition : cluster.partitions) add(Scope::partition, partition.settings);
  const NodeClass* previous = nullptr;
  for (const auto& nodes : cluster.nodes) {
    add(Scope::node, nodes.settings);
    if (previous != nullptr && previous->gres == nodes.gres) continue;
    for (const auto& record : nodes.gres) add(Scope::gres_conf, record);
    previous = &nodes;
  }
  return all;
}

/// Those that would keep that release from starting.
std::vector<slurm::Support> obstacles(const ScopedSettings& settings, SlurmVersion release) {
  std::vector<slurm::Support> found;
  for (const auto& [scope, setting] : settings)
    std::ranges::copy_if(slurm::objections(scope, setting, release), std::back_inserter(found),
                         &slurm::Support::stops_slurm);
  return found;
}

/// Of the releases that read the most of the site's settings, the nearest to our default; or the
/// oldest, for a site that is older than any.
SlurmVersion likeliest_release(const Cluster& cluster) {
  const auto settings = passed_through(cluster);
  const auto oldest = slurm_releases.front();
  const bool older = std::ranges::count(obstacles(settings, oldest), slurm::Support::State::fatal,
                                        &slurm::Support::state) > 0;
  const auto months = [](SlurmVersion release) { return (release.year * 12) + release.month; };
  std::map<std::pair<std::size_t, int>, SlurmVersion> ranked;
  for (const auto release : slurm_releases) {
    const auto distance =
        std::abs(months(release) - months(older ? oldest : cluster.slurm.version));
    ranked[{obstacles(settings, release).size(), distance}] = release;
  }
  return ranked.begin()->second;
}

SlurmVersion choose_release(const Request& request, const Site& site, const Cluster& cluster,
                            Notes& notes) {
  if (request.version) return *request.version;
  const auto release =
      site.version ? std::clamp(*site.version, slurm_releases.front(), slurm_releases.back())
                   : likeliest_release(cluster);
  if (release == site.version) return release;
  notes.add(
      "import-assumption", {},
      site.version
          ? fmt::format("the site runs Slurm {}, and the nearest release that is supported is {}",
                        to_string(*site.version), to_string(release))
          : fmt::format("the files do not name their Slurm release, so the file says {}",
                        to_string(release)),
      "give --slurm-version, since some of Slurm's defaults depend on it");
  return release;
}

/// A file that `check` could not even open would be of no use. A value of the site's that a cluster
/// file cannot hold stays in it, where it can be corrected.
std::optional<Cluster> read_back(const std::string& text, Notes& notes) {
  spec::Spec spec(text);
  for (const auto& each : spec.diagnostics.sorted()) {
    if (!spec.cluster || each.code.name() == "over-limit") {
      notes.add("unreadable-input", {}, "the site does not fit in a cluster file: " + each.message,
                each.fix);
      return std::nullopt;
    }
    const auto says_it = [&](const Note& note) { return note.message.starts_with(each.message); };
    if (std::ranges::none_of(notes.all(), says_it))
      notes.add("not-imported", {}, each.message + "; it is copied as it stands", each.fix);
  }
  return std::move(spec.cluster);
}

/// Thousands of classes take as long to read back as to import. Only the limits on text, values
/// and hosts bind them, and those can be counted.
bool can_skip_nodes(const ClusterText& file, const Cluster& cluster) {
  constexpr std::size_t many = 1000;
  const auto& roles = cluster.roles;
  auto hosts = roles.controller.hosts.size() + roles.backup_controller.hosts.size() +
               roles.accounting.hosts.size();
  for (const auto& nodes : cluster.nodes) hosts += nodes.hosts.size();
  return cluster.nodes.size() > many && file.text.size() <= spec::limits::file_bytes &&
         file.values <= spec::limits::values && hosts <= spec::limits::hosts;
}

std::optional<Cluster> read_back_but_nodes(const std::string& text, std::vector<NodeClass> nodes,
                                           Notes& notes) {
  const auto start = text.find("\nnodes:\n");
  auto cluster = read_back(
      text.substr(0, start) + "\nnodes: {}" + text.substr(text.find("\n\n", start)), notes);
  if (cluster) cluster->nodes = std::move(nodes);
  return cluster;
}

}  // namespace

Cluster blank_cluster() {
  return spec::Spec("{format: 1, name: cluster, slurm: {defaults: slurm}}")
      .cluster.value_or(Cluster{});
}

Outcome import_slurm(const Request& request) {
  Outcome outcome;
  auto& notes = outcome.notes;
  auto accounts = request.accounts;
  const auto site = read_site(request, accounts, notes);
  if (!fits(site, notes)) return outcome;

  auto cluster = blank_cluster();
  lift_general(site, cluster, notes);
  lift_nodes(site, cluster, notes);
  lift_partitions(site, cluster, notes);
  const auto database = read_database(std::move(accounts), site, cluster.name, notes);
  if (!fits(database, notes)) return outcome;

  lift_people(database, cluster, notes);
  declare_undescribed(database, cluster, notes);
  lift_intent(cluster);
  lift_database_settings(site, cluster);
  cluster.slurm.version = choose_release(request, site, cluster, notes);
  auto file = cluster_text(cluster);
  outcome.cluster = can_skip_nodes(file, cluster)
                        ? read_back_but_nodes(file.text, std::move(cluster.nodes), notes)
                        : read_back(file.text, notes);
  outcome.text = std::move(file.text);
  return outcome;
}

}  // namespace cw::import
