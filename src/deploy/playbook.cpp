#include "deploy/playbook.h"

#include "generate/banner.h"
#include "generate/render.h"
#include "hostlist/hostlist.h"
#include "model/access.h"
#include "model/addressing.h"
#include "slurm/syntax.h"
#include "text/text.h"

namespace cw::deploy {
namespace {

const os::FileTree& fixed_files() {
  static const os::FileTree files{
#include "ansible.inc"
  };
  return files;
}

/// "role_login", or "class_gpu" for a word that is no role's.
std::string group_of(const Inventory& inventory, std::string word) {
  const bool is_class = inventory.class_named(word) != nullptr;
  std::ranges::replace_if(word, [](char c) { return !text::is_alphanumeric(c); }, '_');
  return (is_class ? "class_" : "role_") + word;
}

/// A line for each run, as in "n[01:04]".
std::string host_lines(const Names& hosts) {
  std::string lines;
  for (const auto& item : hostlist::items(hostlist::fold(hosts))) {
    const auto open = item.find('[');
    if (open == std::string::npos) {
      lines += item + '\n';
      continue;
    }
    for (const auto& run : text::words(item.substr(open), "[,]")) {
      const auto ends = text::split(run, '-');
      lines += item.substr(0, open) +
               (ends.size() == 1 ? run : fmt::format("[{}:{}]", ends[0], ends[1])) + '\n';
    }
  }
  return lines;
}

/// The cluster file's reader lets no quote, backslash or brace into these values.
std::string yaml_text(std::string_view text) { return fmt::format("\"{}\"", text); }

std::string yaml_list(const Names& items) {
  std::string lines;
  for (const auto& item : items) lines += fmt::format("    - {}\n", yaml_text(item));
  return lines;
}

/// `body` is the lines under the key.
std::string yaml_mapping(std::string_view key, const std::string& body) {
  return fmt::format("{}:{}\n{}", key, body.empty() ? " {}" : "", body);
}

std::string packages_by_group(const Blueprint& blueprint) {
  const auto& cluster = blueprint.cluster;
  std::map<std::string, Names> groups;
  for (const auto& machine : blueprint.machines) {
    for (const auto* supply : machine.needs) {
      if (machine.has(supply->part)) groups.try_emplace("needs_" + supply->need, supply->packages);
    }
  }
  for (const auto& list : deployment_of(cluster).extra_packages)
    std::ranges::copy(list.packages,
                      std::back_inserter(groups[group_of(blueprint.inventory, list.name)]));
  std::string body;
  for (const auto& [group, packages] : groups) {
    if (!packages.empty()) body += fmt::format("  {}:\n{}", group, yaml_list(packages));
  }
  return yaml_mapping("cluster_packages", body);
}

std::string units_by_part(const Blueprint& blueprint) {
  std::map<Subsystem, std::string> parts;
  for (const auto& supply : blueprint.supplies) {
    if (!supply.unit.empty())
      parts[supply.part] += fmt::format("    needs_{}: {}\n", supply.need, supply.unit);
  }
  std::string body;
  for (const auto& [part, lines] : parts) body += fmt::format("  {}:\n{}", name_of(part), lines);
  return yaml_mapping("cluster_units", body);
}

std::string sources(const Cluster& cluster) {
  const auto& deployment = deployment_of(cluster);
  std::string keyrings;
  for (const auto& repository : deployment.repositories) {
    if (repository.is_signed && cluster.os.family == OsFamily::debian)
      keyrings += fmt::format("  {}: {}\n", repository.keyring(), yaml_text(repository.key));
  }
  std::string builds;
  for (const auto& [architecture, program, plugin] : deployment.builds) {
    std::string paths;
    if (!program.empty()) paths += fmt::format("    program: {}\n", yaml_text(program));
    if (!plugin.empty()) paths += fmt::format("    plugin: {}\n", yaml_text(plugin));
    builds += yaml_mapping("  " + architecture, paths);
  }
  return yaml_mapping("cluster_keyrings", keyrings) + yaml_mapping("cluster_builds", builds);
}

std::string state_directory(const Blueprint& blueprint) {
  std::string directory = "/var/spool";
  for (const auto& line : slurm::read_lines(blueprint.common_text(slurm_conf_path)))
    directory = value_of(line, "StateSaveLocation").value_or(directory);
  return directory;
}

/// For what is passed through, which may hold anything: Ansible takes it for no template.
std::string yaml_unsafe(std::string_view text) {
  return fmt::format("!unsafe '{}'", text::replace_all(text, "'", "''"));
}

std::string values_file(const Blueprint& blueprint) {
  const auto& cluster = blueprint.cluster;
  const auto& deployment = deployment_of(cluster);
  const bool binds =
      cluster.access && cluster.access->directory && !cluster.access->directory->bind_dn.empty();
  auto text = "---\n" + generate::banner(cluster, "its values for the playbook.") + '\n';
  for (const auto& [key, value] :
       Settings{{"ansible_user", yaml_text(deployment.user)},
                {"cluster_name", yaml_text(cluster.name)},
                {"cluster_family", cluster.os.family == OsFamily::debian ? "debian" : "red_hat"},
                {"cluster_controller", yaml_text(controller_host(cluster))},
                {"cluster_undo_after", std::to_string(deployment.undo_after.seconds)},
                {"cluster_slurm_release", yaml_text(to_string(cluster.slurm.version))},
                {"cluster_slurm_user", yaml_unsafe(slurm_user(cluster))},
                {"cluster_slurm_state", yaml_unsafe(state_directory(blueprint))},
                {"cluster_slurmdbd_port", std::to_string(cluster.slurm.ports.accounting)},
                {"cluster_plugin_path", plugin_path(cluster.os.family)},
                {"cluster_directory_with_password",
                 yaml_text(binds ? cluster.access->directory->name : "")}}) {
    text += fmt::format("{}: {}\n", key, value);
  }
  return text + sources(cluster) + "\n# By the inventory's groups.\n" +
         packages_by_group(blueprint) + units_by_part(blueprint);
}

std::string file_table(const Blueprint& blueprint) {
  std::string table = "# LAYER\tPATH\tPART\tMODE\tOWNER\n";
  for (const auto& [place, file] : blueprint.files) {
    const auto start = place.find('/', place.starts_with("common/") ? 0 : place.find('/') + 1);
    const auto path = place.substr(start);
    table += fmt::format(
        "{}\t{}\t{}\t{:o}\t{}\n", place.substr(0, start), path, name_of(part_of(path)), file.mode,
        place == generate::path::slurmdbd_conf ? slurm_user(blueprint.cluster) : "root");
  }
  return table;
}

std::string layer_table(const Blueprint& blueprint) {
  std::string table = "# HOST\tLAYERS, of which a later one's file replaces an earlier one's\n";
  for (const auto& machine : blueprint.machines)
    table += fmt::format("{}\t{}\n", machine.name, text::join(machine.layers, " "));
  return table;
}

std::string inventory_file(const Blueprint& blueprint, const Due* due) {
  const auto& cluster = blueprint.cluster;
  Names all;
  std::map<std::string, Names> groups;
  for (const auto* part : subsystem_names) groups[fmt::format("part_{}", part)];
  for (const auto& machine : blueprint.machines) {
    all.push_back(machine.name);
    for (const auto part : machine.parts) {
      if (due == nullptr || (due->contains(part) && due->at(part).contains(machine.name)))
        groups[fmt::format("part_{}", name_of(part))].push_back(machine.name);
    }
    for (const auto* supply : machine.needs)
      groups["needs_" + supply->need].push_back(machine.name);
    for (auto& word : HostRoles(blueprint.inventory, machine.name).words())
      groups[group_of(blueprint.inventory, std::move(word))].push_back(machine.name);
  }
  auto text = generate::banner(cluster, "its hosts. A part_ group has those that get that part.") +
              "\n[cluster]\n";
  const auto addresses = addresses_of(cluster);
  if (addresses.empty()) text += host_lines(all);
  for (const auto& host : addresses.empty() ? Names{} : all) {
    const auto address = addresses.find(host);
    text += host + (address == addresses.end() ? "" : " ansible_host=" + address->second) + '\n';
  }
  for (const auto& [group, hosts] : groups)
    text += fmt::format("\n[{}]\n{}", group, host_lines(hosts));
  return text;
}

}  // namespace

std::map<std::string, std::string> addresses_of(const Cluster& cluster) {
  std::map<std::string, std::string> addresses;
  const auto* network = primary_network(cluster);
  if (network == nullptr || !deployment_of(cluster).by_address) return addresses;
  for (const auto& block :
       plan_addresses(cluster, network->name, network->subnet.value_or(Subnet{})).blocks) {
    for (const auto& [host, address] : block.hosts) addresses[host] = to_string(address);
  }
  return addresses;
}

os::FileTree with_playbook(const Blueprint& blueprint, const Due* due) {
  auto tree = blueprint.files;
  if (!can_deploy(blueprint.cluster)) return tree;
  for (const auto& [path, file] : fixed_files()) tree["ansible/" + path] = file;
  tree["ansible/inventory.ini"] = {inventory_file(blueprint, due)};
  tree["ansible/group_vars/cluster.yml"] = {values_file(blueprint)};
  tree["ansible/files.tsv"] = {file_table(blueprint)};
  tree["ansible/layers.tsv"] = {layer_table(blueprint)};
  return tree;
}

os::FileTree render_with_playbook(const Inventory& inventory) {
  return with_playbook(Blueprint(inventory, generate::render(inventory)));
}

}  // namespace cw::deploy
