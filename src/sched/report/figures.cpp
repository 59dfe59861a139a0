#include "sched/report/figures.h"

#include <array>
#include <cmath>
#include <numeric>

namespace cw::sched {
namespace {

std::ptrdiff_t rank_of(double percent, std::ptrdiff_t count) {
  constexpr double slack = 1e-9;  // 99.9% of 1,000 must not round up to 1,000.
  const auto rank = std::ceil((percent * static_cast<double>(count) / 100) - slack);
  return std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(rank), 1, count) - 1;
}

/// As std::partition, but with no branch on the values.
template <class Test>
double* move_to_front(double* first, double* last, Test test) {
  for (double* next = first; next != last; ++next) {
    const double value = *next;
    *next = *first;
    *first = value;
    first += static_cast<int>(test(value));
  }
  return first;
}

/// As std::nth_element, which spends most of its time on mispredicted branches. That one finishes
/// the work, and so bounds it on values that defeat the pivots.
void settle(double* first, double* nth, double* last) {
  for (int round = 0; round < 48 && last - first > 3; ++round) {
    const auto [low, high] = std::minmax({*first, last[-1]});
    const double pivot = std::clamp(first[(last - first) / 2], low, high);
    auto* middle = move_to_front(first, last, [=](double value) { return value < pivot; });
    if (middle == first) {
      // Half of all waits may be 0.
      middle = move_to_front(first, last, [=](double value) { return value <= pivot; });
      if (nth < middle) return;
    }
    (nth < middle ? last : first) = middle;
  }
  std::nth_element(first, nth, last);
}

}  // namespace

std::string_view name_of(Run::End how) {
  constexpr std::array names{"completed", "timed-out", "requeued", "cancelled"};
  return names.at(static_cast<std::size_t>(how));
}

std::vector<Fate> fates_of(const Workload& workload, const Schedule& schedule) {
  std::vector<Fate> fates(workload.jobs.size());
  for (int index = 0; const auto& run : schedule.runs) {
    auto& fate = fates[run.job];
    if (fate.started()) fate.again += run.start - run.queued;
    if (!fate.started()) fate = {index, run.start - workload.jobs[run.job].eligible};
    fate.run = run.end - run.start;
    ++index;
  }
  return fates;
}

double percentile(std::span<double> values, double percent) {
  if (values.empty()) return 0;
  auto* nth = &values[rank_of(percent, std::ssize(values))];
  settle(values.data(), nth, std::to_address(values.end()));
  return *nth;
}

Spread spread_of(std::span<double> values) {
  if (values.empty()) return {};
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);

  // Each search leaves the larger values after its answer, so the next looks only there.
  auto* from = values.data();
  const auto next = [&](double percent) {
    auto* nth = &values[rank_of(percent, std::ssize(values))];
    settle(from, nth, std::to_address(values.end()));
    from = nth;
    return *nth;
  };
  return {sum / static_cast<double>(values.size()), next(50), next(95), next(99), next(100)};
}

Period whole_period(const Schedule& schedule) {
  if (schedule.runs.empty()) return {};
  Period period{schedule.runs.front().queued, schedule.runs.front().end};
  for (const auto& run : schedule.runs)
    period = {std::min(period.from, run.queued), std::max(period.to, run.end)};
  return period;
}

Period arrival_period(const Workload& workload, const Schedule& schedule) {
  return arrival_period(workload, whole_period(schedule));
}

Period arrival_period(const Workload& workload, Period whole) {
  if (workload.jobs.empty()) return {};
  return {whole.from, std::clamp(workload.jobs.back().submit, whole.from, whole.to)};
}

Utilisation share_held(double cpu_seconds, double gpu_seconds, const Schedule::Capacity& capacity,
                       Period period) {
  const auto share = [&](double used, std::int64_t count) {
    const double offered = static_cast<double>(count) * static_cast<double>(period.length());
    return offered > 0 ? used / offered : 0;
  };
  return {share(cpu_seconds, capacity.cpus), share(gpu_seconds, capacity.gpus)};
}

Utilisation utilisation(const Schedule& schedule, Period period, int partition) {
  double cpu_seconds = 0;
  double gpu_seconds = 0;
  for (const auto& run : schedule.runs) {
    if (partition != Schedule::none && run.partition != partition) continue;
    const auto seconds = static_cast<double>(period.shared_with({run.start, run.end}));
    cpu_seconds += seconds * run.cpus;
    gpu_seconds += seconds * run.gpus;
  }
  const auto& capacity =
      partition == Schedule::none ? schedule.cluster : schedule.partitions[partition];
  return share_held(cpu_seconds, gpu_seconds, capacity, period);
}

}  // namespace cw::sched
