#include "judge/burn_in.h"

#include <unordered_set>

#include "hostlist/hostlist.h"
#include "judge/burn_in_shares.h"
#include "model/acceptance.h"
#include "model/inventory.h"
#include "text/prose.h"

namespace cw::judge {
namespace {

using accept::failed;
using accept::not_run;
using accept::passed;
using Jobs = std::vector<BurnInJob>;

constexpr auto criteria =
    std::to_array<const char*>({"burn-in-starvation", "burn-in-fair-share", "burn-in-jobs",
                                "burn-in-nodes", "burn-in-duration"});

Ruling ruling(accept::Finding finding, std::string measured = "", std::string threshold = "") {
  Ruling made{std::move(finding)};
  made.measured = std::move(measured);
  made.threshold = std::move(threshold);
  return made;
}

/// The time during which some job ran, so that a gap does not count.
Duration busy_time(Jobs jobs) {
  std::ranges::sort(jobs, {}, &BurnInJob::start);
  std::int64_t busy = 0;
  std::int64_t reached = 0;
  for (const auto& job : jobs) {
    if (!job.start || job.end <= reached) continue;
    busy += job.end - std::max(*job.start, reached);
    reached = job.end;
  }
  return {busy};
}

Ruling rule_on_starvation(const Cluster& cluster, const Jobs& jobs, Duration length) {
  Jobs small;
  std::ranges::copy_if(jobs, std::back_inserter(small), &BurnInJob::is_small);
  if (small.empty()) return ruling(not_run("the burn-in did not mix small jobs with large ones"));
  std::ranges::sort(small, {}, &BurnInJob::wait);
  const Duration wait{small[((95 * small.size()) + 99) / 100 - 1].wait()};
  const auto patience = small_job_patience(cluster, length);
  const auto rule = [&](accept::Finding finding) {
    return ruling(std::move(finding), to_string(wait), "95% within " + to_string(patience));
  };
  const auto all = text::count(std::ssize(small), "small job");
  if (wait > patience) {
    const auto late = std::ranges::count_if(
        small, [&](const BurnInJob& job) { return job.wait() > patience.seconds; });
    return rule(failed("{} of {} waited over {}, and job {} in {} for {}", late, all,
                       to_string(patience), small.back().id, text::quote(small.back().partition),
                       to_string(Duration{small.back().wait()})));
  }
  if (length.seconds < 2 * patience.seconds) {
    return rule(not_run(fmt::format("a burn-in of {} is too short for small jobs to starve in",
                                    to_string(length))));
  }
  return rule(passed("95% of {} started within {}", all, to_string(wait)));
}

/// Preemption is a site's policy, and no fault.
bool went_wrong(const BurnInJob& job) {
  return !contains({"completed", "preempted", "requeued"}, job.state);
}

Ruling rule_on_jobs(const BurnInRecord& record) {
  std::vector<std::string> faults;
  std::vector<std::string> culprits;
  for (const auto& job : record.jobs) {
    if (!went_wrong(job)) continue;
    faults.push_back(job.start ? fmt::format("{} ({} on {})", job.id, job.state, job.nodes)
                               : job.id + " (never started)");
    if (job.start && !contains(culprits, job.nodes)) culprits.push_back(job.nodes);
  }
  for (const auto& [name, reason] : record.refused_jobs)
    faults.push_back(fmt::format("{} (refused: {})", name, reason));
  const auto all = text::count(std::ssize(record.jobs) + std::ssize(record.refused_jobs), "job");
  auto made = ruling(faults.empty() ? passed("all {} completed", all)
                                    : failed("{} of {} did not complete: {}", faults.size(), all,
                                             text::series(faults)),
                     fmt::format("{} failed", faults.size()));
  made.culprits = std::move(culprits);
  return made;
}

/// The nodes of the partitions that ran no job. None, if the record names no job's nodes.
std::vector<std::string> idle_nodes(const Cluster& cluster, const Jobs& jobs) {
  std::unordered_set<std::string> seen;
  for (const auto& job : jobs) {
    if (!job.start) continue;
    for (auto& host : hostlist::expand(job.nodes).value_or(std::vector<std::string>{}))
      seen.insert(std::move(host));
  }
  std::vector<std::string> idle;
  if (seen.empty()) return idle;
  const Inventory inventory(cluster);
  for (const auto& partition : cluster.partitions) {
    for (const auto& node : inventory.nodes(partition)) {
      if (seen.emplace(node.name).second) idle.emplace_back(node.name);
    }
  }
  return idle;
}

Ruling rule_on_nodes(const Cluster& cluster, const BurnInRecord& record, Origin origin) {
  std::vector<std::string> names = names_of(record.lost_nodes);
  std::vector<std::string> losses;
  losses.reserve(record.lost_nodes.size());
  for (const auto& [name, reason] : record.lost_nodes)
    losses.push_back(fmt::format("{} ({})", name, reason));
  for (const auto& job : record.jobs) {
    if (job.state != "node_fail" || !record.lost_nodes.empty()) continue;
    losses.push_back(fmt::format("a node of {} (under job {})", job.nodes, job.id));
    names.push_back(job.nodes);
  }
  if (losses.empty() && origin == Origin::hardware) {
    if (const auto idle = idle_nodes(cluster, record.jobs); !idle.empty())
      return ruling(not_run("no job ran on " + hostlist::fold(idle)));
  }
  auto made =
      ruling(losses.empty() ? passed("no node was lost") : failed("lost {}", text::series(losses)),
             fmt::format("{} lost", losses.size()));
  made.culprits = std::move(names);
  return made;
}

Ruling rule_on_duration(const Cluster& cluster, Duration length, Origin origin) {
  const auto wanted = acceptance_of(cluster).burn_in.length;
  const auto said = "jobs ran for " + to_string(length);
  auto finding =
      length >= wanted ? passed("{}", said) : failed("{}, and not {}", said, to_string(wanted));
  if (origin != Origin::hardware) finding = not_run("the burn-in did not run on hardware");
  return ruling(finding, to_string(length));
}

/// One that has no threshold of its own gets what the cluster file asks, whether or not it was run.
std::vector<Ruling> named(const Cluster& cluster, std::vector<Ruling> rulings, Origin origin,
                          const std::string& file) {
  const auto asked = acceptance_of(cluster).burn_in;
  const std::array<std::string, criteria.size()> thresholds{
      "95% within " + to_string(asked.small_wait), "", "none", "none",
      "at least " + to_string(asked.length)};
  for (std::size_t i = 0; auto& each : rulings) {
    if (each.threshold.empty()) each.threshold = thresholds.at(i);
    each.criterion = criteria.at(i++);
    each.origin = origin;
    each.file = file;
  }
  rulings.back().origin = Origin::hardware;
  return rulings;
}

}  // namespace

Duration small_job_patience(const Cluster& cluster, Duration length) {
  constexpr std::int64_t to_start = 15;
  const Duration one_turn{cluster.scheduling.backfill.interval.seconds + to_start};
  return std::min(acceptance_of(cluster).burn_in.small_wait,
                  std::max(Duration{length.seconds / 4}, one_turn));
}

std::vector<Ruling> judge_burn_in(const Cluster& cluster, std::string_view record, Origin origin,
                                  const std::string& file) {
  const auto read = read_burn_in(record);
  if (!read) {
    const auto why = fmt::format("{}: {}", text::printable(file), read.error().message);
    return named(cluster, {criteria.size(), ruling(not_run(why))}, origin, file);
  }
  if (read->jobs.empty() && read->refused_jobs.empty())
    return burn_in_not_run(cluster, origin, text::printable(file) + " lists no job");
  const auto length = busy_time(read->jobs);
  return named(cluster,
               {rule_on_starvation(cluster, read->jobs, length),
                ruling(judge_fair_share(cluster, read->jobs)), rule_on_jobs(*read),
                rule_on_nodes(cluster, *read, origin), rule_on_duration(cluster, length, origin)},
               origin, file);
}

std::vector<Ruling> burn_in_not_run(const Cluster& cluster, Origin origin, const std::string& why) {
  return named(cluster, {criteria.size(), ruling(not_run(why))}, origin, "");
}

}  // namespace cw::judge
