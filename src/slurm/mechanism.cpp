#include "slurm/mechanism.h"

#include <map>

#include <fmt/core.h>

#include "hostlist/hostlist.h"
#include "slurm/tiers.h"
#include "text/text.h"

namespace cw::slurm {
namespace {

/// The most that each CPU can have while every CPU of every node is in use.
std::optional<Bytes> even_share(const std::vector<Share>& shares, const MemoryPolicy& caps) {
  std::optional<std::int64_t> least;
  for (const auto& [nodes, count] : shares) {
    if (!nodes->is_sound()) continue;
    const auto memory =
        std::min(nodes->job_memory(), caps.max_memory_per_node.value_or(nodes->memory));
    const auto share =
        std::min(memory.mib() / nodes->job_cpus(), caps.max_memory_per_cpu.value_or(memory).mib());
    least = std::min(least.value_or(share), share);
  }
  if (!least) return std::nullopt;
  return Bytes::from_mib(std::max<std::int64_t>(*least, 1));
}

/// Until 23.11, Slurm gave out whole nodes in the order of submission unless told otherwise.
bool has_old_defaults(const SlurmSetup& slurm) {
  return slurm.is_adopted() && slurm.version < SlurmVersion{23, 11};
}

/// `skipped` devices of the same maker come before these.
Settings gpu_record(const Gpus& gpus, int skipped) {
  const bool amd = gpus.vendor == GpuVendor::amd;
  const int first = (amd ? 128 : 0) + skipped;
  const int last = first + gpus.device_count() - 1;
  const auto numbers = first == last ? std::to_string(first) : fmt::format("[{}-{}]", first, last);

  Settings record{{"Name", "gpu"}};
  if (const auto type = gres_type(gpus); !type.empty()) record.push_back({"Type", type});
  record.push_back({"File", (amd ? "/dev/dri/renderD" : "/dev/nvidia") + numbers});
  record.push_back({"Flags", amd ? "amd_gpu_env" : "nvidia_gpu_env"});
  return record;
}

}  // namespace

MemoryPolicy memory_policy(const Inventory& inventory, const Partition& partition) {
  const MemoryPolicy& own = partition;
  const MemoryPolicy& shared = inventory.cluster().scheduling;
  const auto& defaults = own.has_default() ? own : shared;
  const auto& caps = own.has_cap() ? own : shared;
  const bool as_stated = defaults.has_default() || inventory.cluster().slurm.is_adopted();
  return {
      as_stated ? defaults.default_memory_per_cpu : even_share(inventory.shares(partition), caps),
      defaults.default_memory_per_node, caps.max_memory_per_cpu, caps.max_memory_per_node};
}

Bytes largest_memory_request(const NodeClass& nodes, const MemoryPolicy& policy) {
  const auto memory = nodes.job_memory();
  const auto per_cpu = std::min(memory, policy.max_memory_per_cpu.value_or(memory));
  return Bytes::from_mib(std::min({memory.mib(), per_cpu.mib() * nodes.job_cpus(),
                                   policy.max_memory_per_node.value_or(memory).mib()}));
}

Bytes default_memory_of_one_core(const NodeClass& nodes, const MemoryPolicy& policy) {
  if (policy.default_memory_per_cpu)
    return Bytes::from_mib(policy.default_memory_per_cpu->mib() * nodes.cpus_per_core());
  return Bytes::from_mib(policy.default_memory_per_node.value_or(nodes.job_memory()).mib());
}

Limits limits_of(const Partition& partition) {
  auto limits = partition.limits;
  if (!partition.gpus_allowed) limits.per_job.gpus = 0;
  return limits;
}

std::string partition_qos_name(const Partition& partition) {
  return partition.qos.empty() ? "partition_" + text::lower(partition.name) : partition.qos;
}

std::string named_qos(const Partition& partition) {
  return text::lower(value_of(partition.settings, "QOS").value_or(partition.qos));
}

bool uses_database(const Settings& slurm_conf) {
  return text::lower(value_of(slurm_conf, "AccountingStorageType").value_or(""))
      .ends_with("slurmdbd");
}

bool uses_database(const Cluster& cluster) {
  const auto& passed = cluster.slurm.settings;
  return value_of(passed, "AccountingStorageType") ? uses_database(passed)
                                                   : !cluster.slurm.is_adopted();
}

OverLimit over_limit(const Cluster& cluster, std::string_view qos) {
  const auto usual = cluster.slurm.is_adopted() ? OverLimit::wait : cluster.scheduling.over_limit;
  const auto* found = find_named(cluster.qos, qos);
  if (found == nullptr) return usual;
  return has_option(found->settings, "Flags", "DenyOnLimit") ? OverLimit::reject
                                                             : found->over_limit.value_or(usual);
}

bool enforces_accounting(const Cluster& cluster) {
  if (cluster.slurm.is_adopted()) {
    // Each of these implies the first.
    return uses_database(cluster) &&
           std::ranges::any_of(
               std::array{"associations", "limits", "qos", "safe", "wckeys", "all", "1", "2"},
               [&](const char* option) {
                 return has_option(cluster.slurm.settings, "AccountingStorageEnforce", option);
               });
  }
  return !cluster.accounts.empty() || !cluster.qos.empty() ||
         std::ranges::any_of(cluster.partitions,
                             [](const Partition& p) { return limits_of(p).any(); });
}

Duration backfill_window(const Cluster& cluster) {
  auto longest = Duration::from_days(1);
  if (cluster.slurm.is_adopted()) return cluster.scheduling.backfill.window.value_or(longest);
  for (const auto& partition : cluster.partitions) longest = std::max(longest, partition.max_time);
  return cluster.scheduling.backfill.window.value_or(std::min(longest, longest_backfill_window));
}

Duration backfill_resolution(const Cluster& cluster) {
  const auto days = backfill_window(cluster).seconds / Duration::from_days(1).seconds;
  return cluster.scheduling.backfill.resolution.value_or(Duration::from_minutes(
      std::clamp<std::int64_t>(days, 1, cluster.slurm.is_adopted() ? 1 : 10)));
}

bool selects_whole_nodes(const SlurmSetup& slurm) {
  const auto type = value_of(slurm.settings, "SelectType");
  return type ? type->ends_with("linear") : has_old_defaults(slurm);
}

bool books_memory(const SlurmSetup& slurm, const Settings& partition) {
  auto parameters = value_of(partition, "SelectTypeParameters");
  if (!parameters || selects_whole_nodes(slurm))
    parameters = value_of(slurm.settings, "SelectTypeParameters");
  if (parameters) return text::lower(*parameters).find("memory") != std::string::npos;
  return !slurm.is_adopted() || !selects_whole_nodes(slurm);
}

bool weighs_priority(const SlurmSetup& slurm) {
  const auto type = value_of(slurm.settings, "PriorityType");
  return type ? type->ends_with("multifactor") : !has_old_defaults(slurm);
}

bool has_gpus(const Cluster& cluster) {
  return std::ranges::any_of(cluster.nodes, [](const NodeClass& n) { return n.gpus.count > 0; });
}

bool autodetects(const Settings& record) {
  return text::lower(value_of(record, "AutoDetect").value_or("off")) != "off";
}

std::string gres_type(const Gpus& gpus) {
  if (!gpus.type.empty()) return gpus.type;
  auto type = part_key(gpus.name).substr(0, 32);
  std::erase_if(type, [](char c) { return !text::is_alphanumeric(c); });
  // Slurm would read a type such as "4090" as a count.
  return !type.empty() && text::is_digit(type.front()) ? "gpu" + type : type;
}

std::string gpu_request(const Gpus& gpus, std::int64_t count) {
  const auto type = gres_type(gpus);
  return type.empty() ? fmt::format("gpu:{}", count) : fmt::format("gpu:{}:{}", type, count);
}

std::string scratch_path(const Cluster& cluster) {
  const auto found = std::ranges::find_if(
      cluster.nodes, [](const NodeClass& nodes) { return nodes.scratch.size.count > 0; });
  return found == cluster.nodes.end() ? "" : found->scratch.path;
}

std::vector<Gpus> gpu_kinds(const NodeClass& nodes) {
  auto kinds = nodes.more_gpus;
  if (nodes.gpus.count > 0) kinds.insert(kinds.begin(), nodes.gpus);
  return kinds;
}

std::vector<Settings> gpu_records(const NodeClass& nodes) {
  std::vector<Settings> records;
  std::map<GpuVendor, int> numbered;
  for (const auto& gpus : gpu_kinds(nodes)) {
    records.push_back(gpu_record(gpus, numbered[gpus.vendor]));
    numbered[gpus.vendor] += gpus.device_count();
  }
  return records;
}

std::vector<Settings> gres_records(const NodeClass& nodes) {
  auto records = nodes.gres;
  const bool replaced = std::ranges::any_of(records, [](const Settings& record) {
    return value_of(record, "Name") == "gpu" || autodetects(record);
  });
  const auto ours = replaced ? std::vector<Settings>() : gpu_records(nodes);
  records.insert(records.begin(), ours.begin(), ours.end());
  return records;
}

std::vector<std::string> device_files(const Settings& record) {
  constexpr std::size_t most = 1024;
  std::vector<std::string> files;
  for (const auto& item :
       hostlist::items(value_of(record, "File").value_or(value_of(record, "Files").value_or("")))) {
    const auto name_starts = item.rfind('/') + 1;
    const auto name = item.substr(name_starts);
    for (const auto& each : hostlist::expand(name, most).value_or(std::vector{name})) {
      if (files.size() < most) files.push_back(item.substr(0, name_starts) + each);
    }
  }
  return files;
}

}  // namespace cw::slurm
