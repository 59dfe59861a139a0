#include <cmath>
#include <set>

#include <fmt/core.h>

#include "slurm/conf/derive.h"
#include "slurm/mechanism.h"
#include "slurm/syntax.h"
#include "slurm/tiers.h"
#include "text/text.h"

namespace cw::slurm {
namespace {

void daemons(ConfFile& conf, const Inventory& inventory) {
  const auto& cluster = inventory.cluster();
  conf.section("Cluster and daemons");
  conf.set("ClusterName", cluster.name);
  conf.set("SlurmctldHost", controller_host(cluster));
  for (const auto& backup : cluster.roles.backup_controller.hosts) {
    conf.set("SlurmctldHost", backup,
             "The backup takes over when the first is silent for SlurmctldTimeout.");
    conf.set("SlurmctldTimeout", 120);
  }
  conf.set("SlurmctldPort", cluster.slurm.ports.controller);
  conf.set("SlurmdPort", cluster.slurm.ports.node);
  conf.set("SlurmUser", "slurm");
  conf.set("AuthType", "auth/munge");
  conf.set("CredType", "cred/munge");
  conf.set("ReturnToService", 1,
           "A node that was down only for not responding comes back by itself.");
  conf.set("TreeWidth",
           std::max<std::int64_t>(16, std::llround(std::ceil(std::cbrt(inventory.nodes().size())))),
           "Messages reach every node in three hops or fewer.");

  conf.section("State and logs");
  const std::string spool = cluster.os.family == OsFamily::debian ? "/var/lib/slurm" : "/var/spool";
  if (cluster.slurm.shared_state.empty()) {
    conf.set("StateSaveLocation", spool + "/slurmctld");
  } else {
    conf.set("StateSaveLocation", cluster.slurm.shared_state, "Every controller must mount this.");
  }
  conf.set("SlurmdSpoolDir", spool + "/slurmd");
  conf.set("SlurmctldLogFile", "/var/log/slurm/slurmctld.log");
  conf.set("SlurmdLogFile", "/var/log/slurm/slurmd.log");
}

std::vector<std::string> gres_names(const Cluster& cluster) {
  std::set<std::string> names;
  for (const auto& nodes : cluster.nodes) {
    if (nodes.gpus.count > 0) names.insert("gpu");
    for (const auto& record : nodes.gres) names.insert(value_of(record, "Name").value_or(""));
    for (const auto& gres : text::words(value_of(nodes.settings, "Gres").value_or(""), ","))
      names.insert(gres.substr(0, gres.find(':')));
  }
  names.erase("");
  return {names.begin(), names.end()};
}

void resources(ConfFile& conf, const Cluster& cluster) {
  conf.section("Resources");
  conf.set("SelectType", "select/cons_tres");
  if (selects_whole_nodes(cluster.slurm.settings)) {
    conf.set("SelectTypeParameters", "CR_Memory", "select/linear gives out whole nodes.");
  } else {
    conf.set("SelectTypeParameters", "CR_Core_Memory",
             "Jobs get whole cores, and memory is booked like them.");
  }
  if (const auto names = gres_names(cluster); !names.empty())
    conf.set("GresTypes", text::join(names, ","));
  for (const auto& [key, value] : memory_settings(cluster.scheduling)) conf.set(key, value);
  if (const auto scratch = scratch_path(cluster); !scratch.empty()) {
    conf.set("TmpFS", scratch, "The disk that TmpDisk and --tmp refer to.");
  }
  conf.set("ProctrackType", "proctrack/cgroup",
           "Jobs are held to what they were given; see cgroup.conf.");
  conf.set("TaskPlugin", "task/cgroup,task/affinity");
  if (!value_of(cluster.slurm.settings, "PropagateResourceLimits")) {
    conf.set("PropagateResourceLimitsExcept", "MEMLOCK",
             "A login host's low limit on locked memory would break RDMA in jobs.");
  }
}

void scheduling(ConfFile& conf, const Cluster& cluster) {
  const auto& policy = cluster.scheduling;
  conf.section("Scheduling");
  conf.set("SchedulerType", policy.backfill.enabled ? "sched/backfill" : "sched/builtin");
  if (policy.backfill.enabled) {
    const auto window = backfill_window(cluster);
    conf.set(
        "SchedulerParameters",
        fmt::format("bf_window={},bf_resolution={},bf_interval={},bf_max_job_test={},bf_continue",
                    window.minutes(), backfill_resolution(cluster).seconds,
                    policy.backfill.interval.seconds, policy.backfill.depth),
        fmt::format("Backfill plans {} ahead{}.", to_string(window),
                    policy.backfill.window
                        ? ""
                        : ", to keep nodes for large jobs behind the longest ones"));
  }
  const bool reject = policy.over_limit == OverLimit::reject;
  conf.set("EnforcePartLimits", reject ? "ALL" : "NO",
           reject ? "A job past a partition's limits is refused, not left to wait for ever."
                  : "A job past a partition's limits waits.");
  if (policy.max_jobs) conf.set("MaxJobCount", *policy.max_jobs);
  if (policy.max_array_size) conf.set("MaxArraySize", *policy.max_array_size);
}

void priority(ConfFile& conf, const Scheduling& policy) {
  const auto& weights = policy.priority;
  conf.section("Priority and fair share");
  conf.set("PriorityType", "priority/multifactor");
  conf.set("PriorityWeightAge", weights.age);
  conf.set("PriorityWeightFairshare", weights.fair_share);
  conf.set("PriorityWeightJobSize", weights.job_size);
  conf.set("PriorityWeightPartition", weights.partition);
  conf.set("PriorityWeightQOS", weights.qos);
  conf.set("PriorityMaxAge", time_value(weights.max_age));
  conf.set("PriorityFavorSmall", weights.favor_small ? "YES" : "NO");
  conf.set("PriorityDecayHalfLife", time_value(policy.fair_share.half_life));
  if (policy.fair_share.half_life.seconds == 0) {
    conf.set("PriorityUsageResetPeriod", "NONE", "Slurm demands this where use does not decay.");
  }
}

void preemption(ConfFile& conf, const Cluster& cluster) {
  conf.section("Preemption");
  if (any_preempted(cluster.partitions)) {
    const bool suspends = suspends_jobs(cluster);
    conf.set("PreemptType", "preempt/partition_prio",
             "A higher PriorityTier preempts a lower one on the same nodes.");
    conf.set("PreemptMode", suspends ? "SUSPEND,GANG" : "REQUEUE",
             suspends ? "Each partition has its own mode. GANG resumes suspended jobs."
                      : "Each partition has its own mode.");
  } else if (any_preempted(cluster.qos)) {
    conf.set("PreemptType", "preempt/qos",
             "Each QOS lists those that it preempts; see accounting.sh.");
    conf.set("PreemptMode", "REQUEUE");
  }
}

void accounting(ConfFile& conf, const Cluster& cluster) {
  conf.section("Accounting");
  conf.set("JobAcctGatherType", "jobacct_gather/cgroup");
  if (!uses_database(cluster.slurm.settings)) return;
  conf.set("AccountingStorageType", "accounting_storage/slurmdbd");
  conf.set("AccountingStorageHost", accounting_host(cluster));
  conf.set("AccountingStoragePort", cluster.slurm.ports.accounting);
  if (enforces_accounting(cluster)) {
    conf.set("AccountingStorageEnforce", "associations,limits,qos",
             "Limits hold only with this, and then only users in the database can submit.");
  }
  if (contains(gres_names(cluster), "gpu")) {
    conf.set("AccountingStorageTRES", "gres/gpu",
             "GPUs can be limited and billed only if they are recorded.");
  }
}

}  // namespace

ConfFile general_settings(const Inventory& inventory) {
  const auto& cluster = inventory.cluster();
  ConfFile conf;
  daemons(conf, inventory);
  resources(conf, cluster);
  scheduling(conf, cluster);
  priority(conf, cluster.scheduling);
  preemption(conf, cluster);
  accounting(conf, cluster);
  conf.pass_through(cluster.slurm.settings);
  return conf;
}

}  // namespace cw::slurm
