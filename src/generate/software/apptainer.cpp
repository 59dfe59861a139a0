#include "generate/banner.h"
#include "generate/software/files.h"
#include "model/storage.h"

namespace cw::generate {
namespace {

/// Apptainer fails on a bind that the host lacks, so each host lists its own.
std::vector<std::string> binds_of(const Inventory& inventory, const std::string& host) {
  std::vector<std::string> binds{"/etc/localtime", "/etc/hosts"};
  const auto add = [&](const std::string& path) {
    if (!contains(binds, path)) binds.push_back(path);
  };
  for (const auto& mount : mounts_of(inventory, host)) add(mount.path);
  for (const auto& mount : own_exports_of(inventory, host)) add(mount.path);
  const auto* nodes = inventory.class_of(host);
  if (nodes != nullptr && has_scratch(*nodes) && nodes->scratch.path != "/tmp")
    add(nodes->scratch.path);
  std::ranges::for_each(modules::containers_of(inventory.cluster())->binds, add);
  return binds;
}

}  // namespace

std::string apptainer_conf(const Inventory& inventory, const std::string& host) {
  const auto& cluster = inventory.cluster();
  const auto answer = [](bool yes) { return yes ? "yes" : "no"; };
  auto out = banner(cluster, "Apptainer, which also answers to singularity.");
  out += fmt::format(
      "\nallow setuid = {}\n"
      "\n# Images are read-only: the two formats that can be written to do not run.\n"
      "allow container sif = yes\nallow container squashfs = yes\n"
      "allow container extfs = no\nallow container dir = no\n"
      "\n# What every container sees of the host.\nmount home = yes\nmount tmp = yes\n",
      answer(modules::containers_of(cluster)->setuid));
  for (const auto& bind : binds_of(inventory, host)) out += fmt::format("bind path = {}\n", bind);
  const auto* nodes = inventory.class_of(host);
  if (nodes == nullptr || nodes->gpu_devices() == 0) return out;
  return out + fmt::format(
                   "\n# A container gets the driver, and the GPUs that Slurm gave its job.\n"
                   "always use {} = yes\n",
                   nodes->gpus.vendor == GpuVendor::amd ? "rocm" : "nv");
}

}  // namespace cw::generate
