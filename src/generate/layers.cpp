#include "generate/layers.h"

#include <map>
#include <set>

#include <fmt/core.h>

namespace cw::generate::layer {
namespace {

/// Hosts that get the same files, and those of the files that no layer holds yet.
struct Twins {
  std::vector<std::string> hosts;
  os::FileTree files;
};

std::vector<Twins> twins_of(const Inventory& inventory, const std::vector<std::string>& singular) {
  std::set<std::string> alone;
  for (const auto& placed : host_groups(inventory.cluster())) {
    if (placed.path.front() == "roles") alone.insert(placed.hosts.begin(), placed.hosts.end());
  }
  for (const auto& host : singular) {
    if (inventory.class_of(host) != nullptr) alone.insert(host);
  }
  std::vector<Twins> all;
  all.reserve(alone.size());
  for (const auto& host : alone) all.push_back({{host}});
  for (const auto& nodes : inventory.cluster().nodes) {
    auto plain = nodes.hosts;
    std::erase_if(plain, [&](const std::string& host) { return alone.contains(host); });
    if (!plain.empty()) all.push_back({std::move(plain)});
  }
  return all;
}

void hoist(std::string_view layer, const std::vector<Twins*>& members, os::FileTree& rendered) {
  if (members.empty()) return;
  for (const auto& entry : os::FileTree(members.front()->files)) {
    const auto has_it = [&](const Twins* twins) {
      const auto own = twins->files.find(entry.first);
      return own != twins->files.end() && own->second == entry.second;
    };
    if (!std::ranges::all_of(members, has_it)) continue;
    for (auto* twins : members) twins->files.erase(entry.first);
    rendered[in(layer, entry.first)] = entry.second;
  }
}

}  // namespace

std::string of_class(const NodeClass& nodes) { return "classes/" + nodes.name; }
std::string of_host(std::string_view host) { return fmt::format("hosts/{}", host); }

std::string in(std::string_view layer, std::string_view path) {
  return fmt::format("{}{}", layer, path);
}

std::vector<std::string> stack(const Inventory& inventory, std::string_view host) {
  const auto& cluster = inventory.cluster();
  const auto& roles = cluster.roles;
  std::vector<std::string> layers{std::string(common)};
  if (host == controller_host(cluster) || contains(roles.controller.hosts, host) ||
      contains(roles.backup_controller.hosts, host)) {
    layers.emplace_back(controller);
  }
  if (host == accounting_host(cluster)) layers.emplace_back(accounting);
  if (contains(roles.storage.hosts, host)) layers.emplace_back(storage);
  if (contains(roles.portal.hosts, host)) layers.emplace_back(portal);
  if (contains(roles.login.hosts, host)) layers.emplace_back(login);
  if (const auto* nodes = inventory.class_of(host)) {
    layers.emplace_back(compute);
    layers.push_back(of_class(*nodes));
  }
  layers.push_back(of_host(host));
  return layers;
}

std::map<std::string_view, const os::File*> view(const os::FileTree& rendered,
                                                 const std::vector<std::string>& layers) {
  std::map<std::string_view, const os::File*> files;
  for (const auto& layer : layers) {
    const auto prefix = layer + '/';
    for (auto file = rendered.lower_bound(prefix);
         file != rendered.end() && file->first.starts_with(prefix); ++file) {
      files[std::string_view(file->first).substr(layer.size())] = &file->second;
    }
  }
  return files;
}

os::FileTree flatten(const os::FileTree& rendered, const std::vector<std::string>& layers) {
  os::FileTree files;
  for (const auto& [path, file] : view(rendered, layers)) files.emplace(path.substr(1), *file);
  return files;
}

void place(const Inventory& inventory, const HostFiles& files_of, os::FileTree& rendered,
           const std::vector<std::string>& singular) {
  auto all = twins_of(inventory, singular);
  std::map<std::string, std::vector<Twins*>, std::less<>> members;
  for (auto& twins : all) {
    twins.files = files_of(twins.hosts.front());
    for (const auto& layer : stack(inventory, twins.hosts.front()))
      members[layer].push_back(&twins);
  }
  for (const auto layer : {common, login, compute, portal, storage, controller, accounting})
    hoist(layer, members[std::string(layer)], rendered);
  for (const auto& nodes : inventory.cluster().nodes)
    hoist(of_class(nodes), members[of_class(nodes)], rendered);
  for (const auto& [hosts, files] : all) {
    for (const auto& [path, file] : files) {
      for (const auto& host : hosts) rendered[in(of_host(host), path)] = file;
    }
  }
}

void place_by_class(const Cluster& cluster, std::vector<os::FileTree> trees,
                    os::FileTree& rendered) {
  std::vector<Twins> classes(trees.size());
  std::vector<Twins*> all(trees.size());
  for (std::size_t i = 0; i < trees.size(); ++i) {
    classes[i].files = std::move(trees[i]);
    all[i] = &classes[i];
  }
  hoist(compute, all, rendered);
  for (std::size_t i = 0; i < all.size(); ++i)
    hoist(of_class(cluster.nodes[i]), {all[i]}, rendered);
}

}  // namespace cw::generate::layer
