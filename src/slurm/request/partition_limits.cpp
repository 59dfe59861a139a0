// The limits of a partition.
#include <fmt/core.h>

#include "slurm/request/admission.h"
#include "text/prose.h"

namespace cw::slurm {
namespace {

constexpr const char* bad_node_count = "Node count specification invalid";

}  // namespace

std::optional<Objection> barred(const Controller& controller, const Queue& queue,
                                const Submitter& submitter) {
  if (queue.restricted)
    return Objection{"partition",
                     fmt::format("partition '{}' is only for root or for reservations", queue.name),
                     "Access/permission denied"};
  if (submitter.vouched ||
      controller.directory.may_admit_user(*queue.source, submitter.ticket.user))
    return std::nullopt;
  return Objection{
      "partition",
      fmt::format("partition '{}' is for group {}, and {} is not a member", queue.name,
                  text::series(queue.source->access.groups, "or"), submitter.ticket.user),
      "User's group not permitted to use this partition"};
}

std::optional<Objection> over_limits(const Controller& controller, const Queue& queue,
                                     const Request& request, const Ticket& ticket) {
  const auto over = [&](const char* option, const char* verb, const std::string& limit,
                        const std::string& asked, const char* says) {
    return Objection{option,
                     fmt::format("partition '{}' {} {}, and the job asks for {}", queue.name, verb,
                                 limit, asked),
                     says};
  };
  const auto nodes = [](Count count) { return text::count(count, "node"); };
  const auto waived = [&](std::string_view flag) { return qos_has_flag(controller, ticket, flag); };
  if (!queue.schedules) return std::nullopt;

  if (const auto cpus =
          std::min(queue.cpus, times(queue.max_cpus_per_node, std::ssize(queue.hosts)));
      request.cpus > cpus)
    return over(request.tasks > 1 ? "ntasks" : "cpus-per-task", "has", text::count(cpus, "CPU"),
                text::grouped(request.cpus), "More processors requested than permitted");
  if (request.min_nodes > std::ssize(queue.hosts))
    return over("nodes", "has", nodes(std::ssize(queue.hosts)), text::grouped(request.min_nodes),
                bad_node_count);
  if (request.min_nodes > 0 && request.min_nodes < queue.min_nodes &&
      !waived("partitionminnodes")) {
    auto objection = over("nodes", "demands", nodes(queue.min_nodes),
                          text::grouped(request.min_nodes), bad_node_count);
    objection.wants_more = "node";
    return objection;
  }
  if (const auto most = std::max(request.min_nodes, request.max_nodes);
      most > queue.max_nodes && !waived("partitionmaxnodes"))
    return over(
        "nodes", "allows", nodes(queue.max_nodes),
        text::grouped(most) +
            (request.implied_max_nodes ? ", as Slurm 26.05 reads tasks without --nodes" : ""),
        bad_node_count);
  if (request.time > queue.max_time && !waived("partitiontimelimit"))
    return over("time", "allows", say_minutes(queue.max_time), say_minutes(request.time),
                "Requested time limit is invalid (missing or exceeds some limit)");
  return std::nullopt;
}

std::optional<Objection> outside(const Controller& controller, const Queue& queue,
                                 const Request& request) {
  for (const auto& host : request.hosts) {
    const auto index = static_cast<std::size_t>(controller.host(host) - controller.hosts.data());
    if (!std::ranges::binary_search(queue.hosts, index))
      return Objection{"nodelist", fmt::format("{} is not in partition '{}'", host, queue.name),
                       "Requested nodes not in this partition"};
  }
  return std::nullopt;
}

}  // namespace cw::slurm
