#include "generate/banner.h"
#include "generate/slurm/files.h"
#include "hostlist/hostlist.h"
#include "slurm/conf/derive.h"
#include "slurm/conf/topology.h"
#include "slurm/mechanism.h"
#include "slurm/syntax.h"

namespace cw::generate {

namespace {

std::string written(const std::vector<Settings>& lines) {
  std::string out;
  for (const auto& line : lines) out += slurm::write_line(line);
  return out;
}

}  // namespace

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
  for (const auto& nodes : cluster.nodes) {
    for (const auto& line : slurm::node_lines(nodes, scratch_path)) append(line);
  }
  for (const auto& set : cluster.node_sets) append(slurm::node_set_line(inventory, set));
  out += slurm::heading("Partitions");
  for (const auto& line : slurm::partition_lines(inventory)) append(line);
  if (!cluster.slurm.lines.empty())
    out += slurm::heading("Lines passed through from the cluster file");
  return out + written(cluster.slurm.lines);
}

std::string gres_conf(const Cluster& cluster) {
  auto lines = written(cluster.slurm.gres);
  for (const auto& nodes : cluster.nodes) {
    const auto records = slurm::gres_records(nodes);
    if (!records.empty()) lines += '\n' + slurm::comment(slurm::summary(nodes));
    for (auto record : records) {
      if (!value_of(record, "NodeName"))
        record.insert(record.begin(), {"NodeName", hostlist::fold(nodes.hosts)});
      lines += slurm::write_line(record);
    }
  }
  return banner(cluster, "the devices behind each node's Gres.") +
         (lines.empty() ? "\n# No node has any.\n" : lines);
}

std::string cgroup_conf(const Cluster& cluster) {
  slurm::ConfFile conf(cluster.slurm.defaults);
  conf.section("Confinement");
  conf.prefer("ConstrainCores", "yes");
  conf.prefer("ConstrainRAMSpace", "yes");
  conf.prefer("ConstrainSwapSpace", "yes",
              "Otherwise a job past its memory swaps instead of stopping.");
  conf.prefer("ConstrainDevices", "yes", "A job can open only the GPUs that it was given.");
  conf.pass_through(cluster.slurm.cgroup_settings);
  return banner(cluster, "what jobs are held to.") + conf.text();
}

std::string topology_conf(const Cluster& cluster) {
  return banner(cluster, "how the nodes are joined.") +
         slurm::comment(slurm::topology_note(cluster)) + '\n' +
         written(slurm::topology_lines(cluster));
}

}  // namespace cw::generate
