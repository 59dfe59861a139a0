// The things that a request names, which the cluster must have.
#include <fmt/core.h>

#include "slurm/request/admission.h"
#include "slurm/request/constraint.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::slurm {
namespace {

Objection unknown(std::string option, std::string_view kind, std::string_view name,
                  std::vector<std::string> known, std::string slurm_says) {
  std::ranges::sort(known);
  known.erase(std::unique(known.begin(), known.end()), known.end());
  return {std::move(option),
          fmt::format(
              "there is no {} {}; {}", kind, text::quote(name),
              known.empty() ? "the cluster has none" : "the cluster has " + text::series(known)),
          std::move(slurm_says)};
}

std::optional<Objection> unknown_hosts(const Controller& controller, const Request& request) {
  constexpr const char* says = "Invalid node name specified";
  for (const auto* list : {&request.hosts, &request.excluded_hosts}) {
    for (const auto& host : *list) {
      const auto* option = list == &request.hosts ? "nodelist" : "exclude";
      if (controller.host(host) == nullptr)
        return Objection{option, "there is no node " + text::quote(host), says};
      if (list == &request.hosts && std::ranges::binary_search(request.excluded_hosts, host))
        return Objection{"exclude", host + " is both required and excluded", says};
    }
  }
  return std::nullopt;
}

std::optional<Objection> unknown_features(const Controller& controller, const Request& request) {
  constexpr const char* says = "Invalid feature specification";
  const auto constraint = Constraint::read(request.constraint);
  if (!constraint)
    return Objection{
        "constraint",
        text::quote(request.constraint) + " is not a list of features joined by & or |", says};
  for (const auto& feature : constraint->features()) {
    if (std::ranges::any_of(controller.types,
                            [&](const NodeType& type) { return contains(type.features, feature); }))
      continue;
    std::vector<std::string> known;
    for (const auto& type : controller.types)
      std::ranges::copy(type.features, std::back_inserter(known));
    return unknown("constraint", "feature", feature, known, says);
  }
  return std::nullopt;
}

std::optional<Objection> unknown_gres(const Controller& controller, const Request& request) {
  const auto known = options_of(value_of(controller.settings, "GresTypes").value_or(""));
  const bool cons_tres =
      controller.queues.empty() || controller.queues.front().selection.counts_gpus_by_job;
  for (const auto& gres : request.gres) {
    if (!contains(known, gres.name))
      return unknown(gres.option, "generic resource", gres.name, known,
                     "Invalid generic resource (gres) specification");
    if (!cons_tres &&
        std::max({gres.per_job, gres.per_socket, request.cpus_per_gpu, request.memory_per_gpu}) > 0)
      return Objection{
          gres.option,
          "without select/cons_tres, GPUs can be asked for only by the node, with --gres",
          "Requested GRES option unsupported by configured SelectType plugin"};
  }
  if (request.gres.empty() && request.cpus_per_gpu > 0 && !contains(known, "gpu"))
    return unknown("cpus-per-gpu", "generic resource", "gpu", known,
                   "Invalid generic resource (gres) specification");
  return std::nullopt;
}

std::optional<Objection> clashing_gres(const Controller& /*controller*/, const Request& request) {
  for (const auto& gres : request.gres) {
    if ((gres.name == "shard" || gres.name == "mps") && request.wants_gpus())
      return Objection{
          gres.option,
          fmt::format("'{}' is a share of a GPU, and no job can have both that and whole GPUs",
                      gres.name),
          "Invalid generic resource (gres) specification"};
    const auto typed = [&](const GresRequest& other) {
      return other.name == gres.name && !other.type.empty();
    };
    if (gres.type.empty() && std::ranges::any_of(request.gres, typed))
      return Objection{gres.option,
                       fmt::format("it asks for '{}' both with a type and without", gres.name),
                       "Invalid GRES specification (with and without type identification)"};
  }
  return std::nullopt;
}

/// One with '@' is kept in the database, which the cluster file does not describe.
std::optional<Objection> unknown_licenses(const Controller& controller, const Request& request) {
  auto owned = read_licenses(value_of(controller.settings, "Licenses").value_or(""));
  for (const auto& [name, count] : read_licenses(request.licenses)) {
    if (name.find('@') == std::string::npos && owned[name] < count)
      return Objection{"licenses",
                       fmt::format("the cluster has {} of {}", text::count(owned[name], "licence"),
                                   text::quote(name)),
                       "Invalid license specification"};
  }
  return std::nullopt;
}

Count max_array_size(const Controller& controller) {
  return read_scaled(value_of(controller.settings, "MaxArraySize").value_or("")).value_or(1001);
}

Count most_array_tasks(const Controller& controller) {
  return read_scaled(argument_of(controller.settings, "SchedulerParameters", "max_array_tasks")
                         .value_or(""))
      .value_or(max_array_size(controller));
}

/// A partition that takes no jobs may pass them on to another.
const Queue* open_queue(const Controller& controller, const Queue* queue) {
  for (std::size_t hops = 0; queue != nullptr && !queue->accepts; ++hops)
    queue = hops < controller.queues.size() ? controller.queue(queue->alternate) : nullptr;
  return queue;
}

}  // namespace

std::optional<Count> array_size(const Controller& controller, const Request& request) {
  if (request.array.empty()) return 1;
  const auto limit = std::min<Count>(max_array_size(controller), 4'000'001);
  std::vector<bool> used;
  for (auto item : text::words(request.array, ",")) {
    std::erase_if(item, [](char c) { return c == '[' || c == ']'; });
    const auto stepped = text::split(item.substr(0, item.find('%')), ':');
    const auto ends = text::split(stepped.front(), '-');
    const auto first = text::whole_number(ends.front()).value_or(-1);
    const auto last = text::whole_number(ends.back()).value_or(-1);
    const auto step = stepped.size() > 1 ? text::whole_number(stepped.back()).value_or(0) : 1;
    if (ends.size() > 2 || stepped.size() > ends.size() || first < 0 || last < first ||
        last >= limit || step < 1 || (step > 1 && step >= limit))
      return std::nullopt;
    used.resize(std::max<std::size_t>(used.size(), last + 1));
    for (auto index = first; index <= last; index += step) used[index] = true;
  }
  const auto tasks = std::ranges::count(used, true);
  return tasks > most_array_tasks(controller) ? std::nullopt : std::optional(tasks);
}

std::optional<Objection> unknown_names(const Controller& controller, const Request& request) {
  if (!array_size(controller, request)) {
    return Objection{
        "array",
        fmt::format("an array is at most {} with rising indexes from 0 to {}, such as 1-10:2%4, "
                    "and {} is not",
                    text::count(most_array_tasks(controller), "task"),
                    text::grouped(max_array_size(controller) - 1), text::quote(request.array)),
        "Invalid job array specification"};
  }
  for (const auto check :
       {unknown_hosts, unknown_gres, clashing_gres, unknown_features, unknown_licenses}) {
    if (auto objection = check(controller, request)) return objection;
  }
  return std::nullopt;
}

Allowed<std::vector<const Queue*>> queues_for(const Controller& controller,
                                              const Request& request) {
  auto names = request.partitions;
  if (names.empty() && controller.default_queue() == nullptr)
    return tl::unexpected(Objection{"partition",
                                    "the job names no partition, and none is the default",
                                    "No partition specified or system default partition"});
  if (names.empty()) names.push_back(controller.default_queue()->name);

  std::vector<const Queue*> queues;
  for (const auto& name : names) {
    const auto* named = controller.queue(name);
    if (named == nullptr)
      return tl::unexpected(unknown("partition", "partition", name, names_of(controller.queues),
                                    "Invalid partition name specified"));
    const auto* queue = open_queue(controller, named);
    if (queue != nullptr && std::ranges::count(queues, queue) == 0) queues.push_back(queue);
  }
  if (!queues.empty()) return queues;
  return tl::unexpected(
      Objection{"partition", fmt::format("partition '{}' is closed to new jobs", names.front()),
                "Required partition not available (inactive or drain)"});
}

}  // namespace cw::slurm
