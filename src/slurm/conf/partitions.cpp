#include <fmt/core.h>

#include "hostlist/hostlist.h"
#include "slurm/bounds.h"
#include "slurm/conf/derive.h"
#include "slurm/mechanism.h"
#include "slurm/syntax.h"
#include "slurm/tiers.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::slurm {
namespace {

void times(ConfLine& line, const Directory& directory, const Partition& partition) {
  line.set("MaxTime", time_value(partition.max_time));
  const auto fallback = default_time(directory, partition);
  if (!fallback) return;
  line.set("DefaultTime", time_value(*fallback));
  if (!partition.default_time)
    line.note(
        "Without DefaultTime, a job could inherit a QOS's or account's longer limit and be "
        "refused.");
}

void sizes(ConfLine& line, const Inventory& inventory, const Partition& partition) {
  const auto& cluster = inventory.cluster();
  line.set("MinNodes", partition.min_nodes);
  line.set("MaxNodes", partition.max_nodes);

  MemoryPolicy memory = partition;
  if (!memory.has_default() && !cluster.scheduling.has_default() && !cluster.slurm.is_adopted()) {
    memory.default_memory_per_cpu = memory_policy(inventory, partition).default_memory_per_cpu;
    line.note("DefMemPerCPU is the most that lets every CPU be used at once.");
  }
  line.pass_through(memory_settings(memory));
  line.set("DefCpuPerGPU", partition.default_cpus_per_gpu);
  if (partition.default_memory_per_gpu)
    line.set("DefMemPerGPU", partition.default_memory_per_gpu->mib());
  if (partition.exclusive) {
    const bool renamed = cluster.slurm.version >= SlurmVersion{26, 5};
    line.set(renamed ? "Exclusive" : "OverSubscribe", renamed ? "NODE" : "EXCLUSIVE");
  }
}

void access(ConfLine& line, const Directory& directory, const Access& rules) {
  // Slurm 22.05 matches only the accounts that are named, so those beneath them are named too.
  const auto in_full = [&](const std::vector<std::string>& accounts) {
    return accounts.empty() || directory.cluster().slurm.is_adopted()
               ? accounts
               : directory.with_descendants(accounts);
  };
  line.set_list("AllowAccounts", in_full(rules.accounts));
  line.set_list("DenyAccounts", in_full(rules.deny_accounts));
  line.set_list("AllowGroups", rules.groups);
  line.set_list("AllowQos", rules.qos);
  line.set_list("DenyQos", rules.deny_qos);
}

void preemption(ConfLine& line, const Partition& partition, int tier) {
  const bool preempted = !partition.preempted_by.empty();
  line.set("PriorityTier", tier);
  line.set("PreemptMode", preempted ? slurm_name(partition.when_preempted) : "OFF");
  if (!preempted) return;
  line.note(fmt::format("Its tier is below that of {}, to give way to them.",
                        text::series(partition.preempted_by)));
  if (partition.grace_time) line.set("GraceTime", partition.grace_time->seconds);
}

/// Sets stay sets, and an adopted site's ALL stays so, since both take in nodes that join later.
std::string node_list(const Inventory& inventory, const Partition& partition) {
  const auto& cluster = inventory.cluster();
  if (cluster.slurm.is_adopted() && contains(partition.nodes, "all")) return "ALL";
  std::vector<std::string> items;
  NodeSet rest;
  for (const auto& item : partition.nodes)
    (find_named(cluster.node_sets, item) != nullptr ? items : rest.nodes).push_back(item);
  if (!rest.nodes.empty()) items.push_back(hostlist::fold(hosts_of(inventory.nodes(rest))));
  return text::join(items, ",");
}

}  // namespace

std::vector<std::string> billing_weights(const Billing& billing, bool cluster_has_gpus) {
  std::vector<std::string> weights;
  if (billing.cpu) weights.push_back(fmt::format("CPU={}", *billing.cpu));
  if (billing.memory_gib) weights.push_back(fmt::format("Mem={}G", *billing.memory_gib));
  if (billing.gpu && cluster_has_gpus) weights.push_back(fmt::format("GRES/gpu={}", *billing.gpu));
  return weights;
}

std::vector<ConfLine> partition_lines(const Inventory& inventory) {
  const auto& cluster = inventory.cluster();
  const Directory directory(cluster);
  const auto tiers = derive_tiers(inventory).tier;
  const bool gpus = has_gpus(cluster);
  std::vector<ConfLine> lines;
  for (std::size_t i = 0; i < cluster.partitions.size(); ++i) {
    const auto& partition = cluster.partitions[i];
    auto& line = lines.emplace_back();
    if (!partition.description.empty())
      line.note(fmt::format("{}: {}", partition.name, partition.description));
    line.set("PartitionName", partition.name);
    if (!partition.nodes.empty()) line.set("Nodes", node_list(inventory, partition));
    if (partition.is_default) line.set("Default", "YES");
    times(line, directory, partition);
    sizes(line, inventory, partition);
    access(line, directory, partition.access);
    if (limits_of(partition).any()) {
      line.set("QOS", partition_qos_name(partition));
      line.note(partition.gpus_allowed ? "Its QOS holds its limits; see accounting.sh."
                                       : "Its QOS allows no GPUs; see accounting.sh.");
    } else if (!partition.qos.empty()) {
      line.set("QOS", partition.qos);
    }
    line.set("PriorityJobFactor", partition.priority);
    if (tiers.empty()) {
      line.set("PriorityTier", partition.tier);
    } else {
      preemption(line, partition, tiers[i]);
    }
    line.set_list("TRESBillingWeights", billing_weights(partition.billing, gpus));
    line.pass_through(partition.settings);
  }
  return lines;
}

}  // namespace cw::slurm
