#include "sched/report/summary.h"

#include <bit>
#include <map>
#include <numeric>
#include <utility>

#include "text/prose.h"

namespace cw::sched {
namespace {

constexpr double hour = 3600;

std::optional<Seconds> recorded_wait(const Job& job) {
  if (!job.recorded_start) return std::nullopt;
  return std::max<Seconds>(0, *job.recorded_start - job.eligible);
}

std::string size_name(int size) {
  if (size == 0) return "1 CPU";
  const auto most = std::int64_t{1} << (2 * size);
  return text::grouped((most / 4) + 1) + '-' + text::count(most, "CPU");
}

/// Parts the jobs into groups by a counting sort, so that each group's values lie together.
class Grouper {
 public:
  Grouper(const Workload& workload, const Schedule& schedule, const std::vector<Fate>& fates,
          Period period)
      : workload_(workload),
        schedule_(schedule),
        fates_(fates),
        period_(period),
        waits_(fates.size()),
        slowdowns_(fates.size()),
        all_(group({""}, [](const Run&) { return 0; }).front()) {}

  [[nodiscard]] const Group& all() const { return all_; }

  std::vector<Group> by_partition() {
    std::vector<std::string> names;
    names.reserve(schedule_.partitions.size());
    for (const auto& partition : schedule_.partitions) names.push_back(partition.name);
    auto groups = part(names, [](const Run& run) { return run.partition; });
    for (std::size_t i = 0; i < groups.size(); ++i)
      groups[i].utilisation = share_of(schedule_.partitions[i], groups[i]);
    return groups;
  }

  std::vector<Group> by_owner(std::string Owner::* field) {
    std::map<std::string_view, int> numbers;
    for (const auto& owner : schedule_.owners) numbers[owner.*field];
    std::vector<std::string> names;
    for (auto& [name, number] : numbers) {
      number = static_cast<int>(names.size());
      names.emplace_back(name);
    }
    std::vector<int> of_owner;
    of_owner.reserve(schedule_.owners.size());
    for (const auto& owner : schedule_.owners) of_owner.push_back(numbers[owner.*field]);
    return part(names, [&](const Run& run) { return of_owner[schedule_.owner_of[run.job]]; });
  }

  std::vector<Group> by_size() {
    std::vector<std::string> names(size_classes);
    for (int size = 0; size < size_classes; ++size) names[size] = size_name(size);
    return part(names, [](const Run& run) { return size_class(run.cpus); });
  }

 private:
  template <class Key>
  std::vector<Group> part(const std::vector<std::string>& names, Key key) {
    if (names.size() != 1) return group(names, key);
    std::vector groups{all_};
    groups.front().name = names.front();
    return groups;
  }

  template <class Key>
  std::vector<Group> group(const std::vector<std::string>& names, Key key) {
    std::vector<Group> groups(names.size());
    for (int index = 0; const auto& run : schedule_.runs) {
      auto& each = groups[key(run)];
      const double hours = static_cast<double>(run.end - run.start) / hour;
      each.cpu_hours += hours * run.cpus;
      each.gpu_hours += hours * run.gpus;
      each.jobs += fates_[run.job].first_run == index++ ? 1 : 0;
    }

    std::vector<std::int64_t> ends(groups.size());
    std::transform_exclusive_scan(groups.begin(), groups.end(), ends.begin(), std::int64_t{0},
                                  std::plus(), [](const Group& each) { return each.jobs; });
    for (int index = 0; const auto& run : schedule_.runs) {
      const auto& fate = fates_[run.job];
      if (fate.first_run != index++) continue;
      const int number = key(run);
      const auto place = ends[number]++;
      waits_[place] = static_cast<double>(fate.wait);
      slowdowns_[place] = fate.bounded_slowdown();
      if (const auto recorded = recorded_wait(workload_.jobs[run.job]))
        add(groups[number].accuracy, fate.wait, *recorded);
    }
    for (std::size_t i = 0; i < groups.size(); ++i) finish(groups[i], names[i], ends[i]);
    return groups;
  }

  /// The means hold sums until `finish`.
  static void add(Accuracy& accuracy, Seconds modelled, Seconds recorded) {
    ++accuracy.jobs;
    accuracy.exact += modelled == recorded ? 1 : 0;
    accuracy.recorded_mean += static_cast<double>(recorded);
    accuracy.modelled_mean += static_cast<double>(modelled);
    accuracy.mean_absolute_error += static_cast<double>(std::abs(modelled - recorded));
  }

  void finish(Group& each, const std::string& name, std::int64_t end) {
    each.name = name;
    each.wait = spread_of(std::span(waits_).subspan(end - each.jobs, each.jobs));
    each.slowdown = spread_of(std::span(slowdowns_).subspan(end - each.jobs, each.jobs));
    each.utilisation = share_of(schedule_.cluster, each);
    auto& accuracy = each.accuracy;
    for (double* sum :
         {&accuracy.recorded_mean, &accuracy.modelled_mean, &accuracy.mean_absolute_error})
      *sum /= static_cast<double>(std::max<std::int64_t>(accuracy.jobs, 1));
  }

  [[nodiscard]] Utilisation share_of(const Schedule::Capacity& capacity, const Group& each) const {
    const auto share = [&](double hours, std::int64_t count) {
      const double offered = static_cast<double>(count) * static_cast<double>(period_.length());
      return offered > 0 ? hours * hour / offered : 0;
    };
    return {share(each.cpu_hours, capacity.cpus), share(each.gpu_hours, capacity.gpus)};
  }

  const Workload& workload_;
  const Schedule& schedule_;
  const std::vector<Fate>& fates_;
  Period period_;
  std::vector<double> waits_;
  std::vector<double> slowdowns_;
  Group all_;
};

Spread recorded_spread(const Workload& workload, const std::vector<Fate>& fates,
                       std::int64_t count) {
  std::vector<double> waits;
  waits.reserve(count);
  for (std::size_t job = 0; std::ssize(waits) < count; ++job) {
    const auto wait = recorded_wait(workload.jobs[job]);
    if (wait && fates[job].started()) waits.push_back(static_cast<double>(*wait));
  }
  return spread_of(waits);
}

void count_runs(const Schedule& schedule, Summary& summary) {
  for (const auto& run : schedule.runs) {
    summary.backfilled += run.backfilled ? 1 : 0;
    summary.timed_out += run.how == Run::End::timed_out ? 1 : 0;
    if (run.how != Run::End::requeued && run.how != Run::End::cancelled) continue;
    ++summary.preempted;
    summary.preempted_cpu_hours += static_cast<double>(run.end - run.start) / hour * run.cpus;
  }
}

std::vector<LostJobs> losses_of(const Schedule& schedule) {
  constexpr std::size_t examples = 3;
  std::vector<LostJobs> losses(schedule.reasons.size());
  for (const auto& [job, reason] : schedule.losses) {
    auto& each = losses[reason];
    if (each.jobs++ == 0) each.reason = schedule.reasons[reason];
    if (each.first.size() < examples) each.first.push_back(job);
  }
  std::erase_if(losses, [](const LostJobs& each) { return each.jobs == 0; });
  std::ranges::stable_sort(losses, std::greater(), &LostJobs::jobs);
  return losses;
}

std::vector<LimitCost> limits_of(const Workload& workload, const Schedule& schedule,
                                 const std::vector<Fate>& fates) {
  auto holds = schedule.holds;
  std::ranges::stable_sort(holds, {}, &Schedule::Hold::job);
  std::vector<LimitCost> limits(schedule.reasons.size());
  std::vector<int> last_job(limits.size(), Schedule::none);
  for (std::size_t i = 0; i < holds.size(); ++i) {
    const auto& [from, job, reason] = holds[i];
    if (reason == Schedule::none) continue;
    const Period wait{workload.jobs[job].eligible, workload.jobs[job].eligible + fates[job].wait};
    const bool changes = i + 1 < holds.size() && holds[i + 1].job == job;
    const auto held = wait.shared_with({from, changes ? holds[i + 1].from : wait.to});
    if (held == 0) continue;
    limits[reason].held += held;
    limits[reason].jobs += std::exchange(last_job[reason], job) != job ? 1 : 0;
  }
  for (std::size_t i = 0; i < limits.size(); ++i) limits[i].reason = schedule.reasons[i];
  std::erase_if(limits, [](const LimitCost& each) { return each.jobs == 0; });
  std::ranges::stable_sort(limits, std::greater(), &LimitCost::held);
  return limits;
}

}  // namespace

int size_class(int cpus) {
  const int bits = 32 - std::countl_zero(static_cast<std::uint32_t>(std::max(cpus, 1) - 1));
  return (bits + 1) / 2;
}

std::optional<double> Accuracy::error() const {
  if (recorded_mean <= 0) return std::nullopt;
  return (modelled_mean / recorded_mean) - 1;
}

Summary summarise(const Workload& workload, const Schedule& schedule,
                  const std::vector<Fate>& fates) {
  Summary summary{whole_period(schedule)};
  Grouper grouper(workload, schedule, fates, summary.period);
  summary.all = grouper.all();
  summary.groups = {grouper.by_partition(), grouper.by_owner(&Owner::qos),
                    grouper.by_owner(&Owner::account), grouper.by_size()};
  for (auto& groups : summary.groups)
    std::erase_if(groups, [](const Group& group) { return group.jobs == 0; });

  if (const auto arrivals = arrival_period(workload, schedule); arrivals.length() > 0)
    summary.while_arriving = utilisation(schedule, arrivals);
  summary.recorded_wait = recorded_spread(workload, fates, summary.all.accuracy.jobs);
  count_runs(schedule, summary);
  summary.lost = std::ssize(schedule.losses);
  summary.losses = losses_of(schedule);
  summary.limits = limits_of(workload, schedule, fates);
  return summary;
}

}  // namespace cw::sched
