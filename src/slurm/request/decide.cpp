#include "slurm/request/decide.h"

#include <fmt/core.h>

#include "slurm/keys.h"
#include "slurm/request/placement.h"
#include "text/text.h"

namespace cw::slurm {
namespace {

using Enforce = Controller::Enforce;

constexpr const char* no_configuration = "Requested node configuration is not available";
constexpr const char* violates_policy = "Job violates accounting/QOS policy";

Objection saying(Objection objection, const char* slurm_says) {
  objection.slurm_says = slurm_says;
  return objection;
}

void add_gres(Usage& usage, const NodeGres& gres) {
  usage["gres/" + gres.name] += gres.count;
  if (!gres.type.empty()) usage[text::lower(fmt::format("gres/{}:{}", gres.name, gres.type))] += gres.count;
}

Count billing_of(const Controller& controller, const Queue& queue, const Usage& usage) {
  if (queue.billing.empty()) return usage.at("cpu");
  const bool by_largest = has_option(controller.settings, "PriorityFlags", "MAX_TRES");
  double total = 0;
  for (const auto& [resource, weight] : queue.billing) {
    const auto charge = usage.contains(resource) ? weight * static_cast<double>(usage.at(resource)) : 0;
    total = by_largest ? std::max(total, charge) : total + charge;
  }
  return static_cast<Count>(std::min(total, 1e18));
}

/// A job on its way through the controller, from the checks at submission to its start.
class Submission {
 public:
  Submission(const Controller& controller, Request request, const Submitter& submitter)
      : controller_(&controller), request_(std::move(request)), submitter_(&submitter) {}

  Decision decide() {
    if (auto objection = submit()) return {.objection = std::move(*objection)};

    // The scheduler tries the higher tier first, then the higher priority, then the order given.
    const bool weighs = read_scaled(value_of(controller_->settings, "PriorityWeightPartition").value_or("")) > 0;
    std::ranges::stable_sort(queues_, std::greater(), [&](const Queue* each) { return std::pair(each->tier, weighs ? each->priority : 0); });
    std::optional<Decision> first;
    for (const auto* queue : queues_) {
      auto decision = start_in(*queue);
      if (first && first->runs()) {
        std::ranges::copy(decision.possible, std::back_inserter(first->possible));
      } else if (!first || decision.runs()) {
        first = std::move(decision);
      }
    }
    return first.value_or(Decision{});
  }

 private:
  std::optional<Objection> submit() {
    if (auto objection = unknown_names(*controller_, request_)) return objection;
    const auto queues = queues_for(*controller_, request_);
    if (!queues) return queues.error();
    queues_ = *queues;
    const auto ticket = ticket_for(*controller_, request_, *submitter_);
    if (!ticket) return ticket.error();
    ticket_ = *ticket;

    infer_tasks();
    if (auto objection = check_partitions()) return objection;
    if (auto objection = apply_defaults()) return objection;
    if (auto objection = check_quotas()) return objection;
    return check_nodes();
  }

  [[nodiscard]] bool since(int year, int month) const { return controller_->version >= SlurmVersion{year, month}; }
  [[nodiscard]] Enforce enforce() const { return controller_->partition_limits; }
  [[nodiscard]] bool waived(std::string_view flag) const { return qos_has_flag(*controller_, ticket_, flag); }

  void infer_tasks() {
    auto& job = request_;
    if (since(23, 2)) job.min_nodes = std::max<Count>(job.min_nodes, 1);
    if (job.tasks == 0) job.tasks = times(job.min_nodes, job.tasks_per_node);
    if (job.tasks > job.cpus && !job.overcommit) job.cpus = times(job.tasks, std::max<Count>(job.cpus_per_task, 1));
    if (!since(24, 5)) return;
    for (const auto& gres : job.gres) job.cpus = std::max(job.cpus, times(gres.total(job.min_nodes, job.sockets_per_node), job.cpus_per_gpu));
  }

  /// EnforcePartLimits=ALL wants the job within the limits of every partition, and ANY of one.
  std::optional<Objection> check_partitions() {
    std::optional<Objection> failed;
    bool any_passed = false;
    for (const auto* queue : queues_) {
      auto objection = barred(*controller_, *queue, *submitter_);
      // Since 24.11 a group is a limit like the others. Before, it ended the checks of a list.
      if (objection && (queue->restricted || !since(24, 11))) {
        if (queues_.size() == 1 || enforce() != Enforce::no) return objection;
        continue;
      }
      if (!objection) objection = over_limits(*controller_, *queue, request_, ticket_);
      if (!objection) objection = not_listed(*controller_, *queue, ticket_);
      any_passed |= !objection;
      if (!failed) failed = objection;
    }
    return enforce() == Enforce::all || (enforce() == Enforce::any && !any_passed) ? failed : std::nullopt;
  }

  std::optional<Objection> apply_defaults() {
    auto& job = request_;
    const auto fewest = std::ranges::min(queues_, {}, &Queue::min_nodes)->min_nodes;
    if (job.max_nodes == 0 || job.max_nodes >= fewest) job.min_nodes = std::max({job.min_nodes, fewest, Count{1}});

    const auto& first = *queues_.front();
    if (job.time == 0 && first.default_time == 0)
      return Objection{"time", fmt::format("partition '{}' demands a time limit", first.name), "Requested time limit is invalid (missing or exceeds some limit)"};
    if (job.time == 0) job.time = first.default_time.value_or(0);
    const auto longest = std::ranges::max(queues_, {}, &Queue::max_time)->max_time;
    if (job.least_time > std::min(longest, job.time > 0 ? job.time : unlimited) && !waived("partitiontimelimit"))
      return Objection{"time-min", "--time-min is past the job's time limit or the partition's", "Requested time-min exceeds partition's limit"};
    return std::nullopt;
  }

  /// What the job is known to need before it has nodes.
  [[nodiscard]] Usage asked_for() const {
    const auto& job = request_;
    const auto& first = *queues_.front();
    Usage usage{{"node", job.min_nodes}, {"cpu", job.cpus}};
    for (const auto& gres : job.gres) add_gres(usage, {gres.name, gres.type, gres.total(job.min_nodes, job.sockets_per_node)});
    auto memory = job.memory.value_or(first.default_memory);
    if (memory.mib == 0 && !first.hosts.empty()) memory.mib = controller_->hosts[first.hosts.front()].type->job_memory();
    usage["mem"] = job.memory_per_gpu > 0 ? times(job.memory_per_gpu, usage["gres/gpu"]) : times(memory.mib, memory.per_cpu ? job.cpus : job.min_nodes);
    usage["billing"] = billing_of(*controller_, first, usage);
    return usage;
  }

  /// A job with no time limit yet takes that of its QOS or association.
  std::optional<Objection> check_quotas() {
    auto usage = asked_for();
    const Usage jobs{{"submitted", array_size(*controller_, request_).value_or(1)}};
    const bool stated = request_.time > 0;
    for (const auto* queue : queues_) {
      const auto allowance = allowance_for(*controller_, *queue, ticket_);
      if (const auto most = allowance.most_minutes(usage); !stated && most != unlimited)
        request_.time = request_.time > 0 ? std::min(request_.time, most) : most;
      usage["time"] = request_.time;
      auto objection = allowance.objection(jobs);
      if (!objection && allowance.denies()) objection = allowance.objection(usage);
      if (objection) return saying(*objection, violates_policy);
    }
    return std::nullopt;
  }

  [[nodiscard]] NodeCount node_count(const Job& job, const Allowance& allowance) const {
    const auto& queue = *job.queue;
    const auto least = waived("partitionminnodes") ? job.min_nodes : std::max(job.min_nodes, queue.min_nodes);
    auto most = job.max_nodes > 0 && waived("partitionmaxnodes") ? unlimited : queue.max_nodes;
    most = std::min({most, job.max_nodes > 0 ? job.max_nodes : unlimited, allowance.most_nodes(), Count{500'000}});
    return {least, job.max_nodes > 0 && !job.fewest_nodes ? most : least, most};
  }

  /// The job as the partition sees it, or the partition's reason to keep it waiting.
  [[nodiscard]] Allowed<Job> job_in(const Queue& queue, const Request& request) const {
    auto objection = barred(*controller_, queue, *submitter_);
    if (!objection) objection = over_limits(*controller_, queue, request, ticket_);
    if (!objection) objection = not_listed(*controller_, queue, ticket_);
    if (objection) return tl::unexpected(*objection);
    return size_job(*controller_, queue, request);
  }

  /// What keeps the job waiting before Slurm looks for nodes, so that it never finds them lacking.
  [[nodiscard]] std::optional<Objection> held_back(const Request& request, const Allowance& allowance) const {
    if (auto objection = allowance.objection({{"time", request.time}, {"running", 1}})) return objection;
    if (request.held) return Objection{"hold", "it is held until 'scontrol release'", "JobHeldUser"};
    return std::nullopt;
  }

  enum class Finding : std::uint8_t { fits, over_limit, no_nodes };

  /// The controller's own test at submission.
  [[nodiscard]] std::pair<Finding, Objection> test_in(const Queue& queue) const {
    const auto job = job_in(queue, request_);
    if (!job) return {Finding::over_limit, job.error()};
    const auto allowance = allowance_for(*controller_, queue, ticket_);
    if (held_back(request_, allowance)) return {};
    if (auto objection = no_node_suits(*controller_, *job)) return {Finding::no_nodes, saying(*objection, no_configuration)};
    const auto count = node_count(*job, allowance);
    if (count.most < count.least) return {};
    const auto placement = place(*controller_, *job, count, false);
    if (placement) return {};
    return {Finding::no_nodes, saying(placement.error(), no_configuration)};
  }

  [[nodiscard]] std::optional<Objection> check_nodes() const {
    auto queues = queues_;
    std::ranges::stable_sort(queues, std::greater(), &Queue::tier);
    std::optional<Objection> refusal;
    bool any_fits = false;
    for (const auto* queue : queues) {
      auto [finding, objection] = test_in(*queue);
      if (finding == Finding::over_limit && enforce() == Enforce::all) return objection;
      if (finding == Finding::over_limit && enforce() == Enforce::no) {
        if (queues.size() == 1) return std::nullopt;
        std::tie(finding, objection) = test_past_limits(*queue);
      }
      any_fits |= finding == Finding::fits;
      // With a list, the last partition's answer stands.
      refusal = finding == Finding::no_nodes || enforce() != Enforce::no ? std::optional(objection) : std::nullopt;
    }
    return any_fits ? std::nullopt : refusal;
  }

  /// In a list, Slurm looks for nodes even in a partition whose limits the job is past.
  [[nodiscard]] std::pair<Finding, Objection> test_past_limits(const Queue& queue) const {
    const auto allowance = allowance_for(*controller_, queue, ticket_);
    if (held_back(request_, allowance)) return {};
    if (not_listed(*controller_, queue, ticket_)) return {Finding::over_limit, {}};
    auto uncapped = queue;
    uncapped.max_memory.reset();
    const auto job = size_job(*controller_, uncapped, request_).value();
    if (auto objection = no_node_suits(*controller_, job)) return {Finding::no_nodes, saying(*objection, no_configuration)};
    const auto count = node_count(job, allowance);
    if (count.most < count.least) return {Finding::over_limit, {}};
    const auto placement = place(*controller_, job, count, false);
    if (placement) return {};
    return {Finding::no_nodes, saying(placement.error(), no_configuration)};
  }

  [[nodiscard]] Decision start_in(const Queue& queue) const {
    auto request = request_;
    Decision decision{.outcome = Outcome::pends_forever, .partition = queue.name, .ticket = ticket_};
    const auto allowance = allowance_for(*controller_, queue, ticket_);
    const auto longest = std::min(queue.max_time, allowance.most_minutes({}));
    decision.needs_backfill = request.least_time > 0 && request.time > longest;
    if (decision.needs_backfill) request.time = since(24, 5) ? std::max(longest, request.least_time) : request.least_time;
    const auto time = request.time > 0 ? request.time : queue.default_time.value_or(queue.max_time);
    if (time != unlimited) decision.time_limit_minutes = time;

    if (auto objection = run(queue, request, allowance, decision)) {
      decision.objection = std::move(*objection);
      decision.possible.clear();
    } else {
      decision.outcome = Outcome::accepted;
    }
    return decision;
  }

  std::optional<Objection> run(const Queue& queue, const Request& request, const Allowance& allowance, Decision& decision) const {
    auto job = job_in(queue, request);
    if (!job) return job.error();
    if (!queue.schedules) return Objection{"partition", fmt::format("partition '{}' is down", queue.name), "PartitionDown"};
    if (auto objection = held_back(request, allowance)) return objection;
    const auto count = node_count(*job, allowance);
    if (count.most < count.least) return allowance.objection({{"node", count.least}}).value_or(Objection{"nodes", "the partition's limits leave it no node count"});
    if (job->memory_per_gpu > 0 && !job->states_memory) job->booked = {};

    auto placement = place(*controller_, *job, count, true);
    if (!placement) return placement.error();
    auto parts = lay_out(*controller_, *job, placement->nodes);
    if (!parts) return parts.error();

    Usage usage{{"node", std::ssize(*parts)}, {"time", decision.time_limit_minutes.value_or(0)}};
    Grant grant;
    for (const auto& part : *parts) {
      usage["cpu"] += part.cpus;
      usage["mem"] += part.memory;
      for (const auto& gres : part.gres) add_gres(usage, gres);
      grant.hosts.emplace_back(part.host->name);
    }
    usage["billing"] = billing_of(*controller_, queue, usage);
    if (auto objection = allowance.objection(usage)) return objection;

    decision.grant = {usage["node"], usage["cpu"], usage["mem"], usage["gres/gpu"], usage["billing"], std::move(grant.hosts)};
    decision.job = std::move(*job);
    decision.parts = std::move(*parts);
    decision.possible = std::move(placement->possible);
    return std::nullopt;
  }

  const Controller* controller_;
  Request request_;
  const Submitter* submitter_;
  std::vector<const Queue*> queues_;
  Ticket ticket_;
};

}  // namespace

std::string_view name_of(Outcome outcome) {
  constexpr auto names = std::to_array<std::string_view>({"accepted", "rejected", "pends-forever"});
  return names.at(static_cast<std::size_t>(outcome));
}

Decision decide(const Controller& controller, Request request, const Submitter& submitter) {
  return Submission(controller, std::move(request), submitter).decide();
}

}  // namespace cw::slurm
