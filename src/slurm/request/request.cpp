#include "slurm/request/request.h"

#include <fmt/core.h>

#include "model/cluster.h"
#include "slurm/request/option_values.h"
#include "text/text.h"

namespace cw::slurm {
namespace {

void read_nodes(OptionValues& values, Request& request) {
  request.hosts = values.hosts("nodelist");
  request.excluded_hosts = values.hosts("exclude");
  if (values.has("nodes")) {
    const auto typed = values.text("nodes");
    if (typed.find_first_of(",:") != std::string::npos && values.version() >= SlurmVersion{23, 2}) {
      values.report("nodes", {"unmodelled-option", "a list of node counts is taken for their range",
                              "give one count or a plain range to have it predicted"});
    }
    const bool listed = values.version() >= SlurmVersion{23, 2};
    const auto ends = text::split(
        listed ? text::replace_all(typed.substr(0, typed.find(':')), ",", "-") : typed, '-');
    const auto least = read_scaled(ends.front()).value_or(0);
    const auto most = read_scaled(ends.back()).value_or(0);
    if (least < 1 || most < least || most > std::numeric_limits<int>::max()) {
      values.refuse_value("nodes", "a count above 0, or a range such as 2-4");
      return;
    }
    request.min_nodes = least;
    request.max_nodes = most;
  }
  // Since 23.02, a list that is longer than --nodes is a list to choose from.
  if (request.min_nodes == 0 || values.version() < SlurmVersion{23, 2})
    request.min_nodes = std::max<Count>(request.min_nodes, std::ssize(request.hosts));
  if (request.max_nodes > 0 && request.min_nodes > request.max_nodes)
    values.refuse("nodelist", "--nodelist names more nodes than --nodes allows", "remove --nodes");
}

/// -B SOCKETS[:CORES[:THREADS]], where '*' is any.
void read_node_shape(OptionValues& values, Request& request) {
  const auto fields = text::split(values.text("extra-node-info"), ':');
  const std::array counts{&request.sockets_per_node, &request.cores_per_socket,
                          &request.threads_per_core};
  for (std::size_t i = 0; i < fields.size() && values.has("extra-node-info"); ++i) {
    const auto count = text::whole_number(fields[i]).value_or(0);
    if (i >= counts.size() || count > 65535 || (count == 0 && fields[i] != "*"))
      return values.refuse_value("extra-node-info", "SOCKETS[:CORES[:THREADS]]");
    *counts.at(i) = count;
  }
}

void read_hint(OptionValues& values, Request& request) {
  for (const auto* other : {"ntasks-per-core", "threads-per-core", "extra-node-info"}) {
    if (!values.has("hint") || !values.has(other)) continue;
    return values.report("hint", {"overridden-option",
                                  fmt::format("Slurm drops --hint, because --{} is given", other),
                                  "keep one of them"});
  }
  for (const auto& hint : text::words(text::lower(values.text("hint")), ",")) {
    if (hint == "multithread") {
      request.threads_per_core = 0;
      request.tasks_per_core = unlimited;
    } else if (hint == "nomultithread" || hint == "compute_bound" || hint == "memory_bound") {
      request.threads_per_core = 1;
      if (hint == "memory_bound") request.cores_per_socket = 1;
    } else {
      values.refuse_value("hint", "nomultithread, multithread, compute_bound or memory_bound");
    }
  }
}

void read_tasks(OptionValues& values, Request& request) {
  request.tasks = values.count("ntasks");
  request.cpus_per_task = values.count("cpus-per-task");
  request.cpus_per_node = std::max(values.count("mincpus"), request.cpus_per_task);
  request.tasks_per_node = values.count("ntasks-per-node");
  request.tasks_per_socket = values.count("ntasks-per-socket");
  request.tasks_per_core = values.count("ntasks-per-core");
  request.sockets_per_node = values.count("sockets-per-node");
  request.cores_per_socket = values.count("cores-per-socket");
  request.threads_per_core = values.count("threads-per-core");
  read_node_shape(values, request);
  read_hint(values, request);
}

/// The tasks, nodes and CPUs that the command works out from each other.
void infer_size(Request& request, SlurmVersion version, bool shape_given) {
  const bool fixed = request.max_nodes == 0 || request.min_nodes == request.max_nodes;
  const auto nodes = std::max<Count>(request.min_nodes, 1);
  auto expected_tasks = std::max<Count>(request.tasks, 1);
  if (request.tasks == 0 && fixed && request.tasks_per_node > 0) {
    expected_tasks = nodes * request.tasks_per_node;
    if (version < SlurmVersion{23, 2}) request.tasks = expected_tasks;
  } else if (request.tasks == 0 && fixed && (request.min_nodes > 0 || shape_given)) {
    // Even --hint=nomultithread makes this a task count, of one for each node.
    expected_tasks = nodes;
    for (const auto factor :
         {request.sockets_per_node, request.cores_per_socket, request.threads_per_core}) {
      if (factor > 0) request.tasks = expected_tasks = times(expected_tasks, factor);
    }
  } else if (request.tasks > 0 && request.min_nodes > 0) {
    request.max_nodes = std::min(request.max_nodes, request.tasks);
    if (request.tasks < request.min_nodes) {
      request.min_nodes = request.max_nodes = request.tasks;
      if (version < SlurmVersion{23, 2} && std::ssize(request.hosts) > request.tasks)
        request.hosts.resize(request.tasks);
    }
  } else if (request.tasks > 0 && request.tasks_per_node > 0 && version >= SlurmVersion{23, 11}) {
    request.min_nodes = divide_up(request.tasks, request.tasks_per_node);
  }
  request.cpus =
      request.overcommit ? nodes : times(expected_tasks, std::max<Count>(request.cpus_per_task, 1));
}

void read_memory(OptionValues& values, Request& request) {
  std::ignore = values.exclude("mem", "mem-per-cpu") || values.exclude("mem", "mem-per-gpu") ||
                values.exclude("mem-per-cpu", "mem-per-gpu");
  if (const auto mib = values.mib("mem-per-cpu")) request.memory = Memory{*mib, *mib > 0};
  if (const auto mib = values.mib("mem")) request.memory = Memory{*mib};
  request.disk = values.mib("tmp").value_or(0);
}

void read_sharing(OptionValues& values, Request& request) {
  const auto with = text::lower(values.text("exclusive"));
  request.exclusive = values.has("exclusive") && (with.empty() || with == "exclusive");
  if (!with.empty() && !contains({"exclusive", "oversubscribe", "user", "mcs", "topo"}, with))
    values.refuse_value("exclusive", "--exclusive alone, or --exclusive=user");
  request.overcommit = values.has("overcommit");
  request.fewest_nodes = values.has("use-min-nodes");
  request.held = values.has("hold");
}

/// Slurm passes over a kind of mail that it does not know, so long as one is left.
void check_mail(OptionValues& values) {
  const auto kinds = text::words(text::lower(values.text("mail-type")), ",");
  const auto known = text::words(
      "none begin end fail requeue all invalid_depend stage_out array_tasks time_limit "
      "time_limit_90 time_limit_80 time_limit_50");
  if (values.has("mail-type") && std::ranges::find_first_of(kinds, known) == kinds.end())
    values.refuse_value("mail-type", "some of BEGIN, END, FAIL, REQUEUE and ALL");
}

/// NODES[:SOCKETS[:CORES]][,Pack|NoPack], or plane=SIZE.
bool is_distribution(const Option& option) {
  const auto value = text::lower(option.value.value_or(""));
  if (value.starts_with("plane")) return text::whole_number(value.substr(value.find('=') + 1)) > 0;
  const auto is_packing = [](const std::string& word) {
    return word == "pack" || word == "nopack";
  };
  const auto parts = text::words(value, ",");
  if (parts.empty() || value.front() == ',' || parts.size() > 2 ||
      (parts.size() == 2 && !is_packing(parts[1])))
    return false;
  if (is_packing(parts[0]) || parts[0] == "arbitrary" || parts[0] == "hostfile") return true;
  const auto levels = text::words(parts[0], ":");
  return !levels.empty() && levels.size() <= 3 && levels[0] != "fcyclic" &&
         std::ranges::all_of(levels, [](const std::string& each) {
           return contains({"*", "block", "cyclic", "fcyclic"}, each);
         });
}

void check_unmodelled(OptionValues& values) {
  values.check("distribution", "block, cyclic, plane=SIZE or the like, such as block:cyclic",
               is_distribution);
  // What is left of a long option's name is never a time or a job.
  for (const auto* name : {"begin", "dependency"})
    values.check(name, "", [](const Option& option) { return option.one_dash.empty(); });
}

}  // namespace

bool Request::wants_gpus() const { return std::ranges::any_of(gres, &GresRequest::is_gpu); }

ReadRequest read_request(const Options& options, SlurmVersion version) {
  OptionValues values(options, version);
  Request request;
  request.partitions = text::words(values.text("partition"), ",");
  request.account = text::lower(values.text("account"));
  for (const auto* name : {"partition", "account"}) {
    if (values.has(name) && values.text(name).empty()) values.refuse_value(name, "a name");
  }
  request.qos = text::lower(values.text("qos"));
  request.time = values.minutes("time");
  request.least_time = values.minutes("time-min");
  request.constraint = values.text(values.has("prefer") ? "prefer" : "constraint");
  request.licenses = values.text("licenses");
  request.array = values.text("array");
  read_sharing(values, request);
  read_nodes(values, request);
  read_tasks(values, request);
  read_memory(values, request);
  infer_size(request, version, values.has("extra-node-info"));
  read_gres(values, request);
  request.states_tasks = request.tasks > 0;
  check_mail(values);
  check_unmodelled(values);
  return {std::move(request), std::move(values.mistakes)};
}

}  // namespace cw::slurm
