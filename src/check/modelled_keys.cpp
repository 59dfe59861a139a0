#include "check/modelled_keys.h"

#include "text/text.h"

namespace cw::check {
namespace {

using slurm::Scope;

struct Row {
  Scope scope;
  Form form;
  std::string_view keys;
  std::string_view field;
  std::string_view options;  ///< If only these items of the value are modelled.
};

// clang-format off
constexpr auto rows = std::to_array<Row>({
    {Scope::slurm_conf, Form::reserved, "ClusterName", "name"},
    {Scope::slurm_conf, Form::reserved, "SlurmctldHost ControlMachine ControlAddr", "roles.controller"},
    {Scope::slurm_conf, Form::reserved, "BackupController BackupAddr", "roles.backup_controller"},
    {Scope::slurm_conf, Form::text, "AccountingStorageHost", "roles.accounting"},
    {Scope::slurm_conf, Form::quantity, "SlurmctldPort SlurmdPort AccountingStoragePort", "slurm.ports"},
    {Scope::slurm_conf, Form::reserved, "NodeName NodeSet DownNodes", "nodes"},
    {Scope::slurm_conf, Form::reserved, "PartitionName", "partitions"},
    {Scope::slurm_conf, Form::text, "SchedulerType", "scheduling.backfill"},
    {Scope::slurm_conf, Form::text, "SchedulerParameters", "scheduling.backfill", "bf_window bf_resolution bf_interval bf_max_job_test"},
    {Scope::slurm_conf, Form::quantity, "PriorityWeightAge PriorityWeightFairshare PriorityWeightJobSize", "scheduling.priority"},
    {Scope::slurm_conf, Form::quantity, "PriorityWeightPartition PriorityWeightQOS PriorityMaxAge PriorityFavorSmall", "scheduling.priority"},
    {Scope::slurm_conf, Form::quantity, "PriorityDecayHalfLife", "scheduling.fair_share"},
    {Scope::slurm_conf, Form::text, "EnforcePartLimits", "scheduling.over_limit", "NO ALL YES"},
    {Scope::slurm_conf, Form::quantity, "MaxJobCount", "scheduling.max_jobs"},
    {Scope::slurm_conf, Form::quantity, "MaxArraySize", "scheduling.max_array_size"},
    {Scope::slurm_conf, Form::quantity, "DefMemPerCPU", "scheduling.default_memory_per_cpu"},
    {Scope::slurm_conf, Form::quantity, "DefMemPerNode", "scheduling.default_memory_per_node"},
    {Scope::slurm_conf, Form::quantity, "MaxMemPerCPU", "scheduling.max_memory_per_cpu"},
    {Scope::slurm_conf, Form::quantity, "MaxMemPerNode", "scheduling.max_memory_per_node"},
    {Scope::slurmdbd_conf, Form::text, "DbdHost", "roles.accounting"},
    {Scope::slurmdbd_conf, Form::quantity, "DbdPort", "slurm.ports"},
    {Scope::node, Form::reserved, "NodeName", "hosts"},
    {Scope::node, Form::quantity, "CPUs Procs Sockets SocketsPerBoard Boards CoresPerSocket", "cpu"},
    {Scope::node, Form::quantity, "ThreadsPerCore", "smt"},
    {Scope::node, Form::quantity, "RealMemory", "memory"},
    {Scope::node, Form::quantity, "MemSpecLimit", "reserved_memory"},
    {Scope::node, Form::quantity, "CoreSpecCount", "reserved_cores"},
    {Scope::node, Form::text, "Feature Features", "features"},
    {Scope::node, Form::quantity, "Weight", "weight"},
    
    {Scope::partition, Form::reserved, "PartitionName Nodes", "nodes"},
    {Scope::partition, Form::reserved, "Default", "default"},
    {Scope::partition, Form::quantity, "MaxTime", "max_time"},
    {Scope::partition, Form::quantity, "DefaultTime", "default_time"},
    {Scope::partition, Form::quantity, "MinNodes", "min_nodes"},
    {Scope::partition, Form::quantity, "MaxNodes", "max_nodes"},
    {Scope::partition, Form::quantity, "DefMemPerCPU", "default_memory_per_cpu"},
    {Scope::partition, Form::quantity, "DefMemPerNode", "default_memory_per_node"},
    {Scope::partition, Form::quantity, "MaxMemPerCPU", "max_memory_per_cpu"},
    {Scope::partition, Form::quantity, "MaxMemPerNode", "max_memory_per_node"},
    {Scope::partition, Form::quantity, "DefCpuPerGPU", "default_cpus_per_gpu"},
    {Scope::partition, Form::quantity, "DefMemPerGPU", "default_memory_per_gpu"},
    {Scope::partition, Form::text, "AllowAccounts DenyAccounts AllowGroups AllowQos DenyQos", "access"},
    {Scope::partition, Form::quantity, "PriorityJobFactor", "priority"},
    {Scope::partition, Form::text, "OverSubscribe Shared", "exclusive", "EXCLUSIVE"},
    {Scope::qos, Form::quantity, "Priority", "priority"},
    {Scope::qos, Form::quantity, "MaxWall MaxWallDurationPerJob", "max_time"},
    {Scope::qos, Form::text, "Preempt", "preempted_by"},
    {Scope::qos, Form::quantity, "UsageFactor", "usage_factor"},
    {Scope::qos, Form::quantity, "GrpJobs GrpSubmitJobs MaxJobsPerUser MaxJobsPerAccount MaxSubmitJobsPerUser MaxSubmitJobsPerAccount", "limits"},
    {Scope::qos, Form::text, "GrpTRES MaxTRES MaxTRESPerJob MaxTRESPerUser MaxTRESPerAccount", "limits", "cpu mem node gres/gpu"},
    {Scope::association, Form::quantity, "MaxWall MaxWallDurationPerJob", "max_time"},
    {Scope::association, Form::text, "QOS", "qos"},
    {Scope::association, Form::text, "DefaultQOS", "default_qos"},
    {Scope::association, Form::quantity, "GrpJobs GrpSubmitJobs", "limits"},
    {Scope::association, Form::text, "GrpTRES MaxTRES MaxTRESPerJob", "limits", "cpu mem node gres/gpu"},
});
// clang-format on

}  // namespace

std::optional<ModelledKey> find_modelled(Scope scope, const Setting& setting) {
  const auto key = text::lower(setting.key);
  for (const auto& row : rows) {
    if (row.scope != scope || !contains(text::words(text::lower(row.keys)), key)) continue;
    if (row.options.empty()) return ModelledKey{setting.key, std::string(row.field), row.form};
    for (const auto& option : text::words(row.options)) {
      if (slurm::has_option({setting}, key, option))
        return ModelledKey{setting.key + "=" + option, std::string(row.field), row.form};
    }
  }
  return std::nullopt;
}

}  // namespace cw::check
