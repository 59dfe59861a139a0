#include "slurm/request/usage.h"

#include <fmt/core.h>

#include "text/text.h"

namespace cw::slurm {
namespace {

void add_gres(Usage& usage, const NodeGres& gres) {
  usage["gres/" + gres.name] += gres.count;
  if (!gres.type.empty())
    usage[text::lower(fmt::format("gres/{}:{}", gres.name, gres.type))] += gres.count;
}

Count billing_of(const Controller& controller, const Queue& queue, const Usage& usage) {
  if (queue.billing.empty()) return usage.at("cpu");
  const bool by_largest = has_option(controller.settings, "PriorityFlags", "MAX_TRES");
  double total = 0;
  for (const auto& [resource, weight] : queue.billing) {
    const auto charge =
        usage.contains(resource) ? weight * static_cast<double>(usage.at(resource)) : 0;
    total = by_largest ? std::max(total, charge) : total + charge;
  }
  return static_cast<Count>(std::min(total, 1e18));
}

}  // namespace

Usage usage_asked(const Controller& controller, const Queue& queue, const Request& request) {
  const auto nodes = request.min_nodes;
  Usage usage{{"node", nodes}, {"cpu", request.cpus}, {"gres/gpu", 0}};
  for (const auto& gres : request.gres)
    add_gres(usage, {gres.name, gres.type, gres.total(nodes, request.sockets_per_node)});
  auto memory = request.memory.value_or(queue.default_memory);
  if (memory.mib == 0 && !queue.hosts.empty())
    memory.mib = controller.hosts[queue.hosts.front()].type->job_memory();
  usage["mem"] = request.memory_per_gpu > 0
                     ? times(request.memory_per_gpu, usage["gres/gpu"])
                     : times(memory.mib, memory.per_cpu ? request.cpus : nodes);
  usage["billing"] = billing_of(controller, queue, usage);
  return usage;
}

Usage usage_held(const Controller& controller, const Queue& queue,
                 const std::vector<Allotment>& parts) {
  Usage usage{{"node", std::ssize(parts)}, {"gres/gpu", 0}};
  for (const auto& part : parts) {
    usage["cpu"] += part.cpus;
    usage["mem"] += part.memory;
    for (const auto& gres : part.gres) add_gres(usage, gres);
  }
  usage["billing"] = billing_of(controller, queue, usage);
  return usage;
}

}  // namespace cw::slurm
