// Node classes that contradict their parts, or that Slurm would drain.
#include <fmt/core.h>

#include "check/rules.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::check {
namespace {

void check_processors(Review& review, const NodeClass& nodes) {
  const auto& cpu = nodes.cpu;
  const auto impossible = [&](const char* key, std::string message, std::string fix) {
    review.report("impossible-hardware", at(nodes) / key, std::move(message), std::move(fix));
  };
  const auto part = cpu.name.empty() ? "this CPU" : text::quote(cpu.name);
  if (cpu.max_sockets > 0 && cpu.sockets > cpu.max_sockets) {
    impossible("cpu",
               fmt::format("{} goes in at most {}, not {}", part,
                           text::count(cpu.max_sockets, "socket"), cpu.sockets),
               "correct the count or the model");
  }
  if (nodes.smt && cpu.threads_per_core == 1)
    impossible("smt", part + " has one thread to a core", "remove 'smt'");
  if (cpu.cores_per_l3 > 0 && cpu.cores > cpu.cores_per_l3 && cpu.cores % cpu.cores_per_l3 != 0) {
    impossible("cpu",
               fmt::format("{} cores do not divide into L3 caches of {} cores", cpu.cores,
                           cpu.cores_per_l3),
               "correct 'cores' or 'cores_per_l3'");
  }
  if (nodes.numa_per_socket > cpu.cores) {
    impossible(
        "numa_per_socket",
        fmt::format("{} cores cannot make {} NUMA domains", cpu.cores, nodes.numa_per_socket),
        "count the domains in one socket");
  }
  if (nodes.reserved_cores >= nodes.cores()) {
    review.tolerate("impossible-hardware", at(nodes) / "reserved_cores",
                    fmt::format("reserving {} of {} cores leaves none for jobs",
                                nodes.reserved_cores, nodes.cores()),
                    "reserve fewer");
  }
  if (nodes.stated_cpus && nodes.stated_cpus != nodes.cpus()) {
    review.tolerate(
        "impossible-hardware", at(nodes) / "cpus",
        fmt::format("{} is not the count of sockets, cores or threads, so Slurm uses {}",
                    *nodes.stated_cpus, nodes.cpus()),
        "correct 'cpu' and 'smt', or remove 'cpus'");
  }
  if (constexpr int most = 65'533; nodes.cpus() > most) {
    impossible("cpu", fmt::format("Slurm cannot count {} CPUs in a node", nodes.cpus()),
               "give the cores of one socket, not of the class");
  }
}

void check_host_weights(Review& review, const NodeClass& nodes) {
  const auto& weights = nodes.host_weights;
  if (weights.empty() || nodes.hosts.empty() || weights.size() == nodes.hosts.size()) return;
  review.report("bad-value", at(nodes) / "host_weights",
                fmt::format("the class has {} and {}", text::count(std::ssize(nodes.hosts), "host"),
                            text::count(std::ssize(weights), "weight")),
                "give one for each host");
}

/// The smallest usual fit of modules that holds `memory`: 2^n or 3 x 2^n GiB.
Bytes nominal_size(Bytes memory) {
  for (std::int64_t gib = 2;; gib *= 2) {
    if (Bytes::from_gib(gib) >= memory) return Bytes::from_gib(gib);
    if (Bytes::from_gib(gib * 3 / 2) >= memory) return Bytes::from_gib(gib * 3 / 2);
  }
}

/// At an adopted site, a figure that is not round came from the node itself; and with
/// config_overrides no node is drained.
bool is_measured(const Review& review, const NodeClass& nodes) {
  const auto& slurm = review.cluster.slurm;
  const auto mib = nodes.memory.mib();
  return slurm.is_adopted() && ((mib % 1000 != 0 && mib % 1024 != 0) ||
                                has_option(slurm.settings, "SlurmdParameters", "config_overrides"));
}

void check_node_memory(Review& review, const NodeClass& nodes) {
  const bool stated = nodes.installed_memory.count > 0;
  const auto installed = stated ? nodes.installed_memory : nominal_size(nodes.memory);
  const auto fix = fmt::format("write what 'slurmd -C' reports, or less; {} is safe",
                               to_string(safe_memory(installed)));
  if (stated && nodes.memory >= installed) {
    review.report(
        "memory-over-installed", at(nodes) / "memory",
        fmt::format("a node with {} installed reports less than {}, so Slurm would drain it",
                    to_string(installed), to_string(nodes.memory)),
        fix);
  } else if (nodes.memory > memory_after_kernel(installed) &&
             (stated || !is_measured(review, nodes))) {
    review.report(
        "nominal-memory", at(nodes) / "memory",
        fmt::format(
            "a node with {} installed reports about {} MiB; told of {} MiB, Slurm would drain it",
            to_string(installed), memory_after_kernel(installed).mib(), nodes.memory.mib()),
        stated ? fix : fix + ". If more is installed, say so in 'installed_memory'");
  }
  if (nodes.reserved_memory.mib() >= nodes.memory.mib()) {
    review.tolerate("impossible-hardware", at(nodes) / "reserved_memory",
                    fmt::format("reserving {} of {} leaves none for jobs",
                                to_string(nodes.reserved_memory), to_string(nodes.memory)),
                    "reserve less");
  }
}

void check_gpu_type(Review& review, const NodeClass& nodes) {
  const auto& type = nodes.gpus.type;
  const bool like_count = !type.empty() && text::is_digit(type.front()) &&
                          text::words(type, "0123456789kKmMgGtTpP").empty();
  if (like_count) {
    review.tolerate("bad-name", at(nodes) / "gpus" / "type",
                    fmt::format("Slurm would read the type {} as a count", text::quote(type)),
                    "start it with a letter");
  }
}

}  // namespace

void check_hardware(Review& review) {
  const bool nodes_join_later =
      review.cluster.slurm.is_adopted() && value_of(review.cluster.slurm.settings, "MaxNodeCount");
  if (review.cluster.nodes.empty() && !nodes_join_later) {
    review.report("missing-key", {"nodes"}, "the cluster has no compute nodes",
                  "add a node class under 'nodes'");
  }
  for (const auto& nodes : review.cluster.nodes) {
    if (nodes.cpu.cores > 0) check_processors(review, nodes);
    if (nodes.memory.count > 0) check_node_memory(review, nodes);
    check_gpu_type(review, nodes);
    check_host_weights(review, nodes);
  }
}

}  // namespace cw::check
