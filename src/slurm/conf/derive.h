#pragma once

#include <array>
#include <string>
#include <vector>

#include "model/inventory.h"
#include "slurm/conf/annotated.h"

/// The cluster in Slurm's own words, with what is passed through laid over it. The writers print
/// these settings, the request rules read them, and the importer holds them against a site's.
namespace cw::slurm {

/// slurm.conf, but for its nodes and partitions. For an adopted site, a key that is absent has
/// Slurm's own default.
ConfFile general_settings(const Inventory& inventory);

/// The comment above SlurmctldHost where an adopted site names no controller.
inline constexpr const char* assumed_controller = "The cluster file names no controller.";

/// "6817", or "6817-6820".
std::string controller_ports(const SlurmPorts& ports);

/// slurmdbd.conf.
ConfFile database_settings(const Cluster& cluster);

/// "gpu: 2 x EPYC 7543, 500 GiB, 8 x H200."
std::string summary(const NodeClass& nodes);
ConfLine node_line(const NodeClass& nodes, const std::string& scratch_path);

/// What is written: `node_line`, or a line for each host if they have weights of their own.
std::vector<ConfLine> node_lines(const NodeClass& nodes, const std::string& scratch_path);

/// The keys of a node line that list a value for each of its hosts.
inline constexpr std::array per_host_keys{"NodeHostname", "NodeAddr", "BcastAddr", "Port"};

/// The items of such a value. One that is not a host range, such as an IPv6 address, stands as it
/// is.
std::vector<std::string> per_host_values(const Setting& setting);

ConfLine node_set_line(const Inventory& inventory, const NodeSet& set);

/// "TRESBillingWeights"'s items.
std::vector<std::string> billing_weights(const Billing& billing, bool cluster_has_gpus);

/// In the order of the cluster's partitions. `Nodes` may name sets or ALL; the inventory has the
/// hosts.
std::vector<ConfLine> partition_lines(const Inventory& inventory);

/// sacctmgr's keys for one quota. Those for job counts are empty where there is no such limit.
struct QuotaKeys {
  Quota Limits::* quota;
  const char* resources;
  const char* running;
  const char* submitted;
};

inline constexpr auto quota_keys = std::to_array<QuotaKeys>({
    {&Limits::per_job, "MaxTRESPerJob", "", ""},
    {&Limits::per_user, "MaxTRESPerUser", "MaxJobsPerUser", "MaxSubmitJobsPerUser"},
    {&Limits::per_account, "MaxTRESPerAccount", "MaxJobsPerAccount", "MaxSubmitJobsPerAccount"},
    {&Limits::total, "GrpTRES", "GrpJobs", "GrpSubmitJobs"},
});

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
