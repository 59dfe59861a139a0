#include "slurm/request/decide.h"

#include "slurm/request/placement.h"
#include "slurm/request/queued_job.h"
#include "slurm/request/usage.h"

namespace cw::slurm {
namespace {

/// Fills in what the job gets, or says what keeps it waiting.
std::optional<Objection> start(const QueuedJob& queued, const Queue& queue,
                               const Allowance& allowance, Decision& decision) {
  const auto& controller = *queued.controller;
  auto job = queued.to_start(queue, allowance);
  if (!job) return job.error();
  auto placement = place(controller, *job, queued.node_count(queue, allowance));
  if (!placement) return placement.error();
  auto parts = lay_out(*job, placement->nodes);
  if (!parts) return parts.error();
  auto usage = usage_held(controller, *job, *parts);
  // Against limits on minutes, a job with no time of its own is endless, whatever MaxTime says.
  usage["time"] = job->time > 0 ? job->time : queue.default_time.value_or(unlimited);
  if (auto objection = allowance.at_start(usage)) return objection;

  decision.grant = {usage["node"], usage["cpu"], usage["mem"], usage["gres/gpu"],
                    charge_for(controller, *job, *parts)};
  for (const auto& part : *parts) decision.grant.hosts.emplace_back(part.host->name);
  decision.job = std::move(*job);
  decision.parts = std::move(*parts);
  decision.possible = std::move(placement->possible);
  return std::nullopt;
}

Decision schedule(QueuedJob queued, const Queue& queue) {
  auto& request = queued.request;
  const auto allowance = allowance_for(*queued.controller, queue, queued.ticket);
  const auto longest = std::min(queue.max_time, allowance.most_minutes({}));
  Decision decision{.outcome = Outcome::accepted, .partition = queue.name, .ticket = queued.ticket};
  decision.needs_backfill = request.least_time > 0 && request.time > longest;
  if (decision.needs_backfill)
    request.time = queued.controller->version >= SlurmVersion{25, 5}
                       ? std::max(longest, request.least_time)
                       : request.least_time;
  const auto time = request.time > 0 ? request.time : queue.default_time.value_or(queue.max_time);
  if (time != unlimited) decision.time_limit_minutes = time;

  if (auto objection = start(queued, queue, allowance, decision)) {
    decision.outcome = Outcome::pends_forever;
    decision.objection = std::move(*objection);
    decision.objection.slurm_says.clear();
  }
  return decision;
}

}  // namespace

std::string_view name_of(Outcome outcome) {
  constexpr auto names = std::to_array<std::string_view>({"accepted", "rejected", "pends-forever"});
  return names.at(static_cast<std::size_t>(outcome));
}

Decision decide(const Controller& controller, Request request, const Submitter& submitter) {
  const auto queued = submit(controller, std::move(request), submitter);
  if (!queued) return {.objection = queued.error()};

  // The scheduler tries the higher tier first, then the higher priority, then the order given.
  const bool weighs =
      read_scaled(value_of(controller.settings, "PriorityWeightPartition").value_or("")) > 0;
  auto queues = queued->queues;
  std::ranges::stable_sort(queues, std::greater(), [&](const Queue* each) {
    return std::pair(each->tier, weighs ? each->priority : 0);
  });
  auto best = schedule(*queued, *queues.front());
  for (std::size_t i = 1; i < queues.size(); ++i) {
    auto other = schedule(*queued, *queues[i]);
    if (best.runs()) std::ranges::copy(other.possible, std::back_inserter(best.possible));
    if (!best.runs() && other.runs()) best = std::move(other);
  }
  return best;
}

}  // namespace cw::slurm
