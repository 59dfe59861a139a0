// NodeSet and PartitionName lines.
#include <map>

#include "hostlist/hostlist.h"
#include "import/lift.h"
#include "import/remainder.h"
#include "slurm/conf/derive.h"
#include "slurm/mechanism.h"
#include "slurm/syntax.h"
#include "spec/values.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::import {
namespace {

using Names = std::vector<std::string>;

/// Restates a Nodes= list: sets by name, whole classes by name, and the other hosts as ranges.
class NodeLists {
 public:
  explicit NodeLists(const Cluster& cluster) : inventory_(cluster) {}

  Names restate(const std::string& list) {
    const auto [entry, is_new] = known_.emplace(list, Names{});
    if (is_new) entry->second = items_of(list);
    return entry->second;
  }

 private:
  Names items_of(const std::string& list) {
    Names items;
    std::map<const NodeClass*, Names> members;
    for (const auto& item : hostlist::items(list)) {
      if (item == "ALL" || item == "all") return {"all"};
      // A malformed range stays as it is written, for `check` to explain.
      const auto hosts = hostlist::expand(item).value_or(Names{});
      if (hosts.empty() || find_named(inventory_.cluster().node_sets, item) != nullptr) {
        items.push_back(item);
        continue;
      }
      for (const auto& host : hosts) members[inventory_.class_of(host)].push_back(host);
    }
    for (auto& [nodes, hosts] : members) {
      std::ranges::sort(hosts, hostlist::precedes);
      hosts.erase(std::unique(hosts.begin(), hosts.end()), hosts.end());
      const bool whole = nodes != nullptr && hosts.size() == nodes->hosts.size();
      std::ranges::move(whole ? Names{nodes->name} : hostlist::items(hostlist::fold_fully(hosts)),
                        std::back_inserter(items));
    }
    return items;
  }

  Inventory inventory_;
  std::map<std::string, Names> known_;
};

Access take_access(Remainder& line) {
  for (const auto* key : {"AllowAccounts", "DenyAccounts", "AllowQos", "DenyQos"}) {
    if (const auto list = line.peek(key)) line.put(key, text::lower(*list));
  }
  for (const auto* key : {"AllowAccounts", "AllowGroups", "AllowQos", "AllocNodes"})
    line.take_if(key, {"ALL"});
  return {.accounts = line.take_list("AllowAccounts", spec::is_name),
          .deny_accounts = line.take_list("DenyAccounts", spec::is_name),
          .groups = line.take_list("AllowGroups", spec::is_login_name),
          .qos = line.take_list("AllowQos", spec::is_name),
          .deny_qos = line.take_list("DenyQos", spec::is_name)};
}

/// Slurm shows the weights as they are written, so they are taken only if ours read the same.
std::optional<Billing> read_billing(const std::string& value, bool has_gpus) {
  const Settings setting{{"weights", value}};
  const auto weight = [&](const char* resource,
                          std::string_view unit = "") -> std::optional<double> {
    auto text = argument_of(setting, "weights", resource).value_or("");
    if (text.ends_with(unit)) text.resize(text.size() - unit.size());
    const auto number = parse_number(text);
    return number ? std::optional(*number) : std::nullopt;
  };
  const Billing billing{weight("CPU"), weight("Mem", "G"), weight("GRES/gpu")};
  return text::join(slurm::billing_weights(billing, has_gpus), ",") == value
             ? std::optional(billing)
             : std::nullopt;
}

void lift_priorities(Remainder& line, Partition& partition) {
  // The old key sets both, whatever else the line says.
  if (const auto both = line.take("Priority")) {
    line.put("PriorityJobFactor", *both);
    line.put("PriorityTier", *both);
  }
  line.take_if("PriorityJobFactor", {"1"});
  line.take_if("PriorityTier", {"1"});
  partition.priority = line.take_number("PriorityJobFactor", 0, 65533);
  partition.tier = line.take_number("PriorityTier", 0, 65533);
}

void drop_defaults(Remainder& line, const Cluster& cluster) {
  for (const auto* key : {"Hidden", "LLN", "RootOnly", "ReqResv", "ExclusiveUser", "ExclusiveTopo",
                          "Exclusive", "OverSubscribe", "PowerDownOnIdle"})
    line.take_if(key, {"NO"});
  for (const auto* key : {"MaxNodes", "MaxCPUsPerNode", "MaxCPUsPerSocket"})
    line.take_if(key, {"UNLIMITED", "INFINITE"});
  for (const auto* key : {"MinNodes", "GraceTime"}) line.take_if(key, {"0"});
  line.take_if("State", {"UP"});
  const auto for_all =
      slurm::read_flag(value_of(cluster.slurm.settings, "DisableRootJobs").value_or("NO"));
  if (slurm::read_flag(line.peek("DisableRootJobs").value_or("")) == for_all)
    line.take("DisableRootJobs");
}

Partition partition_of(Remainder line, const Cluster& cluster, NodeLists& lists, bool has_gpus) {
  constexpr int largest = 1'000'000'000;
  if (const auto old = line.take("Shared"); old && !line.peek("OverSubscribe"))
    line.put("OverSubscribe", *old);
  drop_defaults(line, cluster);

  Partition partition;
  partition.name = line.take("PartitionName").value_or("");
  partition.nodes = lists.restate(line.take("Nodes").value_or(""));
  partition.is_default = line.take_flag("Default").value_or(false);
  partition.max_time = line.take_time("MaxTime").value_or(Duration::unlimited());
  partition.default_time = line.take_time("DefaultTime");
  partition.min_nodes = line.take_number("MinNodes", 1, largest);
  partition.max_nodes = line.take_number("MaxNodes", 0, largest);
  static_cast<MemoryPolicy&>(partition) = take_memory_policy(line);
  partition.default_cpus_per_gpu = line.take_number("DefCpuPerGPU", 1, 65535);
  partition.default_memory_per_gpu = line.take_mib("DefMemPerGPU");
  if (!line.peek("Exclusive")) partition.exclusive = line.take_if("OverSubscribe", {"EXCLUSIVE"});
  if (!line.peek("OverSubscribe")) partition.exclusive |= line.take_if("Exclusive", {"NODE"});
  partition.access = take_access(line);
  lift_priorities(line, partition);
  if (spec::is_name(line.peek("QOS").value_or("")))
    partition.qos = text::lower(line.take("QOS").value_or(""));
  partition.billing =
      line.take("TRESBillingWeights",
                [&](const std::string& value) { return read_billing(value, has_gpus); })
          .value_or(Billing{});
  partition.settings = line.rest();
  return partition;
}

void keep_last_default(std::vector<Partition>& partitions, Notes& notes) {
  Partition* chosen = nullptr;
  for (auto& partition : partitions) {
    if (!partition.is_default) continue;
    if (chosen != nullptr) {
      chosen->is_default = false;
      notes.add("overridden-setting", {},
                fmt::format("{} and {} are both the default partition, and Slurm takes the later",
                            text::quote(chosen->name), text::quote(partition.name)),
                "move 'default: true' if the other is meant");
    }
    chosen = &partition;
  }
}

}  // namespace

void lift_partitions(const Site& site, Cluster& cluster, Notes& notes) {
  for (const auto& line : site.node_sets)
    cluster.node_sets.push_back(
        {.name = line.front().value, .feature = value_of(line, "Feature").value_or("")});
  name_classes(cluster);
  NodeLists lists(cluster);
  for (std::size_t i = 0; i < site.node_sets.size(); ++i)
    cluster.node_sets[i].nodes = lists.restate(value_of(site.node_sets[i], "Nodes").value_or(""));
  const bool has_gpus = slurm::has_gpus(cluster);
  for (const auto& line : site.partitions)
    cluster.partitions.push_back(partition_of(Remainder(line), cluster, lists, has_gpus));
  keep_last_default(cluster.partitions, notes);
}

}  // namespace cw::import
