// The model to a cluster file, for the keys that an import sets. Defaults are left out.
#include "hostlist/hostlist.h"
#include "import/lift.h"
#include "import/yaml_text.h"
#include "slurm/bounds.h"
#include "slurm/conf/derive.h"
#include "text/text.h"

namespace cw::import {
namespace {

using Names = std::vector<std::string>;

Yaml yaml(const std::string& text) { return Yaml::text(text); }
Yaml yaml(int number) { return Yaml::plain(std::to_string(number)); }
Yaml yaml(double number) { return Yaml::plain(fmt::format("{}", number)); }
Yaml yaml(bool flag) { return Yaml::plain(flag ? "true" : "false"); }
Yaml yaml(Duration time) { return Yaml::plain(to_string(time)); }
Yaml yaml(OverLimit policy) { return Yaml::plain(policy == OverLimit::reject ? "reject" : "wait"); }
Yaml yaml(PreemptMode mode) { return Yaml::plain(text::lower(slurm::slurm_name(mode))); }
Yaml yaml(AdminLevel level) {
  return Yaml::plain(level == AdminLevel::is_operator ? "operator" : "administrator");
}

/// In Slurm's own units, even where the size is a round number of GB.
Yaml yaml(Bytes size) {
  const auto round = to_string(size);
  return Yaml::plain(round.ends_with("iB") ? round : fmt::format("{} MiB", size.mib()));
}

Yaml yaml(const Settings& settings) {
  Yaml mapping;
  for (const auto& [key, value] : settings) {
    const auto number = text::whole_number(value);
    mapping.set(
        key, number && std::to_string(*number) == value ? Yaml::plain(value) : Yaml::text(value));
  }
  return mapping;
}

Yaml yaml(const Gpus& gpus);
Yaml yaml(const Membership& membership);

template <class T>
Yaml yaml(const std::vector<T>& items) {
  std::vector<Yaml> list;
  list.reserve(items.size());
  for (const auto& item : items) list.push_back(yaml(item));
  return Yaml::list(std::move(list));
}

/// A mapping of the values that differ from their defaults. Each step gives an rvalue, so that a
/// chain's result is moved into its parent; a chain whose result is not used changes it in place.
class Fields : public Yaml {
 public:
  template <class T>
  Fields&& add(std::string_view key, const T& value, const T& usual = {}) {
    if (value != usual) set(key, yaml(value));
    return std::move(*this);
  }

  template <class T>
  Fields&& add(std::string_view key, const std::optional<T>& value) {
    if (value) set(key, yaml(*value));
    return std::move(*this);
  }

  /// A list of one name is written as that name.
  Fields&& add_names(std::string_view key, const Names& names) {
    return nest(key, names.size() == 1 ? yaml(names.front()) : yaml(names));
  }

  Fields&& nest(std::string_view key, Yaml value) {
    set_if_any(key, std::move(value));
    return std::move(*this);
  }
};

Yaml yaml(const Gpus& gpus) {
  return Fields()
      .add("count", gpus.count)
      .add("type", gpus.type)
      .add("vendor", std::string(gpus.vendor == GpuVendor::amd ? "amd" : ""));
}

Yaml yaml(const Controllers& role) {
  if (role.reached_at.empty() && role.hosts.size() == 1) return yaml(role.hosts.front());
  return role.reached_at.empty()
             ? yaml(role.hosts)
             : Fields().add_names("hosts", role.hosts).add_names("reached_at", role.reached_at);
}

Yaml yaml(const SlurmSetup& slurm) {
  const auto range = slurm::controller_ports(slurm.ports);
  Fields ports;
  if (range != "6817") ports.set("controller", Yaml::plain(range));
  ports.add("node", slurm.ports.node, 6818).add("accounting", slurm.ports.accounting, 6819);
  return Fields()
      .add("version", to_string(slurm.version))
      .add("defaults", std::string("slurm"))
      .nest("ports", ports)
      .add("shared_state", slurm.shared_state)
      .nest("settings", yaml(slurm.settings).as_block())
      .add("cgroup_settings", slurm.cgroup_settings)
      .add("database_settings", slurm.database_settings)
      .nest("lines", yaml(slurm.lines).as_block())
      .nest("gres", yaml(slurm.gres).as_block())
      .nest("topology", yaml(slurm.topology).as_block())
      .as_block();
}

Yaml yaml(const NodeClass& nodes) {
  return Fields()
      .add("hosts", hostlist::fold_fully(nodes.hosts))
      .nest("cpu", Fields()
                       .add("sockets", nodes.cpu.sockets)
                       .add("cores", nodes.cpu.cores)
                       .add("threads_per_core", nodes.cpu.threads_per_core))
      .add("smt", nodes.smt)
      .add("cpus", nodes.stated_cpus)
      .add("boards", nodes.boards, 1)
      .add("memory", nodes.memory, unstated_memory)
      .add("reserved_memory", nodes.reserved_memory)
      .add("reserved_cores", nodes.reserved_cores)
      .nest("gpus", yaml(nodes.gpus))
      .nest("more_gpus", yaml(nodes.more_gpus))
      .add_names("features", nodes.features)
      .add("weight", nodes.weight)
      .add("host_weights", nodes.host_weights)
      .add("settings", nodes.settings)
      .add("gres", nodes.gres);
}

Yaml yaml(const NodeSet& set) {
  return Fields().add_names("nodes", set.nodes).add("feature", set.feature);
}

Yaml yaml(const Limits& limits) {
  Fields all;
  for (const auto& [key, member] : slurm::quota_fields) {
    const auto& quota = limits.*member;
    all.nest(key, Fields()
                      .add("nodes", quota.nodes)
                      .add("cpus", quota.cpus)
                      .add("gpus", quota.gpus)
                      .add("memory", quota.memory)
                      .add("running_jobs", quota.running_jobs)
                      .add("submitted_jobs", quota.submitted_jobs));
  }
  return all;
}

void add_memory_policy(Fields& fields, const MemoryPolicy& policy) {
  fields.add("default_memory_per_cpu", policy.default_memory_per_cpu)
      .add("default_memory_per_node", policy.default_memory_per_node)
      .add("max_memory_per_cpu", policy.max_memory_per_cpu)
      .add("max_memory_per_node", policy.max_memory_per_node);
}

void add_preemption(Fields& fields, const Preemptible& victim) {
  fields.add("preempted_by", victim.preempted_by)
      .add("when_preempted", victim.when_preempted)
      .add("grace_time", victim.grace_time);
}

Yaml yaml(const Access& access) {
  return Fields()
      .add_names("accounts", access.accounts)
      .add_names("deny_accounts", access.deny_accounts)
      .add_names("groups", access.groups)
      .add_names("qos", access.qos)
      .add_names("deny_qos", access.deny_qos);
}

Yaml yaml(const Partition& partition) {
  Fields fields;
  fields.set("nodes",
             partition.nodes.size() == 1 ? yaml(partition.nodes.front()) : yaml(partition.nodes));
  fields.add("default", partition.is_default)
      .add("max_time", partition.max_time, Duration::unlimited())
      .add("default_time", partition.default_time)
      .add("min_nodes", partition.min_nodes)
      .add("max_nodes", partition.max_nodes);
  add_memory_policy(fields, partition);
  fields.add("default_cpus_per_gpu", partition.default_cpus_per_gpu)
      .add("default_memory_per_gpu", partition.default_memory_per_gpu)
      .add("gpus", std::string(partition.gpus_allowed ? "" : "none"))
      .add("exclusive", partition.exclusive)
      .nest("access", yaml(partition.access))
      .add("priority", partition.priority)
      .add("tier", partition.tier)
      .add("qos", partition.qos)
      .nest("limits", yaml(partition.limits));
  add_preemption(fields, partition);
  const auto& billing = partition.billing;
  return fields
      .nest("billing", Fields()
                           .add("cpu", billing.cpu)
                           .add("memory_gib", billing.memory_gib)
                           .add("gpu", billing.gpu))
      .add("settings", partition.settings);
}

Yaml yaml(const Qos& qos) {
  Fields fields;
  fields.add("description", qos.description)
      .add("priority", qos.priority)
      .add("max_time", qos.max_time, Duration::unlimited())
      .nest("limits", yaml(qos.limits))
      .add("over_limit", qos.over_limit)
      .add("usage_factor", qos.usage_factor);
  add_preemption(fields, qos);
  return fields.add("settings", qos.settings);
}

Fields&& add_association(Fields&& fields, const Association& association) {
  return fields.add("share", association.share)
      .add("share", std::string(association.shares_with_parent ? "parent" : ""))
      .add_names("qos", association.qos)
      .add("default_qos", association.default_qos)
      .add("max_time", association.max_time, Duration::unlimited())
      .nest("limits", yaml(association.limits))
      .add("settings", association.settings);
}

Yaml yaml(const Account& account) {
  return add_association(Fields()
                             .add("description", account.description)
                             .add("organization", account.organization)
                             .add("parent", account.parent, std::string("root"))
                             .add_names("coordinators", account.coordinators),
                         account);
}

Yaml yaml(const Membership& membership) {
  return add_association(
      Fields().add("account", membership.account).add("partition", membership.partition),
      membership);
}

Yaml yaml(const User& user) {
  Fields fields;
  add_association(fields.add_names("accounts", user.accounts).add("admin", user.admin), user)
      .nest("associations", yaml(user.associations));
  if (fields.size() > 1) return fields;
  return user.accounts.size() == 1 ? yaml(user.accounts.front()) : yaml(user.accounts);
}

Yaml yaml(const Group& /*kept_by_a_directory*/) { return {}; }

Yaml yaml(const Scheduling& policy) {
  const auto usual = blank_cluster().scheduling;
  const auto& backfill = policy.backfill;
  const auto& weights = policy.priority;
  Fields fields;
  fields.add("backfill", backfill.enabled, true)
      .nest("backfill", Fields()
                            .add("window", backfill.window)
                            .add("resolution", backfill.resolution)
                            .add("interval", backfill.interval, usual.backfill.interval)
                            .add("depth", backfill.depth, usual.backfill.depth))
      .nest("priority", Fields()
                            .add("age", weights.age)
                            .add("fair_share", weights.fair_share)
                            .add("job_size", weights.job_size)
                            .add("partition", weights.partition)
                            .add("qos", weights.qos)
                            .add("max_age", weights.max_age, usual.priority.max_age)
                            .add("favor_small", weights.favor_small))
      .nest("fair_share",
            Fields().add("half_life", policy.fair_share.half_life, usual.fair_share.half_life))
      .add("over_limit", policy.over_limit, usual.over_limit)
      .add("max_jobs", policy.max_jobs)
      .add("max_array_size", policy.max_array_size);
  add_memory_policy(fields, policy);
  return fields.as_block();
}

template <class T>
Yaml by_name(const std::vector<T>& items) {
  Yaml mapping;
  for (const auto& item : items) mapping.set(item.name, yaml(item));
  return std::move(mapping.as_block());
}

}  // namespace

ClusterText cluster_text(const Cluster& cluster) {
  const auto& roles = cluster.roles;
  Fields file;
  file.add("format", cluster.format)
      .add("name", cluster.name)
      .nest("roles", Fields()
                         .nest("controller", yaml(roles.controller))
                         .nest("backup_controller", yaml(roles.backup_controller))
                         .add_names("accounting", roles.accounting.hosts));
  file.set("nodes", by_name(cluster.nodes))
      .set_if_any("node_sets", by_name(cluster.node_sets))
      .set("partitions", by_name(cluster.partitions))
      .set_if_any("scheduling", yaml(cluster.scheduling))
      .set_if_any("qos", by_name(cluster.qos))
      .set_if_any("accounts", by_name(cluster.accounts))
      .set_if_any("users", by_name(cluster.users))
      .set_if_any("groups", by_name(cluster.groups))
      .set("slurm", yaml(cluster.slurm));
  return {
      "# Imported from Slurm by Clusterwright. What this file does not state is Slurm's own "
      "default.\n" +
          file.document(),
      file.values()};
}

}  // namespace cw::import
