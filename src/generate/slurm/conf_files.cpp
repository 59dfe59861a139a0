#include "generate/banner.h"
#include "generate/slurm/files.h"
#include "hostlist/hostlist.h"
#include "slurm/conf/derive.h"
#include "slurm/mechanism.h"
#include "slurm/syntax.h"

namespace cw::generate {

std::string slurm_conf(const Inventory& inventory) {
  const auto& cluster = inventory.cluster();
  auto out = banner(cluster, fmt::format("slurm.conf for Slurm {}, the same on every host.",
                                         to_string(cluster.slurm.version))) +
             slurm::comment(cluster.description) + slurm::general_settings(inventory).text();
  const auto append = [&](const slurm::ConfLine& line) {
    if (!out.ends_with("--\n")) out += '\n';
    out += line.text();
  };
  out += slurm::heading("Nodes");
  const auto scratch_path = slurm::scratch_path(cluster);
  for (const auto& nodes : cluster.nodes) append(slurm::node_line(nodes, scratch_path));
  out += slurm::heading("Partitions");
  for (const auto& line : slurm::partition_lines(inventory)) append(line);
  return out;
}

std::string gres_conf(const Cluster& cluster) {
  std::string lines;
  for (const auto& nodes : cluster.nodes) {
    const auto records = slurm::gres_records(nodes);
    if (!records.empty()) lines += '\n' + slurm::comment(slurm::summary(nodes));
    for (auto record : records) {
      record.insert(record.begin(), {"NodeName", hostlist::fold(nodes.hosts)});
      lines += slurm::write_line(record);
    }
  }
  return banner(cluster, "the devices behind each node's Gres.") +
         (lines.empty() ? "\n# No node has any.\n" : lines);
}

std::string cgroup_conf(const Cluster& cluster) {
  slurm::ConfFile conf;
  conf.section("Confinement");
  conf.set("ConstrainCores", "yes");
  conf.set("ConstrainRAMSpace", "yes");
  conf.set("ConstrainSwapSpace", "yes",
           "Otherwise a job past its memory swaps instead of stopping.");
  conf.set("ConstrainDevices", "yes", "A job can open only the GPUs that it was given.");
  conf.pass_through(cluster.slurm.cgroup_settings);
  return banner(cluster, "what jobs are held to.") + conf.text();
}

}  // namespace cw::generate
