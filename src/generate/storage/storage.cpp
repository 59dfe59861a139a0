#include "generate/banner.h"
#include "generate/storage/files.h"
#include "generate/subjects.h"
#include "model/addressing.h"

namespace cw::generate {
namespace {

/// Users make their own directories at the top of a scratch disk or a work file system.
os::FileTree directory_list(const Inventory& inventory, const std::string& host) {
  const auto& cluster = inventory.cluster();
  std::string lines;
  for (const auto& system : file_systems_of(cluster)) {
    if (exporter_of(cluster, system) != host) continue;
    lines += fmt::format("d {} :{}\n", system.exported,
                         system.use == StorageUse::work ? "1777" : "0755");
  }
  if (const auto* nodes = inventory.class_of(host);
      nodes != nullptr && has_scratch(*nodes) && nodes->scratch.path != "/tmp")
    lines += fmt::format("d {} :1777\n", nodes->scratch.path);
  if (lines.empty()) return {};
  return {
      {"/etc/tmpfiles.d/cluster.conf",
       {banner(cluster, "directories to make; one that exists keeps its mode.") + '\n' + lines}}};
}

}  // namespace

const Connection* Layout::on(const std::string& host, const Network* network) const {
  const auto own = hosts.find(host);
  if (own == hosts.end()) return nullptr;
  const auto found = std::ranges::find(own->second, network, &Connection::network);
  return found == own->second.end() ? nullptr : &*found;
}

const Network* Layout::between(const std::string& client, const FileSystem& system) const {
  const auto& server = servers_of(cluster, system).front();
  const auto is_shared = [&](const Network* network) {
    return on(client, network) != nullptr &&
           (!hosts.contains(server) || on(server, network) != nullptr);
  };
  for (const auto* network : {network_of(cluster, system), primary_network(cluster)}) {
    if (is_shared(network)) return network;
  }
  for (const auto& network : cluster.networks) {
    if (is_shared(&network)) return &network;
  }
  return primary_network(cluster);
}

void render_storage(const Inventory& inventory, os::FileTree& files) {
  const auto& cluster = inventory.cluster();
  if (!cluster.storage) return;
  const Layout layout(inventory);
  const auto files_of = [&](const std::string& host) {
    auto own = client_files(layout, host);
    own.merge(export_files(layout, host));
    own.merge(directory_list(inventory, host));
    own.merge(chore_files(cluster, host));
    if (const auto* nodes = inventory.class_of(host)) own.merge(scratch_files(cluster, *nodes));
    return own;
  };
  layer::place(inventory, files_of, files, hosts_named_by_storage(cluster));
  for (const auto& nodes : cluster.nodes) render_gpudirect(layout, nodes, files);
}

}  // namespace cw::generate
