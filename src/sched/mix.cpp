#include "sched/mix.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "compute/random.h"
#include "diag/limits/records.h"
#include "sched/usual_mix.h"
#include "text/prose.h"

namespace cw::sched {
namespace {

/// With each share made the number of CPUs that the class would keep busy at full load.
Result<std::vector<RunnableClass>> stated_mix(const slurm::Controller& controller) {
  const auto& classes = controller.cluster().workload.classes;
  double shares = 0;
  for (const auto& each : classes) shares += each.share;
  double cpus = 0;
  for (const auto& host : controller.hosts) cpus += static_cast<double>(host.type->job_cpus());

  std::vector<RunnableClass> mix;
  for (const auto& each : classes) {
    if (each.share <= 0) continue;
    if (each.shortest.seconds <= 0 || each.longest < each.shortest)
      return failure("the job class {} has no range of runtimes", text::quote(each.name));
    auto admitted = admit_class(controller, each);
    if (!admitted)
      return failure("in the job class {}, {}", text::quote(each.name), admitted.error().message);
    admitted->source.share *= cpus / shares;
    mix.push_back(std::move(*admitted));
  }
  return mix;
}

double jobs_a_second(const RunnableClass& each, double load) {
  return load * each.source.share /
         (each.mean_runtime() * static_cast<double>(each.ask.processors));
}

/// People ask for round times, well above what they need (Mu'alem and Feitelson, 2001).
Seconds limit_for(const RunnableClass& each, Seconds runtime, Random& random) {
  if (each.stated_limit != 0) return each.stated_limit;
  constexpr auto round_minutes =
      std::to_array<Seconds>({1, 2, 5, 10, 15, 30, 60, 120, 180, 240, 360, 480, 720, 1080, 1440});
  constexpr double most_caution = 4;
  const auto wanted = static_cast<Seconds>(
      std::ceil(static_cast<double>(runtime) * std::pow(most_caution, random.fraction()) / 60));
  const auto* const round = std::ranges::lower_bound(round_minutes, wanted);
  const auto minutes =
      round != round_minutes.end() ? *round : slurm::divide_up(wanted, 1440) * 1440;
  return std::min(minutes * 60, each.longest_limit);
}

/// Each class has its own draws, so that a change to one leaves the others' jobs alike.
Random draws_for(std::string_view name, std::uint64_t seed) {
  constexpr std::uint64_t fnv_prime = 0x100000001b3;
  auto state = seed * fnv_prime;
  for (const char c : name) state = (state ^ static_cast<unsigned char>(c)) * fnv_prime;
  return Random(state);
}

template <class T>
int place_of(const T& item, std::vector<T>& items) {
  const auto place = std::ranges::find(items, item) - items.begin();
  if (place == std::ssize(items)) items.push_back(item);
  return static_cast<int>(place);
}

void add_jobs(const RunnableClass& each, double rate, Seconds span, Random random,
              Workload& workload) {
  const int ask = place_of(each.ask, workload.asks);
  std::vector<int> owners;
  owners.reserve(each.owners.size());
  for (const auto& owner : each.owners) owners.push_back(place_of(owner, workload.owners));

  const auto shortest = static_cast<double>(each.source.shortest.seconds);
  const auto range = static_cast<double>(each.source.longest.seconds) / shortest;
  const auto gap = [&] { return -std::log(1 - random.fraction()) / rate; };
  for (auto time = gap(); time < static_cast<double>(span);) {
    const auto submit = static_cast<Seconds>(time);
    const Seconds runtime = std::llround(shortest * std::pow(range, random.fraction()));
    workload.jobs.push_back({.submit = submit,
                             .eligible = submit,
                             .runtime = runtime,
                             .limit = limit_for(each, runtime, random),
                             .ask = ask,
                             .owner = owners[random.below(std::ssize(owners))]});
    time += gap();
  }
}

}  // namespace

Result<Workload> generate_workload(const Cluster& cluster, Seconds span, std::uint64_t seed) {
  const Inventory inventory(cluster);
  const slurm::Controller controller(inventory);
  const auto mix =
      cluster.workload.classes.empty() ? usual_mix(controller) : stated_mix(controller);
  CW_TRY(mix);
  if (mix->empty()) {
    return failure("{}", cluster.workload.classes.empty() ? "no partition would run an ordinary job"
                                                          : "no job class has a share");
  }

  const auto load = cluster.workload.load;
  double expected = 0;
  for (const auto& each : *mix) expected += jobs_a_second(each, load) * static_cast<double>(span);
  if (expected > limits::mix_jobs) {
    return failure("the mix would have more than {} jobs in {}", text::grouped(limits::mix_jobs),
                   to_string(Duration{span}));
  }

  Workload workload;
  for (const auto& each : *mix)
    add_jobs(each, jobs_a_second(each, load), span, draws_for(each.source.name, seed), workload);
  if (workload.jobs.empty())
    return failure("no job of the mix arrives in {}", to_string(Duration{span}));
  std::ranges::stable_sort(workload.jobs, {}, &Job::submit);
  for (std::size_t i = 0; i < workload.jobs.size(); ++i)
    workload.jobs[i].id = std::to_string(i + 1);
  for (const auto& host : controller.hosts) workload.processors += host.type->job_cpus();
  return workload;
}

}  // namespace cw::sched
