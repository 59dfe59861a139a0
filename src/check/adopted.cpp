// What we would have seen to ourselves, and a site under Slurm's defaults must state.
#include <fmt/core.h>

#include "check/rules.h"
#include "slurm/conf/derive.h"
#include "slurm/mechanism.h"
#include "slurm/tiers.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::check {
namespace {

KeyPath passed(const char* key) { return {"slurm", "settings", key}; }

void check_memory_stated(Review& review, const NodeClass& nodes) {
  if (nodes.memory != unstated_memory) return;
  review.report("unstated-memory", at(nodes) / "memory",
                fmt::format("{} has no RealMemory, so Slurm gives each node 1 MiB and refuses a "
                            "job that asks for more",
                            text::quote(nodes.name)),
                "add 'memory' with what 'slurmd -C' reports, or a little less");
}

void check_per_host_lists(Review& review, const NodeClass& nodes) {
  for (const std::string key : slurm::per_host_keys) {
    const auto list = value_of(nodes.settings, key);
    const auto given = list ? slurm::per_host_values({key, *list}).size() : nodes.hosts.size();
    if (given >= nodes.hosts.size() || given == 1) continue;
    review.report("bad-value", at(nodes) / "settings" / key,
                  fmt::format("Slurm stops on {} with only {} for {}", key,
                              text::count(static_cast<std::int64_t>(given), "value"),
                              text::count(std::ssize(nodes.hosts), "host")),
                  "give one for each host");
  }
}

void check_gres_types(Review& review, const NodeClass& nodes) {
  const auto line = slurm::node_line(nodes, "");
  for (const auto& item : text::words(value_of(line.settings(), "Gres").value_or(""), ",")) {
    const auto name = item.substr(0, item.find(':'));
    if (has_option(review.cluster.slurm.settings, "GresTypes", name)) continue;
    review.report(
        "no-effect", at(nodes) / (name == "gpu" ? "gpus" : "settings"),
        fmt::format("GresTypes does not list {}, so no job can ask for it", text::quote(name)),
        "add it to 'GresTypes' under 'slurm.settings'");
    return;
  }
}

/// Where the file first limits something, and where it first limits GPUs.
struct FirstLimits {
  KeyPath any;
  KeyPath gpus;

  void consider(const Limits& limits, const KeyPath& where) {
    const bool counts_gpus =
        limits.per_job.gpus || limits.per_user.gpus || limits.per_account.gpus || limits.total.gpus;
    if (any.empty() && limits.any()) any = where;
    if (gpus.empty() && counts_gpus) gpus = where;
  }
};

void check_enforcement(Review& review) {
  const auto& cluster = review.cluster;
  FirstLimits first;
  for (const auto& each : cluster.partitions)
    first.consider(slurm::limits_of(each), at(each) / "limits");
  for (const auto& each : cluster.qos) first.consider(each.limits, at(each) / "limits");
  for (const auto& each : cluster.accounts) first.consider(each.limits, at(each) / "limits");
  for (const auto& each : cluster.users) first.consider(each.limits, at(each) / "limits");

  const auto& settings = cluster.slurm.settings;
  const auto enforces = [&](const char* what) {
    return has_option(settings, "AccountingStorageEnforce", what);
  };
  if (!slurm::uses_database(cluster)) {
    if (cluster.qos.empty() && cluster.accounts.empty() && first.any.empty()) return;
    const char* section = cluster.accounts.empty() ? "partitions" : "accounts";
    review.report("no-effect", {cluster.qos.empty() ? section : "qos", key_itself},
                  "accounts, QOS and their limits live in slurmdbd, and this cluster has none",
                  "pass through 'AccountingStorageType: accounting_storage/slurmdbd'");
  } else if (!first.any.empty() && !enforces("limits") && !enforces("safe") && !enforces("all") &&
             !enforces("2")) {
    review.report("no-effect", first.any,
                  "AccountingStorageEnforce lacks 'limits', so Slurm enforces none",
                  "add it under 'slurm.settings'; only users in the database can then submit");
  } else if (!first.gpus.empty() && !has_option(settings, "AccountingStorageTRES", "gres/gpu")) {
    review.report("no-effect", first.gpus,
                  "AccountingStorageTRES lacks 'gres/gpu', so GPUs cannot be limited",
                  "add it under 'slurm.settings'");
  }
}

void check_preemption_pair(Review& review) {
  const auto& cluster = review.cluster;
  if (slurm::any_preempted(cluster.partitions) || slurm::any_preempted(cluster.qos)) return;
  const auto& settings = cluster.slurm.settings;
  const bool has_type = !value_of(settings, "PreemptType").value_or("none").ends_with("none");
  const auto mode = text::lower(value_of(settings, "PreemptMode").value_or("off"));
  if (has_type && (mode == "off" || mode == "gang")) {
    review.report("conflicting-keys", passed("PreemptType"),
                  "Slurm stops on a PreemptType with no PreemptMode",
                  "add 'PreemptMode: REQUEUE', or remove this");
  } else if (!has_type && mode != "off" && mode.find("gang") == std::string::npos) {
    review.report("conflicting-keys", passed("PreemptMode"),
                  "Slurm stops on a PreemptMode with no PreemptType",
                  "add 'PreemptType: preempt/partition_prio', or remove this");
  }
}

/// Until 25.11 it only had no effect.
void check_qos_without_database(Review& review, const Partition& partition) {
  const auto& access = partition.access;
  const bool listed = !access.qos.empty() || !access.deny_qos.empty();
  if (!listed && slurm::named_qos(partition).empty() && !slurm::limits_of(partition).any()) return;
  review.report("retired-setting", at(partition) / (listed ? "access" : "qos"),
                "since 25.11, slurmctld stops if a partition names a QOS and there is no slurmdbd",
                "remove it, or pass through 'AccountingStorageType: accounting_storage/slurmdbd'");
}

void check_tracking(Review& review) {
  const auto tracked =
      text::lower(value_of(review.cluster.slurm.settings, "AccountingStorageTRES").value_or(""));
  if (slurm::uses_database(review.cluster) ||
      (tracked.find("gres/") == std::string::npos && tracked.find("license/") == std::string::npos))
    return;
  review.report(
      "conflicting-keys", passed("AccountingStorageTRES"),
      "slurmctld stops if it is to record these resources and has no slurmdbd",
      "pass through 'AccountingStorageType: accounting_storage/slurmdbd', or remove this");
}

void check_selection(Review& review) {
  const auto& slurm = review.cluster.slurm;
  const auto options =
      options_of(text::lower(value_of(slurm.settings, "SelectTypeParameters").value_or("")));
  const bool by_part = std::ranges::any_of(options, [](const std::string& option) {
    return contains({"cr_cpu", "cr_core", "cr_socket"}, text::replace_all(option, "_memory", ""));
  });
  const bool whole = slurm::selects_whole_nodes(slurm);
  if (options.empty() || whole != by_part) return;
  review.report(
      "conflicting-keys", passed("SelectTypeParameters"),
      whole ? "slurmctld stops if select/linear, which gives out whole nodes, is told to give out "
              "parts"
            : "slurmctld stops unless it is told whether to give out CPUs, cores or sockets",
      whole ? "add 'SelectType: select/cons_tres'"
            : "start the list with CR_Core_Memory, for instance");
}

/// A site that leaves these to Slurm behaves differently on the two sides of 23.11.
void check_moved_defaults(Review& review) {
  const auto& slurm = review.cluster.slurm;
  if (slurm.version < SlurmVersion{23, 11}) return;
  const auto moved = [&](const char* key, const char* now, const char* before) {
    if (value_of(slurm.settings, key)) return;
    review.report("moved-default", {"slurm", "settings", key_itself},
                  fmt::format("{} is not set, and its default has been {} since 23.11; it was {}",
                              key, now, before),
                  "pass through the one that the site means");
  };
  moved("SelectType", "select/cons_tres", "select/linear");
  // With no weights, the two order jobs alike.
  const auto& weights = review.cluster.scheduling.priority;
  if (weights.age > 0 || weights.fair_share > 0 || weights.job_size > 0 || weights.partition > 0 ||
      weights.qos > 0)
    moved("PriorityType", "priority/multifactor", "priority/basic");
}

void check_decay(Review& review) {
  const auto& cluster = review.cluster;
  if (cluster.scheduling.fair_share.half_life.seconds > 0 ||
      value_of(cluster.slurm.settings, "PriorityUsageResetPeriod"))
    return;
  review.report("conflicting-keys", {"scheduling", "fair_share", "half_life"},
                "Slurm stops if use never decays and no reset is named",
                "pass through 'PriorityUsageResetPeriod: NONE', or a period");
}

}  // namespace

void check_adopted(Review& review) {
  if (!review.cluster.slurm.is_adopted()) return;
  for (const auto& nodes : review.cluster.nodes) {
    check_memory_stated(review, nodes);
    check_per_host_lists(review, nodes);
    check_gres_types(review, nodes);
  }
  if (!slurm::uses_database(review.cluster) &&
      review.cluster.slurm.version >= SlurmVersion{25, 11}) {
    for (const auto& partition : review.cluster.partitions)
      check_qos_without_database(review, partition);
  }
  check_enforcement(review);
  check_preemption_pair(review);
  check_tracking(review);
  check_selection(review);
  check_decay(review);
  check_moved_defaults(review);
}

}  // namespace cw::check
