#pragma once

#include "sched/simulate.h"
#include "spec/spec_testing.h"
#include "text/text.h"

namespace cw::sched::testing {

/// Jobs on a cluster, which are numbered from 0 as they are added.
class Scenario {
 public:
  explicit Scenario(const std::string& body) : cluster(spec::cluster_from(body)) {}

  /// Add them in the order of submission.
  Scenario& job(Seconds submit, Seconds runtime, const std::string& arguments,
                const std::string& user = "ann") {
    const auto index = [](auto& known, auto item) {
      const auto at = std::ranges::find(known, item) - known.begin();
      if (at == std::ssize(known)) known.push_back(std::move(item));
      return static_cast<int>(at);
    };
    workload.jobs.push_back({.id = std::to_string(workload.jobs.size()),
                             .submit = submit,
                             .eligible = submit,
                             .runtime = runtime,
                             .ask = index(workload.asks, Ask{text::words(arguments)}),
                             .owner = index(workload.owners, Owner{user})});
    return *this;
  }

  [[nodiscard]] Schedule play(std::uint64_t perturbation = 0) const {
    return simulate(cluster, workload, {.perturbation = perturbation, .keep_bookings = true});
  }

  /// Each job's first, or -1.
  [[nodiscard]] std::vector<Seconds> starts() const {
    std::vector<Seconds> first(workload.jobs.size(), -1);
    for (const auto& run : play().runs)
      first[run.job] = first[run.job] < 0 ? run.start : first[run.job];
    return first;
  }

  Cluster cluster;
  Workload workload;
};

}  // namespace cw::sched::testing
