#include <fmt/core.h>

#include "diag/result.h"
#include "spec/fields.h"
#include "spec/values.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::spec {
namespace {

constexpr int largest = 1'000'000'000;

template <class T>
void memory_fields(Record<T>& record) {
  record
      .field("default_memory_per_cpu", &T::default_memory_per_cpu, bytes(),
             "For a job that asks for none. With no default stated, the nodes' memory divided by "
             "their CPUs.")
      .field("default_memory_per_node", &T::default_memory_per_node, bytes(),
             "Instead of the default per CPU.")
      .field("max_memory_per_cpu", &T::max_memory_per_cpu, bytes(),
             "A job that asks for more is given more CPUs.")
      .field("max_memory_per_node", &T::max_memory_per_node, bytes(),
             "Instead of the cap per CPU.");
}

/// Class names are left to the rules; ranges are checked here, and counted against the limit.
Parsed<std::string> parse_node_item(const std::string& text, Reader& reader) {
  if (text.find('[') == std::string::npos) return text;
  const auto size = hostlist::size(text);
  CW_TRY(size);
  if (*size > static_cast<double>(reader.listed_hosts_left)) {
    return mistake("over-limit",
                   fmt::format("with {}, the partitions name more than {} hosts by range",
                               text::quote(text), text::grouped(limits::listed_hosts)),
                   "check the ends of the range, or name node classes");
  }
  reader.listed_hosts_left -= static_cast<std::size_t>(*size);
  return text;
}

/// `access: NAMES` means accounts if the file declares them as accounts, and otherwise groups.
void read_access_names(const yaml::Node& node, Access& access, Reader& reader) {
  std::vector<std::string> given;
  names().read(node, given, reader);
  bool ambiguous = false;
  for (const auto& item : given) {
    const auto* account = find_named(reader.cluster().accounts, text::lower(item));
    const bool is_group = find_named(reader.cluster().groups, item) != nullptr;
    ambiguous |= account != nullptr && is_group;
    ambiguous |=
        (account != nullptr && !access.groups.empty()) || (is_group && !access.accounts.empty());
    if (account != nullptr) {
      access.accounts.push_back(account->name);
    } else {
      access.groups.push_back(item);
    }
  }
  if (ambiguous) {
    reader.report(node, {"bad-value", "this names both accounts and groups",
                         "say which is meant: {accounts: [...]} or {groups: [...]}"});
  }
}

Codec<Access> partition_access_fields() {
  const auto listed = names(database_name());
  return Record<Access>("access")
      .field("accounts", &Access::accounts, listed, "Only these accounts and those beneath them.")
      .field("deny_accounts", &Access::deny_accounts, listed,
             "Any account but these and those beneath them.")
      .field("groups", &Access::groups, names(login_name()),
             "Only members of one of these Unix groups.")
      .field("qos", &Access::qos, listed, "Only jobs with one of these QOS.")
      .field("deny_qos", &Access::deny_qos, listed, "Any QOS but these.")
      .shorthand(names().shape, read_access_names)
      .codec();
}

Codec<std::vector<std::string>> node_items() {
  return names(scalar<std::string>({.title = "name"}, parse_node_item));
}

Codec<OverLimit> over_limit() {
  return choice<OverLimit>({{"reject", OverLimit::reject}, {"wait", OverLimit::wait}});
}

Codec<Billing> billing_fields() {
  return Record<Billing>("billing")
      .field("cpu", &Billing::cpu, number(), "The weight of one CPU.")
      .field("memory_gib", &Billing::memory_gib, number(), "The weight of one GiB.")
      .field("gpu", &Billing::gpu, number(), "The weight of one GPU.")
      .codec();
}

Record<Quota> resource_fields(std::string title) {
  Record<Quota> record(std::move(title));
  record.field("nodes", &Quota::nodes, integer(0, largest), "At most this many nodes.")
      .field("cpus", &Quota::cpus, integer(0, largest),
             "At most this many CPUs, which are threads under SMT.")
      .field("gpus", &Quota::gpus, integer(0, largest), "At most this many GPUs.")
      .field("memory", &Quota::memory, bytes(), "At most this much memory.");
  return record;
}

Codec<Quota> quota_fields() {
  return resource_fields("quota")
      .field("running_jobs", &Quota::running_jobs, integer(0, largest),
             "At most this many jobs running; more wait.")
      .field("submitted_jobs", &Quota::submitted_jobs, integer(0, largest),
             "At most this many running or waiting; more are refused.")
      .codec();
}

Codec<Backfill> backfill_fields() {
  return Record<Backfill>("backfill")
      .field("window", &Backfill::window, finite_duration(),
             "How far ahead it plans. Unless stated, the longest time limit, from 1d to Slurm's "
             "most of 30d.")
      .field("resolution", &Backfill::resolution, finite_duration(),
             "The step of its plan. Unless stated, a minute for each day of the window, up to 10m.")
      .field("interval", &Backfill::interval, finite_duration(), "The time between its passes.")
      .by_default("30s")
      .field("depth", &Backfill::depth, integer(1, 1'000'000), "The waiting jobs that it looks at.")
      .by_default("1000", "500")
      .shorthand(&Backfill::enabled, flag())
      .codec();
}

Codec<PriorityWeights> priority_fields() {
  using W = PriorityWeights;
  // Slurm adds the five in 32 bits.
  const auto weight = integer(0, 800'000'000);
  return Record<W>("priority")
      .field("age", &W::age, weight, "The weight of time spent waiting.")
      .by_default("10000", "0")
      .field("fair_share", &W::fair_share, weight, "The weight of an account's unused share.")
      .by_default("10000", "0")
      .field("job_size", &W::job_size, weight, "The weight of a job's size.")
      .by_default("1000", "0")
      .field("partition", &W::partition, weight, "The weight of a partition's `priority`.")
      .by_default("1000", "0")
      .field("qos", &W::qos, weight, "The weight of a QOS's `priority`.")
      .by_default("5000", "0")
      .field("max_age", &W::max_age, finite_duration(), "The wait at which age counts in full.")
      .by_default("7d")
      .field("favor_small", &W::favor_small, flag(),
             "Whether size counts for small jobs and not for large.")
      .by_default("false")
      .codec();
}

}  // namespace

Codec<Limits> limits_fields() {
  const auto quota = quota_fields();
  return Record<Limits>("limits")
      .field("per_job", &Limits::per_job, resource_fields("job limits").codec(), "For one job.")
      .field("per_user", &Limits::per_user, quota, "For each user's jobs together.")
      .field("per_account", &Limits::per_account, quota, "For each account's jobs together.")
      .field("total", &Limits::total, quota, "For all jobs together.")
      .codec();
}

Codec<Limits> association_limits_fields() {
  return Record<Limits>("account limits")
      .field("per_job", &Limits::per_job, resource_fields("job limits").codec(), "For one job.")
      .field("total", &Limits::total, quota_fields(),
             "For all the account's jobs together; for a user, all their jobs in one account.")
      .codec();
}

Codec<NodeSet> node_set_fields() {
  return Record<NodeSet>("node set")
      .field("nodes", &NodeSet::nodes, node_items(), "Node classes, host ranges, or `all`.")
      .field("feature", &NodeSet::feature, feature(),
             "Also every node with this feature, even one that joins the running cluster.")
      .codec();
}

Codec<Partition> partition_fields() {
  using P = Partition;
  const auto mode = choice<PreemptMode>({{"requeue", PreemptMode::requeue},
                                         {"cancel", PreemptMode::cancel},
                                         {"suspend", PreemptMode::suspend}});
  Record<P> record("partition");
  record
      .field("nodes", &P::nodes, node_items(),
             "Node classes, node sets, host ranges, or `all`. Partitions may overlap.")
      .required()
      .field("description", &P::description, prose(), "What it is for.")
      .field("default", &P::is_default, flag(),
             "Whether jobs that name no partition go here. A lone partition is the default.")
      .field("max_time", &P::max_time, duration(), "The longest job.")
      .by_default("unlimited")
      .field("default_time", &P::default_time, duration(),
             "For a job that states none. Unless stated, `max_time`, or the shorter limit of a QOS "
             "or account.")
      .field("min_nodes", &P::min_nodes, integer(1, largest), "The fewest nodes of a job.")
      .field("max_nodes", &P::max_nodes, integer(0, largest), "The most nodes of a job.");
  memory_fields(record);
  return record
      .field("default_cpus_per_gpu", &P::default_cpus_per_gpu, integer(1, 65535),
             "For a GPU job that asks for no CPUs.")
      .field("default_memory_per_gpu", &P::default_memory_per_gpu, bytes(),
             "For a GPU job that asks for no memory.")
      .field("gpus", &P::gpus_allowed, choice<bool>({{"allowed", true}, {"none", false}}),
             "`none` lends out the CPUs of GPU nodes and keeps their GPUs.")
      .by_default("allowed")
      .field("exclusive", &P::exclusive, flag(), "Whether every job gets whole nodes.")
      .by_default("false")
      .field("access", &P::access, partition_access_fields(),
             "Who may use it. Bare names are accounts if the file declares them so, and otherwise "
             "Unix groups.")
      .field("priority", &P::priority, integer(0, 65533),
             "Raises its jobs in the queue, against the highest such number.")
      .field("tier", &P::tier, integer(0, 65533),
             "Jobs of a higher tier are scheduled first. Raised where `preempted_by` needs that.")
      .field(
          "qos", &P::qos, database_name(),
          "The QOS whose limits are this partition's. Its own `limits` and `gpus: none` are kept "
          "there; in `partition_NAME` unless stated.")
      .field("limits", &P::limits, limits_fields(),
             "Each overrides the same limit of a job's QOS or account.")
      .field("preempted_by", &P::preempted_by, names(partition_name()),
             "The partitions whose jobs may take its nodes.")
      .field("when_preempted", &P::when_preempted, mode, "What happens to its job then.")
      .by_default("requeue")
      .field("grace_time", &P::grace_time, finite_duration(),
             "How long a job runs on after it is chosen to be requeued or cancelled.")
      .field("billing", &P::billing, billing_fields(),
             "What use counts for in fair share. One for each CPU unless stated.")
      .field("rates", &P::rates, rates_fields(), "What use costs here, in place of `charging`'s.")
      .field("settings", &P::settings, settings(), "Passed through to its `PartitionName` line.")
      .codec();
}

Codec<Qos> qos_fields() {
  const auto mode =
      choice<PreemptMode>({{"requeue", PreemptMode::requeue}, {"cancel", PreemptMode::cancel}});
  return Record<Qos>("QOS")
      .field("description", &Qos::description, prose(), "What it is for.")
      .field("priority", &Qos::priority, integer(0, largest),
             "Raises its jobs in the queue, against the highest such number.")
      .field("max_time", &Qos::max_time, duration(),
             "The longest job. The partition's limit holds too.")
      .by_default("unlimited")
      .field("limits", &Qos::limits, limits_fields(),
             "Each overrides the same limit of a job's account.")
      .field(
          "over_limit", &Qos::over_limit, over_limit(),
          "For a job that passes a limit of this QOS or of its account by itself. Unless stated, "
          "as `scheduling.over_limit`; under Slurm's defaults, `wait`.")
      .field("usage_factor", &Qos::usage_factor, number(),
             "Multiplies what its jobs count for in fair share.")
      .field("preempted_by", &Qos::preempted_by, names(database_name()),
             "The QOS whose jobs may take its nodes. A cluster preempts by partition or by QOS, "
             "not both.")
      .field("when_preempted", &Qos::when_preempted, mode, "What happens to its job then.")
      .by_default("requeue")
      .field("grace_time", &Qos::grace_time, finite_duration(),
             "How long a job runs on after it is chosen.")
      .field("settings", &Qos::settings, settings(), "Passed through to `sacctmgr modify qos`.")
      .codec();
}

Codec<Scheduling> scheduling_fields() {
  using S = Scheduling;
  const auto fair_share = Record<FairShare>("fair share")
                              .field("half_life", &FairShare::half_life, finite_duration(),
                                     "The time in which past use comes to count half.")
                              .by_default("7d")
                              .codec();
  Record<S> record("scheduling");
  record
      .field("backfill", &S::backfill, backfill_fields(),
             "Starts jobs early where that delays no other. On unless `false`.")
      .field("priority", &S::priority, priority_fields(),
             "A job's priority is the sum of these weights, each times a factor from 0 to 1.")
      .field("fair_share", &S::fair_share, fair_share,
             "Slurm's Fair Tree, over the accounts' shares.")
      .field("over_limit", &S::over_limit, over_limit(),
             "What happens to a job that passes a limit by itself. Slurm's own default is to let "
             "it wait for ever.")
      .by_default("reject", "wait")
      .field("max_jobs", &S::max_jobs, integer(1, 50'000'000),
             "The jobs that the controller holds at once.")
      .field("max_array_size", &S::max_array_size, integer(0, 4'000'001),
             "One more than the highest array index.");
  memory_fields(record);
  return record.codec();
}

}  // namespace cw::spec
