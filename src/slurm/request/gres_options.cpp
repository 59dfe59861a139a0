// The ways to ask for GPUs, and how they must agree with each other.
#include <fmt/core.h>

#include "slurm/request/option_values.h"
#include "slurm/request/sums.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::slurm {
namespace {

/// "gpu", "gpu:2", "gpu:a100" or "gpu:a100:2".
bool add_item(std::string_view item, std::string_view option, Count GresRequest::* amount,
              std::vector<GresRequest>& gres) {
  if (item.starts_with("gres/") || item.starts_with("gres:")) item.remove_prefix(5);
  auto fields = text::split(item, ':');
  if (fields.size() > 3 || std::ranges::count(fields, "") > 0) return false;
  if (fields.size() == 1 || (fields.size() == 2 && !read_scaled(fields[1])))
    fields.emplace_back("1");
  if (fields.size() == 2) fields.insert(fields.begin() + 1, "");
  const auto count = read_scaled(fields[2]);
  if (!count || *count == 0) return count.has_value();

  auto same = std::ranges::find_if(gres, [&](const GresRequest& each) {
    return each.name == fields[0] && each.type == fields[1];
  });
  if (same == gres.end())
    same = gres.insert(same, {.name = fields[0], .type = fields[1], .option = std::string(option)});
  (*same).*amount = *count;
  return true;
}

/// "gpu:1g.10gb".
bool ends_in_numeric_type(std::string_view item) {
  const auto fields = text::split(item, ':');
  return fields.size() > 1 && text::is_digit(fields.back().front()) && !read_scaled(fields.back());
}

void read_list(OptionValues& values, std::string_view option, Count GresRequest::* amount,
               Request& request) {
  const bool generic = option == "gres";
  if (generic && text::equal_ignoring_case(values.text(option), "none")) return;
  for (const auto& item : text::words(values.text(option), ",")) {
    const auto whole = generic ? item : "gpu:" + item;
    if (!add_item(whole, option, amount, request.gres))
      values.refuse_value(option, generic ? "NAME[:TYPE][:COUNT], such as gpu:2" : "[TYPE:]COUNT");
    else if (values.version() < SlurmVersion{23, 11} && ends_in_numeric_type(whole))
      values.refuse(
          option,
          fmt::format("Slurm {} takes the end of {} for a count, because it starts with a digit",
                      to_string(values.version()), text::quote(item)),
          fmt::format("add the count, as in {}:1", item));
  }
}

/// With --ntasks-per-gpu, the GPUs give the tasks, or else the tasks give the GPUs.
void tie_tasks_to_gpus(OptionValues& values, Request& request) {
  if (request.wants_gpus()) {
    const auto gpus =
        gpus_in(request.gres, std::max<Count>(request.min_nodes, 1), request.sockets_per_node);
    request.tasks = times(gpus, request.tasks_per_gpu);
  } else if (request.tasks > 0 && request.tasks % request.tasks_per_gpu == 0) {
    request.gres.push_back({.name = "gpu",
                            .per_job = request.tasks / request.tasks_per_gpu,
                            .option = "ntasks-per-gpu"});
  } else {
    values.refuse("ntasks-per-gpu", "--ntasks-per-gpu needs GPUs, or tasks that it divides",
                  "add --gpus, or make --ntasks a multiple of it");
  }
}

/// Settles a count that two others imply. It must divide, and agree with what was stated.
bool imply(Count whole, Count part, Count& count) {
  if (whole == 0 || part == 0) return true;
  if (whole % part != 0 || (count != 0 && count != whole / part)) return false;
  count = whole / part;
  return true;
}

/// What is wrong with the counts of one resource, or null.
const char* reconcile(GresRequest& gres, Request& request) {
  if (gres.per_socket > 0 && request.sockets_per_node == 0)
    return "--gpus-per-socket needs --sockets-per-node";
  if (gres.per_job > 0 && gres.per_node > 0) {
    const auto nodes = gres.per_job / gres.per_node;
    if (gres.per_job % gres.per_node != 0 || nodes < request.min_nodes ||
        (request.max_nodes > 0 && nodes > request.max_nodes))
      return "--gpus is not the GPUs per node times the nodes";
    request.min_nodes = request.max_nodes = nodes;
  }
  if (!imply(gres.per_node, gres.per_socket, request.sockets_per_node))
    return "the GPUs per node are not --gpus-per-socket times --sockets-per-node";
  if (!imply(gres.per_job, gres.per_task, request.tasks))
    return "--gpus is not --gpus-per-task times the tasks";
  if (gres.per_task > 0 && request.tasks == 0) return "--gpus-per-task needs --ntasks or --gpus";
  if (gres.per_task > 0) gres.per_job = times(request.tasks, gres.per_task);
  if (!imply(gres.per_node, gres.per_task, request.tasks_per_node))
    return "the GPUs per node are not --gpus-per-task times --ntasks-per-node";
  if (!imply(gres.per_socket, gres.per_task, request.tasks_per_socket))
    return "--gpus-per-socket is not --gpus-per-task times --ntasks-per-socket";
  if (gres.per_job > 0 && gres.per_job < request.min_nodes)
    return "there are fewer GPUs than nodes, and each node must have one";
  if (gres.per_job > 0) request.max_nodes = std::min(request.max_nodes, gres.per_job);
  return nullptr;
}

}  // namespace

void read_gres(OptionValues& values, Request& request) {
  read_list(values, "gpus", &GresRequest::per_job, request);
  read_list(values, "gpus-per-node", &GresRequest::per_node, request);
  read_list(values, "gres", &GresRequest::per_node, request);
  read_list(values, "gpus-per-socket", &GresRequest::per_socket, request);
  read_list(values, "gpus-per-task", &GresRequest::per_task, request);
  request.tasks_per_gpu = values.count("ntasks-per-gpu");
  request.cpus_per_gpu = values.count("cpus-per-gpu");
  request.memory_per_gpu = values.mib("mem-per-gpu").value_or(0);
  values.exclude("cpus-per-task", "cpus-per-gpu");
  for (const auto* other : {"gpus-per-task", "gpus-per-socket", "ntasks-per-node"})
    values.exclude(other, "ntasks-per-gpu");

  if (request.tasks == 0 && request.min_nodes > 0 && request.min_nodes == request.max_nodes) {
    if (request.tasks_per_gpu > 0) {
      request.tasks = request.min_nodes * request.tasks_per_gpu;
    } else if (values.has("gpus-per-task") && request.tasks_per_node > 0) {
      request.tasks = request.min_nodes * request.tasks_per_node;
    } else if (values.has("gpus-per-task") && request.cpus_per_task == 0) {
      request.tasks = request.min_nodes;
    }
  }
  if (request.tasks_per_gpu > 0) tie_tasks_to_gpus(values, request);
  for (const std::string_view option : {"mem-per-gpu", "cpus-per-gpu"}) {
    const bool refused = option == "mem-per-gpu" || values.version() >= SlurmVersion{23, 2};
    if (refused && values.has(option) && !request.wants_gpus()) {
      values.refuse(option, fmt::format("--{} is given, and no GPU is asked for", option),
                    "add --gpus, or remove it");
    }
  }
  for (auto& gres : request.gres) {
    if (const auto* wrong = reconcile(gres, request))
      values.refuse(gres.option, wrong,
                    "give --nodes with --gpus-per-node, or --ntasks with --gpus-per-task");
    if (gres.is_gpu() && gres.per_task > 0 && request.cpus_per_gpu > 0)
      request.cpus_per_task = times(request.cpus_per_gpu, gres.per_task);
  }
}

}  // namespace cw::slurm
