#pragma once

#include <string>
#include <vector>

#include "model/inventory.h"
#include "slurm/conf/annotated.h"

/// The cluster in Slurm's own words, with what is passed through laid over it. The writers print
/// these settings, the request rules read them, and the importer holds them against a site's.
namespace cw::slurm {

/// slurm.conf, but for its nodes and partitions.
ConfFile general_settings(const Inventory& inventory);

/// "gpu: 2 x EPYC 7543, 500 GiB, 8 x H200."
std::string summary(const NodeClass& nodes);
ConfLine node_line(const NodeClass& nodes, const std::string& scratch_path);

/// In the order of the cluster's partitions.
std::vector<ConfLine> partition_lines(const Inventory& inventory);

/// What `sacctmgr modify qos` is told. A key that lists resources may stand more than once.
struct QosRecord {
  std::string name;
  Settings settings;
};

/// The file's QOS, `normal` where accounting is enforced, and those that hold partitions' limits.
std::vector<QosRecord> qos_records(const Cluster& cluster);

/// What `sacctmgr modify account` or `modify user` is told.
Settings association_settings(const Cluster& cluster, const Association& association);

}  // namespace cw::slurm
