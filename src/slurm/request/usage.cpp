#include "slurm/request/usage.h"

#include <fmt/core.h>

#include "slurm/request/sums.h"
#include "text/text.h"

namespace cw::slurm {
namespace {

void add_gres(Usage& usage, const NodeGres& gres) {
  const auto add = [&](const std::string& name) { usage[name] = plus(usage[name], gres.count); };
  add("gres/" + gres.name);
  if (!gres.type.empty()) add(text::lower(fmt::format("gres/{}:{}", gres.name, gres.type)));
}

void add_licenses(Usage& usage, const Request& request) {
  for (const auto& [name, count] : read_licenses(request.licenses))
    usage["license/" + text::lower(name)] = count;
}

/// An idle node gives out its devices in order.
std::vector<NodeGres> devices_of(const Allotment& part) {
  std::vector<NodeGres> devices;
  for (auto held : part.gres) {
    for (const auto& installed : part.host->type->gres) {
      if (!held.type.empty() || installed.name != held.name) continue;
      devices.push_back({held.name, installed.type, std::min(held.count, installed.count)});
      held.count -= devices.back().count;
    }
    devices.push_back(held);
  }
  return devices;
}

Count billing_of(const Controller& controller, const Queue& queue, const Usage& usage) {
  if (queue.billing.empty()) return usage.at("cpu");
  const bool by_largest = has_option(controller.settings, "PriorityFlags", "MAX_TRES");
  double largest = 0;
  double total = 0;
  for (const auto& [resource, weight] : queue.billing) {
    const auto charge =
        usage.contains(resource) ? weight * static_cast<double>(usage.at(resource)) : 0;
    if (by_largest && !resource.starts_with("license/")) {
      largest = std::max(largest, charge);
    } else {
      total += charge;
    }
  }
  return static_cast<Count>(std::min(largest + total, 1e18));
}

}  // namespace

Usage usage_asked(const Controller& controller, const Queue& queue, const Request& request) {
  const auto nodes = request.min_nodes;
  Usage usage{{"node", nodes}, {"cpu", request.cpus}, {"gres/gpu", 0}};
  for (const auto& gres : request.gres)
    add_gres(usage, {gres.name, gres.type, gres.total(nodes, request.sockets_per_node)});
  add_licenses(usage, request);
  auto memory = request.memory.value_or(queue.default_memory);
  if (memory.mib == 0 && !queue.hosts.empty())
    memory.mib = controller.hosts[queue.hosts.front()].type->job_memory();
  usage["mem"] = request.memory_per_gpu > 0
                     ? times(request.memory_per_gpu, usage["gres/gpu"])
                     : times(memory.mib, memory.per_cpu ? request.cpus : nodes);
  usage["billing"] = billing_of(controller, queue, usage);
  return usage;
}

Usage usage_held(const Controller& controller, const Job& job,
                 const std::vector<Allotment>& parts) {
  Usage usage{{"node", std::ssize(parts)}, {"gres/gpu", 0}};
  for (const auto& part : parts) {
    usage["cpu"] += part.cpus;
    usage["mem"] += part.memory;
    for (const auto& gres : part.gres) add_gres(usage, gres);
  }
  add_licenses(usage, job);
  usage["billing"] = billing_of(controller, *job.queue, usage);
  return usage;
}

Count charge_for(const Controller& controller, const Job& job, std::vector<Allotment> parts) {
  for (auto& part : parts) part.gres = devices_of(part);
  return usage_held(controller, job, parts).at("billing");
}

}  // namespace cw::slurm
