#include "sched/tune/patch.h"

#include "slurm/conf/derive.h"
#include "spec/spec.h"

namespace cw::sched::tune {
namespace {

/// All that the scheduler is told, a line at a time.
std::vector<Settings> slurm_settings(const Cluster& cluster) {
  const Inventory inventory(cluster);
  std::vector<Settings> lines{slurm::general_settings(inventory).settings()};
  for (const auto& nodes : cluster.nodes) lines.push_back(slurm::node_line(nodes, "").settings());
  for (const auto& line : slurm::partition_lines(inventory)) lines.push_back(line.settings());
  for (const auto& qos : slurm::qos_records(cluster)) lines.push_back(qos.settings);
  for (const auto& account : cluster.accounts)
    lines.push_back(slurm::association_settings(cluster, account));
  for (const auto& user : cluster.users) {
    lines.push_back(slurm::association_settings(cluster, user));
    for (const auto& each : user.associations)
      lines.push_back(slurm::association_settings(cluster, each));
  }
  return lines;
}

}  // namespace

Result<std::string> patched(const std::string& source, const Cluster& cluster, const Space& space,
                            const Policy& policy) {
  Result<std::string> text = source;
  for (const int i : space.changed(policy)) {
    text = spec::edited(std::move(*text), space.knobs[i].edit(policy[i]));
    CW_TRY(text);
  }
  spec::Spec read(*text);
  const auto errors = [](const spec::Spec& each) {
    return each.diagnostics.count(Severity::error);
  };
  if (!read.cluster || errors(read) > errors(spec::Spec(source)))
    return failure("the file would no longer be read as it should");
  read.cluster->slurm.version = cluster.slurm.version;
  if (slurm_settings(*read.cluster) != slurm_settings(space.applied(cluster, policy)))
    return failure("an edit would change other settings too, as under an anchor");
  return text;
}

}  // namespace cw::sched::tune
