// Passed-through keys together: what they need, and what they would undo.
#include <fmt/core.h>

#include "check/rules.h"
#include "slurm/conf/topology.h"
#include "slurm/keys.h"
#include "slurm/mechanism.h"
#include "slurm/tiers.h"
#include "text/text.h"

namespace cw::check {
namespace {

/// Keys that may be passed through unless the file has stated the intent that they would replace.
void forbid(Review& review, const Settings& settings, const KeyPath& owner, std::string_view keys,
            std::string_view intent) {
  for (const auto& key : text::words(keys)) {
    if (!value_of(settings, key)) continue;
    review.report("modelled-setting", owner / "settings" / key / key_itself,
                  fmt::format("{} would override {}", key, intent), "keep one or the other");
  }
}

void check_overrides(Review& review) {
  const auto& cluster = review.cluster;
  const auto& global = cluster.slurm.settings;
  const bool preempts =
      slurm::any_preempted(cluster.partitions) || slurm::any_preempted(cluster.qos);
  // At an adopted site, a mode may stand where nothing is preempted under it.
  const bool adopted = cluster.slurm.is_adopted();
  if (preempts)
    forbid(review, global, {"slurm"}, adopted ? "PreemptType" : "PreemptType PreemptMode",
           "'preempted_by'");
  if (!cluster.slurm.shared_state.empty())
    forbid(review, global, {"slurm"}, "StateSaveLocation", "'shared_state'");
  if (slurm::enforces_accounting(cluster) && !slurm::uses_database(cluster) && !adopted) {
    forbid(review, global, {"slurm"}, "AccountingStorageType",
           "the accounts and limits, which live in slurmdbd");
  }
  for (const auto& partition : cluster.partitions) {
    const auto& own = partition.settings;
    if (slurm::any_preempted(cluster.partitions)) {
      const bool idle_mode = adopted && partition.preempted_by.empty();
      forbid(review, own, at(partition),
             idle_mode ? "PriorityTier Priority" : "PriorityTier Priority PreemptMode",
             "'preempted_by'");
    } else if (partition.tier) {
      forbid(review, own, at(partition), "PriorityTier Priority", "'tier'");
    }
    if (slurm::limits_of(partition).any() || !partition.qos.empty())
      forbid(review, own, at(partition), "QOS", "the QOS that holds this partition's limits");
    if (partition.exclusive)
      forbid(review, own, at(partition), "OverSubscribe Shared Exclusive", "'exclusive'");
  }
}

/// slurmctld and slurmdbd each load the plugin, and each stops if it cannot read the key.
void check_jwt_key(Review& review, const Settings& settings, const char* section,
                   std::string_view daemon) {
  if (!slurm::has_option(settings, "AuthAltTypes", "auth/jwt")) return;
  auto key = slurm::argument_of(settings, "AuthAltParameters", "jwt_key");
  if (!key) key = slurm::argument_of(settings, "AuthAltParameters", "jwks");
  const auto& files = review.cluster.slurm.site_files;
  const auto is_default_key = [](const std::string& file) {
    return file.ends_with("/jwt_hs256.key");
  };
  if (key ? contains(files, *key) : std::ranges::any_of(files, is_default_key)) return;
  review.tolerate("missing-site-file",
                  {"slurm", section, key ? "AuthAltParameters" : "AuthAltTypes"},
                  fmt::format("{} will stop at start-up without {}, and nothing here provides it",
                              daemon, key.value_or("jwt_hs256.key in its state directory")),
                  fmt::format("install it, unreadable to others, on every host that runs {}; then "
                              "list it under 'slurm.site_files'",
                              daemon));
}

void check_prolog_flags(Review& review) {
  const auto& settings = review.cluster.slurm.settings;
  const KeyPath where{"slurm", "settings", "PrologFlags"};
  const auto has = [&](const char* flag) {
    return slurm::has_option(settings, "PrologFlags", flag);
  };
  if (!has("Contain") && !has("X11")) return;
  const auto tracker = value_of(settings, "ProctrackType").value_or("proctrack/cgroup");
  if (has("NoHold")) {
    review.report("conflicting-keys", where, "slurmctld stops if NoHold is set with Contain or X11",
                  "remove NoHold");
  } else if (has("X11") && tracker.ends_with("linuxproc")) {
    review.report("conflicting-keys", where,
                  "slurmctld stops if X11 is set with proctrack/linuxproc", "remove ProctrackType");
  } else if (!tracker.ends_with("cgroup")) {
    review.report(
        "no-effect", where,
        fmt::format("slurmctld runs on, but logs that Contain does not work with {}", tracker),
        "remove ProctrackType, so that jobs are tracked by cgroup");
  }
}

void check_topology_file(Review& review) {
  const auto plugin = value_of(review.cluster.slurm.settings, "TopologyPlugin").value_or("");
  if ((!plugin.ends_with("tree") && !plugin.ends_with("block")) ||
      !slurm::topology_lines(review.cluster).empty() ||
      slurm::installs_own_topology(review.cluster.slurm))
    return;
  review.tolerate(
      "missing-site-file", {"slurm", "settings", "TopologyPlugin"},
      "slurmctld will stop at start-up without topology.conf, and nothing here provides it",
      "give its lines in 'slurm.topology'; or install it, and list it under 'slurm.site_files'");
}

void check_requeue(Review& review) {
  const auto requeues = [](const Preemptible& item) {
    return !item.preempted_by.empty() && item.when_preempted == PreemptMode::requeue;
  };
  const auto& cluster = review.cluster;
  if (value_of(cluster.slurm.settings, "JobRequeue") != "0") return;
  if (std::ranges::none_of(cluster.partitions, requeues) &&
      std::ranges::none_of(cluster.qos, requeues))
    return;
  review.report(
      "preemption-side-effect", {"slurm", "settings", "JobRequeue"},
      "a preempted job is cancelled, not requeued, unless it was submitted with --requeue",
      "remove this, or tell users of that option");
}

void check_selector(Review& review) {
  const auto& settings = review.cluster.slurm.settings;
  const bool linear = slurm::selects_whole_nodes(review.cluster.slurm);
  const bool tree = value_of(settings, "TopologyPlugin").value_or("").ends_with("tree");
  if (linear && tree && review.cluster.slurm.version >= SlurmVersion{24, 5}) {
    review.report("retired-setting", {"slurm", "settings", "SelectType"},
                  "since 24.05, Slurm will not start with select/linear and topology/tree together",
                  "remove SelectType, and set 'exclusive: true' on the partitions");
  }
}

}  // namespace

void check_setting_effects(Review& review) {
  check_overrides(review);
  check_jwt_key(review, review.cluster.slurm.settings, "settings", "slurmctld");
  check_jwt_key(review, review.cluster.slurm.database_settings, "database_settings", "slurmdbd");
  check_prolog_flags(review);
  check_topology_file(review);
  check_requeue(review);
  check_selector(review);
}

}  // namespace cw::check
