// What a GPU node needs to read a file system with GPUDirect Storage.
#include <nlohmann/json.hpp>

#include "generate/banner.h"
#include "generate/layers.h"
#include "generate/storage/files.h"

namespace cw::generate {
namespace {

/// It names the host's own address.
std::string cufile_json(const Layout& layout, const std::string& host, const FileSystem& system) {
  const auto* connection = layout.on(host, layout.between(host, system));
  auto addresses = nlohmann::json::array();
  if (connection != nullptr && connection->address)
    addresses.push_back(to_string(*connection->address));
  // Compatibility mode keeps programs working on the other file systems.
  const nlohmann::json settings{
      {"properties", {{"allow_compat_mode", true}, {"rdma_dev_addr_list", addresses}}}};
  return banner(layout.cluster, "GPUDirect Storage.", "//") + settings.dump(2) + '\n';
}

}  // namespace

void render_gpudirect(const Layout& layout, const NodeClass& nodes, os::FileTree& rendered) {
  const auto mounts = mounts_of(layout.cluster, nodes);
  const auto direct = std::ranges::find(mounts, true, &Mount::gpudirect);
  if (direct == mounts.end()) return;
  rendered[layer::in(layer::of_class(nodes), "/etc/modules-load.d/gpudirect.conf")] = {
      banner(layout.cluster, "the drivers of GPUDirect Storage.") +
      "\nnvidia-fs\nnvidia-peermem\n"};
  for (const auto& host : nodes.hosts) {
    rendered[layer::in(layer::of_host(host), "/etc/cufile.json")] = {
        cufile_json(layout, host, *direct->system)};
  }
}

}  // namespace cw::generate
