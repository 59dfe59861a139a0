// Mechanism to intent, where deriving the mechanism again gives the same.
#include <map>
#include <set>

#include "import/lift.h"
#include "import/remainder.h"
#include "slurm/conf/annotated.h"
#include "slurm/mechanism.h"
#include "slurm/tiers.h"
#include "text/text.h"

namespace cw::import {
namespace {

using Names = std::vector<std::string>;

std::optional<PreemptMode> read_mode(std::string_view value) {
  for (const auto mode : {PreemptMode::requeue, PreemptMode::cancel, PreemptMode::suspend}) {
    if (text::equal_ignoring_case(value, slurm::slurm_name(mode))) return mode;
  }
  return std::nullopt;
}

std::string cluster_mode(const Cluster& cluster) {
  return value_of(cluster.slurm.settings, "PreemptMode").value_or("OFF");
}

bool preempts_by(const Cluster& cluster, std::string_view plugin) {
  return value_of(cluster.slurm.settings, "PreemptType") == plugin &&
         !text::equal_ignoring_case(cluster_mode(cluster), "OFF");
}

/// We now derive the plugin, and `derived_mode`.
void take_cluster_keys(Cluster& cluster, std::string_view derived_mode) {
  Remainder settings(cluster.slurm.settings);
  settings.take("PreemptType");
  settings.take_if("PreemptMode", {derived_mode});
  cluster.slurm.settings = settings.rest();
}

void take_grace_time(Remainder& settings, Preemptible& victim) {
  if (const auto seconds = settings.take_number("GraceTime", 1, 100'000'000))
    victim.grace_time = Duration{*seconds};
}

Names higher_neighbours(const Inventory& inventory, const Partition& partition) {
  Names names;
  for (const auto& other : inventory.cluster().partitions) {
    if (other.tier.value_or(1) > partition.tier.value_or(1) && inventory.overlap(partition, other))
      names.push_back(other.name);
  }
  return names;
}

/// The partitions with `preempted_by`; nothing if some mode or tier has no words in the model.
std::optional<std::vector<Partition>> with_preemptors(const Cluster& cluster) {
  const Inventory inventory(cluster);
  std::vector<Partition> restated;
  for (const auto& original : cluster.partitions) {
    auto& partition = restated.emplace_back(original);
    Remainder settings(partition.settings);
    if (settings.peek("PriorityTier")) return std::nullopt;
    if (!settings.peek("PreemptMode")) settings.put("PreemptMode", cluster_mode(cluster));
    if (!settings.take_if("PreemptMode", {"OFF"}))
      partition.preempted_by = higher_neighbours(inventory, original);
    if (!partition.preempted_by.empty()) {
      const auto mode = settings.take("PreemptMode", read_mode);
      if (!mode) return std::nullopt;
      partition.when_preempted = *mode;
      take_grace_time(settings, partition);
    }
    // GANG is for the cluster alone, so a partition can only inherit it.
    if (has_option(settings.rest(), "PreemptMode", "GANG")) return std::nullopt;
    partition.settings = settings.rest();
  }
  return restated;
}

void drop_tiers_if_derived(Cluster& cluster) {
  const auto stated = cluster.partitions;
  const auto wanted = slurm::derive_tiers(Inventory(cluster)).tier;
  for (auto& partition : cluster.partitions) partition.tier.reset();
  if (slurm::derive_tiers(Inventory(cluster)).tier != wanted) cluster.partitions = stated;
}

void lift_partition_preemption(Cluster& cluster) {
  auto partitions =
      preempts_by(cluster, "preempt/partition_prio") ? with_preemptors(cluster) : std::nullopt;
  if (!partitions || !slurm::any_preempted(*partitions)) return;
  cluster.partitions = std::move(*partitions);
  take_cluster_keys(cluster, slurm::suspends_jobs(cluster) ? "SUSPEND,GANG" : "REQUEUE");
  drop_tiers_if_derived(cluster);
}

/// Makes `qos` the victim of `preemptors`, if its mode is one that a QOS can have in the model.
bool make_victim(Qos& qos, Names preemptors, const Cluster& cluster) {
  Remainder settings(qos.settings);
  const auto mode = read_mode(settings.peek("PreemptMode").value_or(cluster_mode(cluster)));
  if (!mode || mode == PreemptMode::suspend || contains(preemptors, qos.name)) return false;
  // We write a mode only where it is not the cluster's.
  if (mode != read_mode(cluster_mode(cluster))) settings.take("PreemptMode");
  qos.preempted_by = std::move(preemptors);
  qos.when_preempted = *mode;
  take_grace_time(settings, qos);
  qos.settings = settings.rest();
  return true;
}

void lift_qos_preemption(Cluster& cluster) {
  if (!preempts_by(cluster, "preempt/qos")) return;
  auto restated = cluster.qos;
  std::map<std::string, Names> preemptors;
  for (auto& qos : restated) {
    Remainder settings(qos.settings);
    for (const auto& victim : text::words(settings.take("Preempt").value_or(""), ","))
      preemptors[victim].push_back(qos.name);
    qos.settings = settings.rest();
  }
  for (auto& qos : restated) {
    const auto found = preemptors.find(qos.name);
    if (found != preemptors.end() && !make_victim(qos, found->second, cluster)) return;
  }
  if (preemptors.empty()) return;
  cluster.qos = std::move(restated);
  take_cluster_keys(cluster, "REQUEUE");
}

/// How many partitions each QOS serves, with one that a job can ask for counted as many.
std::map<std::string, int> uses_of_qos(const Cluster& cluster) {
  std::map<std::string, int> uses{{std::string(normal_qos), 2}};
  const auto share = [&](const Names& names) {
    for (const auto& name : names) uses[name] += 2;
  };
  for (const auto& partition : cluster.partitions) {
    ++uses[partition.qos];
    share(partition.access.qos);
    share(partition.access.deny_qos);
  }
  for (const auto& account : cluster.accounts) share(account.qos);
  for (const auto& user : cluster.users) {
    share(user.qos);
    for (const auto& each : user.associations) share(each.qos);
  }
  for (const auto& qos : cluster.qos) {
    share(qos.preempted_by);
    share(text::words(value_of(qos.settings, "Preempt").value_or(""), ","));
  }
  return uses;
}

bool says_nothing(const Qos& qos) {
  return qos.description.empty() && !qos.priority && qos.max_time.is_unlimited() &&
         !qos.limits.any() && !qos.over_limit && !qos.usage_factor && qos.preempted_by.empty() &&
         qos.settings.empty();
}

/// A QOS that serves one partition and nothing else is that partition's limits.
void lift_partition_limits(Cluster& cluster) {
  auto uses = uses_of_qos(cluster);
  for (auto& partition : cluster.partitions) {
    const auto qos = std::ranges::find(cluster.qos, partition.qos, &Qos::name);
    if (qos == cluster.qos.end() || uses[qos->name] != 1 || !qos->limits.any()) continue;
    partition.limits = std::exchange(qos->limits, {});
    partition.gpus_allowed = partition.limits.per_job.gpus != 0;
    if (!partition.gpus_allowed) partition.limits.per_job.gpus.reset();
    if (says_nothing(*qos)) cluster.qos.erase(qos);
  }
}

}  // namespace

void lift_intent(Cluster& cluster) {
  lift_partition_preemption(cluster);
  lift_qos_preemption(cluster);
  lift_partition_limits(cluster);
  std::erase_if(cluster.qos,
                [](const Qos& qos) { return qos.name == normal_qos && says_nothing(qos); });
}

}  // namespace cw::import
