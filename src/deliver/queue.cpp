#include "deliver/queue.h"

#include <cmath>

#include "forecast/views.h"
#include "forecast/words.h"
#include "sched/mix.h"
#include "sched/report/history.h"
#include "sched/report/starvation.h"
#include "text/prose.h"

namespace cw::deliver {
namespace {

using accept::failed;
using accept::Finding;
using accept::passed;
using forecast::time_text;
using sched::Seconds;

constexpr Seconds day = 86'400;
constexpr Seconds arrivals = 3 * day;
constexpr std::uint64_t seed = 1;  // That of `simulate`, which can therefore say why a job waited.

/// Judges one playing of the mix.
class QueueJudge {
 public:
  QueueJudge(const sched::Workload& workload, const forecast::Side& side)
      : workload_(workload), side_(side) {}

  /// One for each goal; or without goals, for small jobs and for large ones.
  [[nodiscard]] std::vector<Finding> findings() const {
    if (side_.goals.empty()) {
      if (side_.schedule.runs.empty()) return {2, failed("no job of the mix can run")};
      const auto starvation = starvation_of(workload_, side_.schedule);
      return {of_small(starvation), of_large(starvation.large)};
    }
    std::vector<Finding> all;
    for (const auto& judgement : side_.trials.front().judgements)
      all.push_back(of_goal(side_.goals[all.size()], judgement));
    return all;
  }

 private:
  static Finding of_goal(const sched::Goal& goal, const sched::Judgement& judgement) {
    const auto said = evidence(goal, judgement);
    if (judgement.status == sched::Judgement::Status::selects_nothing)
      return accept::not_run(
          fmt::format("the goal {} was not judged: {}", text::quote(goal.text), said));
    return {judgement.met() ? accept::Status::pass : accept::Status::fail, said};
  }

  [[nodiscard]] Finding of_small(const sched::Starvation& starvation) const {
    const auto& small = starvation.small;
    const auto jobs = text::count(small.jobs, "job");
    // Backfill plans by time limits, so now and then it leaves a gap that only hindsight shows.
    if (starvation.passed_over > std::max<std::int64_t>(1, small.jobs / 1000)) {
      return failed("{} of {} waited over 1h beside an empty node, and job {} for {}: {}",
                    text::grouped(starvation.passed_over), jobs, id(starvation.most_passed_over),
                    time_text(starvation.longest_passed_over), cause(starvation.most_passed_over));
    }
    if (small.p95_wait > day) {
      return failed("5% of {} waited {} or more, and job {} for {}: {}", jobs,
                    time_text(small.p95_wait), id(small.longest), time_text(small.longest_wait),
                    cause(small.longest));
    }
    return passed("95% of {} start within {}{}; {} waited beside an empty node", jobs,
                  time_text(small.p95_wait), apart_from_limits(),
                  text::grouped(starvation.passed_over));
  }

  [[nodiscard]] Finding of_large(const sched::Starvation::Class& large) const {
    const auto longest =
        fmt::format("the longest wait of {} is {}{}", text::count(large.jobs, "job"),
                    time_text(large.longest_wait), apart_from_limits());
    if (large.longest_wait <= 2 * day) return passed("{}", longest);
    return failed("{}, of job {}: {}", longest, id(large.longest), cause(large.longest));
  }

  [[nodiscard]] const char* apart_from_limits() const {
    return side_.summary().limits.empty() ? "" : ", limits apart";
  }

  [[nodiscard]] const std::string& id(int job) const { return workload_.jobs[job].id; }

  [[nodiscard]] std::string cause(int job) const {
    return forecast::Narrator(workload_, side_.schedule).main_cause(story_of(side_.schedule, job));
  }

  const sched::Workload& workload_;
  const forecast::Side& side_;
};

accept::Verdict verdict(std::string name, Finding finding) {
  return {std::move(finding), "queue", std::move(name), accept::Origin::model};
}

std::vector<std::string> claims_of(const std::vector<sched::Goal>& goals) {
  if (goals.empty())
    return {"in 72 hours, small jobs do not starve", "in 72 hours, large jobs do not starve"};
  std::vector<std::string> claims;
  claims.reserve(goals.size());
  for (const auto& goal : goals) claims.push_back("in 72 hours, " + goal.text);
  return claims;
}

handover::Waits waits_of(const sched::Group& group) {
  const auto& wait = group.wait;
  return {group.name, group.jobs, wait.mean, wait.median, wait.p95, wait.most};
}

std::optional<handover::Queue> figures_of(const forecast::Side& side) {
  constexpr int steps = 256;
  const auto& summary = side.summary();
  if (summary.period.length() == 0) return std::nullopt;
  auto history = history_of(side.schedule, summary.period, steps);
  for (auto* series : {&history.waiting, &history.cpus}) {
    for (auto& each : *series) each = std::round(std::abs(each) * 1e3) / 1e3;
  }
  const auto used = summary.while_arriving.value_or(summary.all.utilisation);
  handover::Queue queue{.arrivals_s = arrivals,
                        .span_s = static_cast<double>(summary.period.length()),
                        .lost = summary.lost,
                        .cpu_utilisation = used.cpus,
                        .all = waits_of(summary.all),
                        .waiting = std::move(history.waiting),
                        .cpus = std::move(history.cpus),
                        .notes = side.schedule.notes};
  if (side.schedule.cluster.gpus > 0) queue.gpu_utilisation = used.gpus;
  std::ranges::transform(summary.by(sched::Axis::partition), std::back_inserter(queue.by_partition),
                         waits_of);
  std::ranges::transform(summary.by(sched::Axis::size), std::back_inserter(queue.by_size),
                         waits_of);
  return queue;
}

}  // namespace

QueueDelivery deliver_queue(const Cluster& cluster, const Progress& progress) {
  const auto goals = sched::read_goals(cluster.workload.goals, cluster);
  if (!goals) {
    return {{verdict("the queue's goals can be read",
                     failed("{}; {}", goals.error().message, goals.error().fix))}};
  }
  QueueDelivery delivery;
  auto workload = sched::generate_workload(cluster, arrivals, seed);
  if (!workload) {
    const auto why =
        accept::not_run("there is no workload to simulate: " + workload.error().message);
    for (const auto& claim : claims_of(*goals)) delivery.checks.push_back(verdict(claim, why));
    return delivery;
  }

  const auto jobs = std::ssize(workload->jobs);
  progress(fmt::format("queue: simulating {} over 72 hours", text::count(jobs, "job")));
  const sched::Trace trace{std::move(*workload), "generated", jobs};
  const auto forecast = forecast::predict(trace, {{cluster.name, &cluster, 0, *goals}},
                                          {.keep_bookings = goals->empty()});
  auto findings = QueueJudge(trace.workload, forecast.sides.front()).findings();
  const bool is_site_mix = !cluster.workload.classes.empty();
  for (auto& finding : findings) {
    if (finding.status != accept::Status::fail) continue;
    finding.detail +=
        is_site_mix ? "; 'tune' looks for a better policy"
                    : "; the jobs are invented, so describe yours in 'workload', or try 'tune'";
  }
  for (std::size_t i = 0; const auto& claim : claims_of(*goals))
    delivery.checks.push_back(verdict(claim, findings[i++]));
  for (auto& [path, file] : files_of(forecast)) delivery.files["queue/" + path] = std::move(file);
  delivery.figures = figures_of(forecast.sides.front());
  if (delivery.figures) delivery.figures->is_site_mix = is_site_mix;
  return delivery;
}

}  // namespace cw::deliver
