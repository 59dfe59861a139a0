// Queue policies under which small or large jobs starve.
#include <fmt/core.h>

#include "check/rules.h"
#include "slurm/mechanism.h"
#include "text/prose.h"

namespace cw::check {
namespace {

void check_weights(Review& review) {
  const auto& weights = review.cluster.scheduling.priority;
  const KeyPath here{"scheduling", "priority"};
  const auto starving = weights.favor_small ? Code("large-jobs-starve") : Code("small-jobs-starve");
  if (weights.job_size > weights.age) {
    review.report(
        starving, here / "job_size",
        fmt::format("size counts for up to {} and waiting for only {}, so however long a {} job "
                    "waits, a new {} one goes first",
                    weights.job_size, weights.age, weights.favor_small ? "large" : "small",
                    weights.favor_small ? "small" : "large"),
        fmt::format("raise 'age' above {}, or lower 'job_size'", weights.job_size));
  } else if (weights.age == 0 && weights.fair_share > 0) {
    review.report(
        "large-jobs-starve", here / "age",
        "waiting counts for nothing, so an account that has run large jobs is overtaken for as "
        "long as others submit",
        fmt::format("give 'age' a weight near that of 'fair_share' ({})", weights.fair_share));
  } else if (weights.fair_share == 0 && weights.qos == 0 &&
             !(weights.favor_small && weights.job_size > 0)) {
    review.report("small-jobs-starve", here / "fair_share",
                  "with neither fair share nor QOS weighted, one user's run of large jobs holds up "
                  "every job behind it",
                  "give 'fair_share' a weight, such as 10000");
  }
}

template <class T>
void check_priorities_count(Review& review, const std::vector<T>& items, int weight,
                            const char* key) {
  const auto first =
      std::ranges::find_if(items, [](const T& item) { return item.priority.value_or(0) > 0; });
  if (weight > 0 || first == items.end()) return;
  review.report(
      "no-effect", at(*first) / "priority",
      fmt::format("'scheduling.priority.{}' is 0, so this priority counts for nothing", key),
      "give that a weight");
}

void check_backfill(Review& review) {
  const auto& backfill = review.cluster.scheduling.backfill;
  const KeyPath here{"scheduling", "backfill"};
  const auto range = [&](Duration value, Duration most, const char* key) {
    if (value.seconds > 0 && value <= most) return;
    review.tolerate("bad-value", here / key,
                    fmt::format("Slurm ignores a backfill {} of {}", key, to_string(value)),
                    "write a time above zero, up to " + to_string(most));
  };
  range(slurm::backfill_window(review.cluster), slurm::longest_backfill_window, "window");
  range(slurm::backfill_resolution(review.cluster), Duration::from_minutes(60), "resolution");
  range(backfill.interval, Duration::from_minutes(180), "interval");
  if (backfill.enabled) return;
  review.report("small-jobs-starve", here,
                "without backfill, nodes stand idle while a large job waits for the rest, and no "
                "small job may use them",
                "remove this key; backfill never delays the job at the head of the queue");
}

/// The longest that any job can run there, if every QOS that the partition admits has a limit.
Duration longest_job(const Review& review, const Partition& partition) {
  Duration longest{};
  auto usable = names_of(review.cluster.qos);
  usable.emplace_back(normal_qos);
  for (const auto& name : usable) {
    if (!slurm::Directory::admits_qos(partition, name)) continue;
    const auto* qos = review.directory.qos(name);
    longest = std::max(longest, qos != nullptr ? qos->max_time : Duration::unlimited());
  }
  return std::min(longest, partition.max_time);
}

void check_time_limit(Review& review, const Partition& partition) {
  const auto longest = longest_job(review, partition);
  const auto window = slurm::backfill_window(review.cluster);
  const auto name = text::quote(partition.name);
  if (longest.is_unlimited()) {
    review.report(
        "small-jobs-starve", at(partition) / "max_time",
        fmt::format("a job in {} can hold its nodes for ever, and backfill cannot plan around it",
                    name),
        "set 'max_time', such as 7d");
  } else if (longest > window && window.seconds > 0 && review.cluster.scheduling.backfill.enabled) {
    review.report("large-jobs-starve", at(partition) / "max_time",
                  fmt::format("jobs in {} run for up to {} and backfill plans only {} ahead, so it "
                              "may keep no nodes for a large job",
                              name, to_string(longest), to_string(window)),
                  longest <= slurm::longest_backfill_window
                      ? "set 'scheduling.backfill.window' to " + to_string(longest)
                      : "lower 'max_time' to 30d, the furthest that Slurm plans");
  }
}

}  // namespace

void check_queue(Review& review) {
  const auto& cluster = review.cluster;
  const auto& weights = cluster.scheduling.priority;
  const bool has_weights = weights.age + weights.fair_share + weights.job_size + weights.qos > 0;
  if (!cluster.slurm.is_adopted() || (has_weights && slurm::weighs_priority(cluster.slurm))) {
    check_weights(review);
  } else if (has_weights) {
    review.report(
        "no-effect", {"scheduling", "priority", key_itself},
        "PriorityType is basic, so jobs run in the order of submission whatever the weights",
        "pass through 'PriorityType: priority/multifactor'");
  }
  check_backfill(review);
  check_priorities_count(review, cluster.qos, cluster.scheduling.priority.qos, "qos");
  check_priorities_count(review, cluster.partitions, cluster.scheduling.priority.partition,
                         "partition");
  for (const auto& partition : cluster.partitions) check_time_limit(review, partition);
}

}  // namespace cw::check
