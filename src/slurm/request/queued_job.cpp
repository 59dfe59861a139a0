#include "slurm/request/queued_job.h"

#include <fmt/core.h>

#include "diag/result.h"
#include "slurm/request/placement.h"
#include "slurm/request/usage.h"

namespace cw::slurm {
namespace {

using Enforce = Controller::Enforce;
using Verdict = std::optional<Objection>;

Objection saying(Objection objection, const char* slurm_says) {
  objection.slurm_says = slurm_says;
  return objection;
}

bool since(const QueuedJob& job, int year, int month) {
  return job.controller->version >= SlurmVersion{year, month};
}

Verdict infer_tasks(QueuedJob& job) {
  auto& request = job.request;
  if (since(job, 23, 2)) request.min_nodes = std::max<Count>(request.min_nodes, 1);
  if (request.tasks == 0) request.tasks = times(request.min_nodes, request.tasks_per_node);
  if ((request.tasks > request.cpus || since(job, 25, 5)) && !request.overcommit)
    request.cpus =
        std::max(request.cpus, times(request.tasks, std::max<Count>(request.cpus_per_task, 1)));
  for (const auto& gres : request.gres) {
    if (since(job, 24, 5) && gres.is_gpu())
      request.cpus = std::max(
          request.cpus,
          times(gres.total(request.min_nodes, request.sockets_per_node), request.cpus_per_gpu));
  }
  return std::nullopt;
}

/// EnforcePartLimits=ALL wants the job within the limits of every partition, and ANY of one.
Verdict check_partitions(QueuedJob& job) {
  const auto& controller = *job.controller;
  const auto enforce = controller.partition_limits;
  Verdict failed;
  bool any_passed = false;
  for (const auto* queue : job.queues) {
    auto objection = barred(controller, *queue, job.submitter);
    // Since 23.02 a group is a limit like the others. Before, it ended the checks of a list, and
    // at the head of one it left the job with an impossible node count.
    if (objection && (queue->restricted || !since(job, 23, 2))) {
      if (job.queues.size() == 1 || enforce != Enforce::no) return objection;
      if (queue == job.queues.front() && job.request.max_nodes == 0) job.spoiled = objection;
      return std::nullopt;
    }
    if (!objection) objection = over_limits(controller, *queue, job.request, job.ticket);
    if (!objection) objection = outside(controller, *queue, job.request);
    if (!objection) objection = not_listed(controller, *queue, job.ticket);
    any_passed |= !objection;
    if (!failed) failed = objection;
  }
  return enforce == Enforce::all || (enforce == Enforce::any && !any_passed) ? failed
                                                                             : std::nullopt;
}

Verdict settle_nodes(QueuedJob& job) {
  auto& request = job.request;
  const auto fewest = std::ranges::min(job.queues, {}, &Queue::min_nodes)->min_nodes;
  if (request.max_nodes == 0 || request.max_nodes >= fewest)
    request.min_nodes = std::max({request.min_nodes, fewest, Count{1}});
  request.implied_max_nodes = since(job, 26, 5) && request.max_nodes == 0 && request.tasks > 0;
  if (request.implied_max_nodes) request.max_nodes = request.tasks;
  for (const auto& gres : request.gres) {
    if (gres.per_job > 0 && gres.per_job < request.min_nodes)
      return Objection{
          gres.option,
          fmt::format("the partition demands {} nodes, and each must have a GPU", fewest),
          "Invalid generic resource (gres) specification"};
  }
  return std::nullopt;
}

/// The first partition of a list gives the default.
Verdict settle_time(QueuedJob& job) {
  auto& request = job.request;
  const auto& first = *job.queues.front();
  if (request.time == 0 && first.default_time == 0)
    return Objection{"time", fmt::format("partition '{}' demands a time limit", first.name),
                     "Requested time limit is invalid (missing or exceeds some limit)"};
  if (request.time == 0) request.time = first.default_time.value_or(0);
  const auto longest = std::ranges::max(job.queues, {}, &Queue::max_time)->max_time;
  if (request.least_time > std::min(longest, request.time > 0 ? request.time : unlimited) &&
      !job.waives("partitiontimelimit"))
    return Objection{"time-min", "--time-min is past the job's time limit or the partition's",
                     "Requested time-min exceeds partition's limit"};
  return std::nullopt;
}

/// A job with no time limit yet takes that of its QOS or association.
Verdict check_quotas(QueuedJob& job) {
  auto& request = job.request;
  auto usage = usage_asked(*job.controller, *job.queues.front(), request);
  const Usage jobs{{"submitted", array_size(*job.controller, request).value_or(1)}};
  const bool stated = request.time > 0;
  for (const auto* queue : job.queues) {
    const auto allowance = allowance_for(*job.controller, *queue, job.ticket);
    if (const auto most = allowance.most_minutes(usage); !stated && most != unlimited)
      request.time = request.time > 0 ? std::min(request.time, most) : most;
    usage["time"] = request.time;
    auto objection = allowance.at_submission(jobs);
    if (!objection && allowance.denies()) objection = allowance.at_submission(usage);
    if (objection) return saying(*objection, "Job violates accounting/QOS policy");
  }
  return std::nullopt;
}

struct Finding {
  enum class Kind : std::uint8_t { none, over_limit, no_nodes, not_looked };

  Kind kind = Kind::none;
  Objection objection;
};

/// Whether Slurm looks for nodes although the job is past a limit that it does not enforce. If it
/// finds none, it refuses the job after all.
bool looks_anyway(const QueuedJob& job, const Objection& limit) {
  if (job.controller->partition_limits != Enforce::no || limit.option == "account" ||
      limit.option == "qos")
    return false;
  if (!since(job, 24, 11)) return job.queues.size() > 1;
  return limit.option == "time" || limit.option.starts_with("mem") ||
         (limit.option == "nodes" && !since(job, 25, 11));
}

Finding look_for_nodes(QueuedJob& job, const Queue& queue) {
  const auto& controller = *job.controller;
  const auto allowance = allowance_for(controller, queue, job.ticket);
  auto sized = job.in(queue);
  auto uncapped = queue;
  Finding limit;
  if (!sized) {
    limit = {Finding::Kind::over_limit, sized.error()};
    if (!looks_anyway(job, sized.error())) return {Finding::Kind::not_looked, sized.error()};
    uncapped.max_memory.reset();
    sized = size_job(controller, uncapped, job.request);
  }
  if (job.held_back(allowance) || (!queue.schedules && since(job, 24, 11))) return {};
  if (not_listed(controller, queue, job.ticket)) return limit;

  constexpr const char* says = "Requested node configuration is not available";
  if (auto objection = no_node_suits(controller, *sized))
    return {Finding::Kind::no_nodes, saying(*objection, says)};
  const auto count = job.node_count(queue, allowance);
  if (count.most < count.least) return limit;
  // Slurm marks the job for whole nodes here. Before 24.11 the mark stays in all its partitions.
  job.request.exclusive |= queue.exclusive && job.queues.size() > 1 && !since(job, 24, 11);
  const auto placement = place(controller, *sized, count);
  return placement ? Finding{} : Finding{Finding::Kind::no_nodes, saying(placement.error(), says)};
}

Verdict check_nodes(QueuedJob& job) {
  const auto enforce = job.controller->partition_limits;
  auto queues = job.queues;
  std::ranges::stable_sort(queues, std::greater(), &Queue::tier);
  Verdict refusal;
  bool any_fits = job.spoiled.has_value();
  for (const auto* queue : queues) {
    if (any_fits && enforce != Enforce::all) break;
    const auto [kind, objection] = look_for_nodes(job, *queue);
    const bool past_limit = kind == Finding::Kind::over_limit || kind == Finding::Kind::not_looked;
    if (past_limit && enforce == Enforce::all) return objection;
    any_fits |= kind == Finding::Kind::none;
    // With a list, the answer of the last partition that Slurm looked into stands.
    if (kind == Finding::Kind::no_nodes || enforce != Enforce::no) {
      refusal = objection;
    } else if (kind == Finding::Kind::over_limit || objection.option == "account" ||
               objection.option == "qos") {
      refusal.reset();
    }
  }
  return any_fits ? std::nullopt : refusal;
}

}  // namespace

Allowed<Job> QueuedJob::in(const Queue& queue) const {
  auto objection = barred(*controller, queue, submitter);
  if (!objection) objection = over_limits(*controller, queue, request, ticket);
  if (!objection) objection = not_listed(*controller, queue, ticket);
  if (objection) return tl::unexpected(*objection);
  return size_job(*controller, queue, request);
}

Allowed<Job> QueuedJob::to_start(const Queue& queue, const Allowance& allowance) const {
  if (spoiled) return tl::unexpected(*spoiled);
  auto job = in(queue);
  CW_TRY(job);
  if (!queue.schedules)
    return tl::unexpected(
        Objection{"partition", fmt::format("partition '{}' is down", queue.name)});
  if (auto objection = held_back(allowance)) return tl::unexpected(*objection);
  if (const auto count = node_count(queue, allowance); count.most < count.least)
    return tl::unexpected(
        allowance.at_start({{"node", count.least}})
            .value_or(Objection{"nodes", "the partition's limits leave it no node count"}));
  job->starting = true;
  if (job->memory_per_gpu > 0 && !job->states_memory) job->booked = {};
  return job;
}

std::optional<Objection> QueuedJob::held_back(const Allowance& allowance) const {
  if (auto objection = allowance.at_start({{"time", request.time}, {"running", 1}}))
    return objection;
  if (request.held) return Objection{"hold", "it is held until 'scontrol release'"};
  return std::nullopt;
}

NodeCount QueuedJob::node_count(const Queue& queue, const Allowance& allowance) const {
  const bool bounded = request.max_nodes > 0;
  const auto least = std::max(request.min_nodes, waives("partitionminnodes") ? 0 : queue.min_nodes);
  const auto most =
      std::min({bounded && waives("partitionmaxnodes") ? unlimited : queue.max_nodes,
                bounded ? request.max_nodes : unlimited, allowance.most_nodes(), Count{500'000}});
  return {least, bounded && !request.fewest_nodes && !request.implied_max_nodes ? most : least,
          most};
}

Allowed<QueuedJob> screen(const Controller& controller, Request request,
                          const Submitter& submitter) {
  if (auto objection = unknown_names(controller, request)) return tl::unexpected(*objection);
  const auto queues = queues_for(controller, request);
  CW_TRY(queues);
  const auto ticket = ticket_for(controller, request, *queues, submitter);
  CW_TRY(ticket);

  QueuedJob job{&controller, submitter, *ticket, std::move(request), *queues};
  for (const auto step : {infer_tasks, check_partitions, settle_nodes, settle_time, check_quotas}) {
    if (auto objection = step(job)) return tl::unexpected(*objection);
  }
  return job;
}

Allowed<QueuedJob> submit(const Controller& controller, Request request,
                          const Submitter& submitter) {
  auto job = screen(controller, std::move(request), submitter);
  CW_TRY(job);
  if (auto objection = check_nodes(*job)) return tl::unexpected(*objection);
  return job;
}

}  // namespace cw::slurm
