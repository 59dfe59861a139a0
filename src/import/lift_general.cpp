// slurm.conf's settings for the whole cluster.
#include "import/lift.h"
#include "import/remainder.h"
#include "slurm/conf/derive.h"
#include "slurm/mechanism.h"
#include "slurm/syntax.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::import {
namespace {

/// "host", "host(address)", or "one,other(address)".
void add_controller(const std::string& value, Controllers& role) {
  const auto parts = text::words(value, "()");
  if (parts.empty()) return;
  std::ranges::move(text::words(parts.front(), ","), std::back_inserter(role.hosts));
  role.reached_at.push_back(parts.back());
}

/// ControlMachine and BackupController, with their addresses, as SlurmctldHost would have them.
std::vector<std::string> take_old_controllers(Remainder& settings) {
  std::vector<std::string> values;
  for (const auto& [host_key, address_key] :
       {std::pair("ControlMachine", "ControlAddr"), std::pair("BackupController", "BackupAddr")}) {
    const auto host = settings.take(host_key);
    const auto address = settings.take(address_key);
    if (host) values.push_back(address ? fmt::format("{}({})", *host, *address) : *host);
  }
  return values;
}

void lift_controllers(const Site& site, Remainder& settings, Cluster& cluster, Notes& notes) {
  const auto old = take_old_controllers(settings);
  if (!old.empty() && !site.controllers.empty()) {
    notes.add("overridden-setting", {},
              "Slurm ignores ControlMachine and BackupController beside SlurmctldHost",
              "check the controllers under 'roles'");
  }
  auto& roles = cluster.roles;
  for (const auto& value : site.controllers.empty() ? old : site.controllers)
    add_controller(value,
                   roles.controller.hosts.empty() ? roles.controller : roles.backup_controller);
  for (auto* role : {&roles.controller, &roles.backup_controller}) {
    if (role->reached_at == role->hosts) role->reached_at.clear();
  }
  const auto state = settings.peek("StateSaveLocation").value_or("");
  if (!roles.backup_controller.hosts.empty() && state.starts_with('/') &&
      text::made_of(state, "/_-.")) {
    cluster.slurm.shared_state = state;
    settings.take("StateSaveLocation");
  }
}

void lift_ports(Remainder& settings, Cluster& cluster) {
  constexpr int highest = 65535;
  const auto range = settings.take("SlurmctldPort", [](std::string_view value) {
    const auto ends = text::split(value, '-');
    const auto first = text::whole_number(ends.front()).value_or(0);
    const auto last = text::whole_number(ends.back()).value_or(0);
    const bool valid = ends.size() <= 2 && first > 0 && first <= last && last <= highest;
    return valid ? std::optional(std::pair<int, int>(first, last)) : std::nullopt;
  });
  auto& ports = cluster.slurm.ports;
  if (range) std::tie(ports.controller, ports.last_controller) = *range;
  ports.node = settings.take_number("SlurmdPort", 1, highest).value_or(ports.node);

  // With no slurmdbd these two mean nothing, and we would not write them.
  if (!slurm::uses_database(settings.rest())) return;
  ports.accounting =
      settings.take_number("AccountingStoragePort", 1, highest).value_or(ports.accounting);
  if (const auto host = settings.peek("AccountingStorageHost");
      host && text::made_of(*host, "-_.") && !host->empty()) {
    cluster.roles.accounting.hosts = {*host};
    settings.take("AccountingStorageHost");
  }
}

/// Slurm shows SchedulerParameters as written, and ours come first in it. So they are taken only
/// if they lead the list in our order; if not, the model reads them where they pass through.
void lift_backfill(Remainder& settings, Backfill& backfill) {
  auto options = text::words(settings.peek("SchedulerParameters").value_or(""), ",");
  const auto take = [&](std::string_view name, std::int64_t most,
                        std::int64_t usual = 0) -> std::optional<std::int64_t> {
    if (options.empty() || !options.front().starts_with(name)) return std::nullopt;
    const auto number = text::whole_number(options.front().substr(name.size())).value_or(0);
    if (number < 1 || number > most || number == usual) return std::nullopt;
    options.erase(options.begin());
    return number;
  };
  auto taken = backfill;
  if (const auto minutes = take("bf_window=", 43'200))
    taken.window = Duration::from_minutes(*minutes);
  if (const auto seconds = take("bf_resolution=", 3600)) taken.resolution = Duration{*seconds};
  if (const auto seconds = take("bf_interval=", 10'800, taken.interval.seconds))
    taken.interval = Duration{*seconds};
  if (const auto jobs = take("bf_max_job_test=", 1'000'000, taken.depth))
    taken.depth = static_cast<int>(*jobs);

  const Settings others{{"SchedulerParameters", text::join(options, ",")}};
  const auto remains = [&](const char* option) {
    return has_option(others, "SchedulerParameters", option);
  };
  if (std::ranges::any_of(
          std::array{"bf_window", "bf_resolution", "bf_interval", "bf_max_job_test"}, remains))
    return;
  backfill = taken;
  settings.take("SchedulerParameters");
  if (!options.empty()) settings.put("SchedulerParameters", others.front().value);
}

void lift_priority(Remainder& settings, Scheduling& policy) {
  const auto weight = [&](const char* key) {
    return settings.take_number(key, 0, 800'000'000).value_or(0);
  };
  const auto span = [&](const char* key, Duration usual) {
    const auto value = slurm::read_time(settings.peek(key).value_or(""));
    return value && !value->is_unlimited() ? settings.take_time(key).value_or(usual) : usual;
  };
  policy.priority = {.age = weight("PriorityWeightAge"),
                     .fair_share = weight("PriorityWeightFairshare"),
                     .job_size = weight("PriorityWeightJobSize"),
                     .partition = weight("PriorityWeightPartition"),
                     .qos = weight("PriorityWeightQOS"),
                     .max_age = span("PriorityMaxAge", policy.priority.max_age),
                     .favor_small = settings.take_flag("PriorityFavorSmall").value_or(false)};
  policy.fair_share.half_life = span("PriorityDecayHalfLife", policy.fair_share.half_life);
}

void lift_scheduling(Remainder& settings, Scheduling& policy) {
  static_cast<MemoryPolicy&>(policy) = take_memory_policy(settings);
  settings.take_if("SchedulerType", {"sched/backfill"});
  policy.backfill.enabled = !settings.take_if("SchedulerType", {"sched/builtin"});
  if (policy.backfill.enabled) lift_backfill(settings, policy.backfill);
  lift_priority(settings, policy);
  if (settings.take_if("EnforcePartLimits", {"ALL"})) policy.over_limit = OverLimit::reject;
  if (const auto flag = settings.take_flag("EnforcePartLimits"); flag == true)
    settings.put("EnforcePartLimits", "ANY");
  policy.max_jobs = settings.take_number("MaxJobCount", 1, 50'000'000);
  policy.max_array_size = settings.take_number("MaxArraySize", 0, 4'000'001);
}

}  // namespace

void lift_general(const Site& site, Cluster& cluster, Notes& notes) {
  Remainder settings(site.general);
  if (const auto name = settings.take("ClusterName")) {
    cluster.name = text::lower(*name);
  } else {
    notes.add(
        "import-assumption", {},
        fmt::format("there is no ClusterName, without which Slurm does not start; the file says {}",
                    text::quote(cluster.name)),
        "correct 'name'");
  }
  lift_controllers(site, settings, cluster, notes);
  lift_ports(settings, cluster);
  lift_scheduling(settings, cluster.scheduling);
  cluster.slurm.settings = settings.rest();
  cluster.slurm.cgroup_settings = Remainder(site.cgroup).rest();
  cluster.slurm.lines = site.other_lines;
  cluster.slurm.topology = site.topology;
}

void lift_database_settings(const Site& site, Cluster& cluster) {
  Remainder settings(site.database);
  for (const auto& [key, value] : slurm::database_settings(cluster).settings()) {
    if (settings.peek(key) == value) settings.take(key);
  }
  cluster.slurm.database_settings = settings.rest();
}

}  // namespace cw::import
