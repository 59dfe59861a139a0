#include "deliver/queue.h"

#include "forecast/views.h"
#include "sched/mix.h"
#include "text/prose.h"

namespace cw::deliver {
namespace {

using accept::Finding;
using sched::Judgement;

constexpr sched::Seconds burn_in = sched::Seconds{72} * 3600;
constexpr std::uint64_t seed = 1;  // That of `simulate`, which can therefore say why a job waited.

accept::Verdict verdict(std::string name, Finding finding) {
  return {std::move(finding), "queue", std::move(name), accept::Origin::model};
}

Finding finding_of(const sched::Goal& goal, const Judgement& judgement) {
  if (judgement.status == Judgement::Status::selects_nothing)
    return accept::not_run(
        fmt::format("the 72 hours hold nothing that {} is about", text::quote(goal.text)));
  return {judgement.met() ? accept::Status::pass : accept::Status::fail,
          "in 72 hours, " + evidence(goal, judgement)};
}

}  // namespace

QueueDelivery deliver_queue(const Cluster& cluster, const Progress& progress) {
  const auto goals = sched::goals_of(cluster);
  if (!goals) {
    return {{verdict("the queue meets its goals",
                     accept::failed("{}; {}", goals.error().message, goals.error().fix))}};
  }
  QueueDelivery delivery;
  auto workload = sched::generate_workload(cluster, burn_in, seed);
  if (!workload) {
    for (const auto& goal : *goals)
      delivery.checks.push_back(verdict(goal.text, accept::not_run(workload.error().message)));
    return delivery;
  }

  const auto jobs = std::ssize(workload->jobs);
  progress(fmt::format("queue: playing {} over 72 modelled hours", text::count(jobs, "job")));
  const sched::Trace trace{std::move(*workload), "generated", jobs};
  const auto forecast = forecast::predict(trace, {{cluster.name, &cluster, 0, *goals}});
  const auto& judgements = forecast.sides.front().trials.front().judgements;
  for (std::size_t i = 0; const auto& goal : *goals)
    delivery.checks.push_back(verdict(goal.text, finding_of(goal, judgements[i++])));
  for (auto& [path, file] : files_of(forecast)) delivery.files["queue/" + path] = std::move(file);
  return delivery;
}

}  // namespace cw::deliver
