#include <array>
#include <set>

#include "sched/tune/knobs.h"
#include "slurm/mechanism.h"
#include "text/text.h"

namespace cw::sched::tune {
namespace {

using Values = std::vector<std::int64_t>;

/// What the jobs of one partition held.
struct Demand {
  const Schedule::Capacity* capacity = nullptr;
  std::int64_t runs = 0;
  std::int64_t cpus = 0;  ///< Of all runs together.
  int most_cpus = 0;
  int most_gpus = 0;
  std::set<std::string_view> users;
};

/// Those that several users share, and then no more than a search can afford.
std::vector<Demand> busiest_partitions(const Schedule& schedule) {
  constexpr std::size_t most = 3;
  std::vector<Demand> demands(schedule.partitions.size());
  for (const auto& run : schedule.runs) {
    auto& demand = demands[run.partition];
    demand.capacity = &schedule.partitions[run.partition];
    ++demand.runs;
    demand.cpus += run.cpus;
    demand.most_cpus = std::max(demand.most_cpus, run.cpus);
    demand.most_gpus = std::max(demand.most_gpus, run.gpus);
    demand.users.insert(schedule.owners[schedule.owner_of[run.job]].user);
  }
  std::erase_if(demands, [](const Demand& demand) { return demand.users.size() < 2; });
  std::ranges::stable_sort(demands, std::greater(), &Demand::runs);
  demands.resize(std::min(demands.size(), most));
  return demands;
}

bool enforces_limits(const Cluster& cluster) {
  const auto& passed = cluster.slurm.settings;
  if (!slurm::enforces_accounting(cluster)) return false;
  return !cluster.slurm.is_adopted() ||
         std::ranges::any_of(std::array{"limits", "safe", "all", "2"}, [&](const char* option) {
           return has_option(passed, "AccountingStorageEnforce", option);
         });
}

Values shares_of(std::int64_t capacity, std::int64_t largest_job) {
  Values values;
  for (const int twelfths : {1, 2, 3, 4, 6, 8, 9, 10, 12}) {
    const auto share = capacity * twelfths / 12;
    if (largest_job > 0 && share >= largest_job) values.push_back(share);
  }
  return values;
}

/// Up to as many jobs of the mean size as fill the partition.
Values job_counts(const Demand& demand) {
  const auto fill = demand.capacity->cpus * demand.runs / std::max<std::int64_t>(demand.cpus, 1);
  Values values{2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000};
  std::erase_if(values, [&](std::int64_t count) { return count > 2 * fill || count * 20 < fill; });
  return values;
}

/// A partition's limits are its own, or those of the QOS that it names.
KeyPath home_of(const Cluster& cluster, const Partition& partition) {
  const auto qos = slurm::named_qos(partition);
  if (!slurm::limits_of(partition).any() && find_named(cluster.qos, qos) != nullptr)
    return {"qos", qos};
  return {"partitions", partition.name};
}

template <class AnyCluster>
auto& quota_at(AnyCluster& cluster, const KeyPath& home) {
  if (home.front() == "qos")
    return std::ranges::find(cluster.qos, home.back(), &Qos::name)->limits.per_user;
  return std::ranges::find(cluster.partitions, home.back(), &Partition::name)->limits.per_user;
}

Knob cap(const Cluster& cluster, const KeyPath& home, const char* key,
         std::optional<int> Quota::* member, Values values) {
  const auto path = home / "limits" / "per_user" / key;
  const auto stated = quota_at(cluster, home).*member;
  if (stated == 0) values.clear();  // That is a ban, and no matter of tuning.
  return {
      .name = text::join(path, "."),
      .unit = Knob::Unit::cap,
      .current = stated.value_or(0),
      .values = ladder(std::move(values), stated.value_or(0)),
      .set = [=](Cluster& tuned,
                 std::int64_t value) { quota_at(tuned, home).*member = static_cast<int>(value); },
      .edit = [=](std::int64_t value) { return spec::Edit{path, std::to_string(value)}; }};
}

}  // namespace

std::vector<Knob> limit_knobs(const Cluster& cluster, const Schedule& schedule) {
  std::vector<Knob> knobs;
  if (!enforces_limits(cluster)) return knobs;
  std::set<KeyPath> homes;
  for (const auto& demand : busiest_partitions(schedule)) {
    const auto& capacity = *demand.capacity;
    const auto* partition = find_named(cluster.partitions, capacity.name);
    if (partition == nullptr) continue;
    const auto home = home_of(cluster, *partition);
    if (!homes.insert(home).second) continue;
    knobs.push_back(
        cap(cluster, home, "cpus", &Quota::cpus, shares_of(capacity.cpus, demand.most_cpus)));
    knobs.push_back(
        cap(cluster, home, "gpus", &Quota::gpus, shares_of(capacity.gpus, demand.most_gpus)));
    knobs.push_back(cap(cluster, home, "running_jobs", &Quota::running_jobs, job_counts(demand)));
  }
  return knobs;
}

}  // namespace cw::sched::tune
