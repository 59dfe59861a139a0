#include "sched/report/summary.h"

#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "sched/report/wait.h"
#include "text/prose.h"

namespace cw::sched {
namespace {

constexpr double hour = 3600;

std::string size_name(int size) {
  if (size == 0) return "1 CPU";
  const auto most = std::int64_t{1} << (2 * size);
  return text::grouped((most / 4) + 1) + '-' + text::count(most, "CPU");
}

/// What adds up, for some of the jobs.
struct Sums {
  std::int64_t jobs = 0;
  double cpu_seconds = 0;
  double gpu_seconds = 0;

  // Of the jobs that have a recorded wait.
  std::int64_t compared = 0;
  std::int64_t exact = 0;
  double recorded = 0;
  double modelled = 0;
  double error = 0;

  void add(const Sums& more) {
    jobs += more.jobs;
    cpu_seconds += more.cpu_seconds;
    gpu_seconds += more.gpu_seconds;
    compared += more.compared;
    exact += more.exact;
    recorded += more.recorded;
    modelled += more.modelled;
    error += more.error;
  }

  void compare(Seconds modelled_wait, Seconds real_wait) {
    compared = 1;
    exact = modelled_wait == real_wait ? 1 : 0;
    recorded = static_cast<double>(real_wait);
    modelled = static_cast<double>(modelled_wait);
    error = std::abs(modelled - recorded);
  }

  [[nodiscard]] Accuracy accuracy() const {
    const auto count = static_cast<double>(std::max<std::int64_t>(compared, 1));
    return {compared, exact, recorded / count, modelled / count, error / count};
  }

  [[nodiscard]] Utilisation share_of(const Schedule::Capacity& capacity, Period period) const {
    return share_held(cpu_seconds, gpu_seconds, capacity, period);
  }
};

/// Memory is what a summary costs, so it reads the runs once, and keeps little of each job.
class Summariser {
 public:
  Summariser(const Workload& workload, const Schedule& schedule, const std::vector<Fate>& fates)
      : schedule_(schedule),
        summary_{whole_period(schedule)},
        by_partition_(schedule.partitions.size()),
        by_owner_(schedule.owners.size()),
        by_size_(size_classes) {
    samples_.reserve(fates.size());
    values_.reserve(fates.size());
    const auto arrivals = arrival_period(workload, summary_.period);
    Sums early;
    for (int index = 0; const auto& run : schedule.runs) {
      const auto& fate = fates[run.job];
      add(run, workload.jobs[run.job], fate.first_run == index++ ? &fate : nullptr);
      count_end(run);
      early.add(holding(run, arrivals.shared_with({run.start, run.end})));
    }
    if (arrivals.length() > 0) summary_.while_arriving = early.share_of(schedule.cluster, arrivals);
    summary_.recorded_wait = spread_of(values_);
    values_.resize(samples_.size());
  }

  Summary finish() && {
    Sums all;
    for (const auto& sums : by_size_) all.add(sums);
    summary_.all = group({""}, {all}, [](const Sample&) { return 0; }).front();
    summary_.groups = {by_partition(), by_owner(&Owner::qos), by_owner(&Owner::account), by_size()};
    for (auto& groups : summary_.groups)
      std::erase_if(groups, [](const Group& each) { return each.jobs == 0; });
    return std::move(summary_);
  }

 private:
  struct Sample {
    double wait;
    double slowdown;
    int owner;
    int cohort;  ///< Its partition and its size.
  };

  static Sums holding(const Run& run, Seconds length) {
    const auto seconds = static_cast<double>(length);
    return {.cpu_seconds = seconds * run.cpus, .gpu_seconds = seconds * run.gpus};
  }

  /// Only a job's first run comes with its fate.
  void add(const Run& run, const Job& job, const Fate* fate) {
    const int owner = schedule_.owner_of[run.job];
    auto sums = holding(run, run.end - run.start);
    if (fate != nullptr) {
      sums.jobs = 1;
      samples_.push_back(
          {static_cast<double>(fate->wait), fate->bounded_slowdown(), owner, cohort_of(run)});
      if (const auto recorded = recorded_wait(job)) {
        sums.compare(fate->wait, *recorded);
        values_.push_back(sums.recorded);
      }
    }
    by_partition_[run.partition].add(sums);
    by_owner_[owner].add(sums);
    by_size_[size_class(run.cpus)].add(sums);
  }

  void count_end(const Run& run) {
    summary_.backfilled += static_cast<int>(run.backfilled);
    summary_.timed_out += static_cast<int>(run.how == Run::End::timed_out);
    if (run.how != Run::End::requeued && run.how != Run::End::cancelled) return;
    ++summary_.preempted;
    summary_.preempted_cpu_hours += holding(run, run.end - run.start).cpu_seconds / hour;
  }

  std::vector<Group> by_partition() {
    std::vector<std::string> names;
    names.reserve(schedule_.partitions.size());
    for (const auto& partition : schedule_.partitions) names.push_back(partition.name);
    auto groups =
        part(names, by_partition_, [](const Sample& each) { return each.cohort / size_classes; });
    for (std::size_t i = 0; i < groups.size(); ++i)
      groups[i].utilisation = by_partition_[i].share_of(schedule_.partitions[i], summary_.period);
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
    std::vector<int> of_owner(by_owner_.size());
    std::vector<Sums> sums(names.size());
    for (std::size_t owner = 0; owner < by_owner_.size(); ++owner) {
      of_owner[owner] = numbers[schedule_.owners[owner].*field];
      sums[of_owner[owner]].add(by_owner_[owner]);
    }
    return part(names, sums, [&](const Sample& each) { return of_owner[each.owner]; });
  }

  std::vector<Group> by_size() {
    std::vector<std::string> names(size_classes);
    for (int size = 0; size < size_classes; ++size) names[size] = size_name(size);
    return part(names, by_size_, [](const Sample& each) { return each.cohort % size_classes; });
  }

  template <class Key>
  std::vector<Group> part(const std::vector<std::string>& names, const std::vector<Sums>& sums,
                          Key key) {
    if (names.size() != 1) return group(names, sums, key);
    std::vector groups{summary_.all};
    groups.front().name = names.front();
    return groups;
  }

  template <class Key>
  std::vector<Group> group(const std::vector<std::string>& names, const std::vector<Sums>& sums,
                           Key key) {
    const auto waits = spreads(sums, key, &Sample::wait);
    const auto slowdowns = spreads(sums, key, &Sample::slowdown);
    std::vector<Group> groups;
    groups.reserve(names.size());
    for (std::size_t i = 0; const auto& each : sums) {
      groups.push_back({names[i], each.jobs, waits[i], slowdowns[i], each.cpu_seconds / hour,
                        each.gpu_seconds / hour, each.share_of(schedule_.cluster, summary_.period),
                        each.accuracy()});
      ++i;
    }
    return groups;
  }

  /// A counting sort brings each group's values together.
  template <class Key>
  std::vector<Spread> spreads(const std::vector<Sums>& sums, Key key, double Sample::* value) {
    std::vector<std::int64_t> ends(sums.size());
    std::transform_exclusive_scan(sums.begin(), sums.end(), ends.begin(), std::int64_t{0},
                                  std::plus(), [](const Sums& each) { return each.jobs; });
    for (const auto& sample : samples_) values_[ends[key(sample)]++] = sample.*value;
    std::vector<Spread> all(sums.size());
    for (std::size_t i = 0; i < sums.size(); ++i)
      all[i] = spread_of(std::span(values_).subspan(ends[i] - sums[i].jobs, sums[i].jobs));
    return all;
  }

  const Schedule& schedule_;
  Summary summary_;
  std::vector<Sums> by_partition_;
  std::vector<Sums> by_owner_;
  std::vector<Sums> by_size_;
  std::vector<Sample> samples_;
  std::vector<double> values_;  ///< Those whose spread is being found.
};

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
  std::vector<LimitCost> limits(schedule.reasons.size());
  std::vector<int> last_job(limits.size(), Schedule::none);
  for (const auto& [job, reason, period] : held_spells(workload, schedule, fates)) {
    limits[reason].held += period.length();
    limits[reason].jobs += std::exchange(last_job[reason], job) != job ? 1 : 0;
  }
  for (std::size_t i = 0; i < limits.size(); ++i) limits[i].reason = schedule.reasons[i];
  std::erase_if(limits, [](const LimitCost& each) { return each.jobs == 0; });
  std::ranges::stable_sort(limits, std::greater(), &LimitCost::held);
  return limits;
}

}  // namespace

std::optional<double> Accuracy::error() const {
  if (recorded_mean <= 0) return std::nullopt;
  return (modelled_mean / recorded_mean) - 1;
}

Summary summarise(const Workload& workload, const Schedule& schedule,
                  const std::vector<Fate>& fates) {
  auto summary = Summariser(workload, schedule, fates).finish();
  summary.lost = std::ssize(schedule.losses);
  summary.losses = losses_of(schedule);
  summary.limits = limits_of(workload, schedule, fates);
  return summary;
}

}  // namespace cw::sched
