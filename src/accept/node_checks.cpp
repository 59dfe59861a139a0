// Each node registers as described, and a job sees the GPUs that it was given.
#include <map>
#include <set>

#include "accept/derive.h"
#include "slurm/mechanism.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::accept {
namespace {

using slurm::Resource;

void compare_node(Comparison& comparison, const Site& site, const Node& node,
                  const Record& record) {
  const auto& nodes = *node.node_class;
  const auto expect = [&](const char* key, std::int64_t wanted) {
    comparison.expect(node.name, key, record[key], std::to_string(wanted));
  };
  const auto expect_list = [&](const char* key, std::vector<std::string> wanted) {
    comparison.expect(node.name, key, sorted_list(text::words(record[key], ",")),
                      sorted_list(std::move(wanted)));
  };
  expect("CPUTot", nodes.cpus());
  expect("Sockets", nodes.cpu.sockets);
  expect("CoresPerSocket", nodes.cpu.cores);
  expect("ThreadsPerCore", nodes.threads_per_core());
  expect("RealMemory", nodes.memory.mib());
  const auto index =
      static_cast<std::size_t>(std::ranges::find(nodes.hosts, node.name) - nodes.hosts.begin());
  if (!value_of(nodes.settings, "Weight"))
    expect("Weight", index < nodes.host_weights.size() ? nodes.host_weights[index]
                                                       : nodes.weight.value_or(1));
  expect_list("AvailableFeatures", nodes.features);

  std::vector<std::string> partitions;
  for (const auto& partition : site.cluster.partitions) {
    if (site.inventory.holds(partition, node.name)) partitions.push_back(partition.name);
  }
  expect_list("Partitions", partitions);

  for (const auto& kind : slurm::gpu_kinds(nodes)) {
    const auto gpus = slurm::gpu_request(kind, kind.device_count());
    if (!contains(text::words(record["Gres"], ",("), gpus))
      comparison.expect(node.name, "Gres", record["Gres"], gpus);
  }
  if (!contains({"IDLE", "MIXED", "ALLOCATED", "IDLE+COMPLETING"}, record["State"])) {
    comparison.add(fmt::format("{} is {}", node.name, record["State"]));
  }
}

Finding check_nodes(const Site& site, const std::vector<Node>& members,
                    const Scheduler& scheduler) {
  const auto shown = scheduler.ask({"scontrol", "--oneliner", "--all", "show", "nodes"});
  if (!shown) return failed("{}", shown.error().message);
  std::map<std::string, Record, std::less<>> records;
  for (const auto& line : text::words(*shown, "\n"))
    records.emplace(Record(line)["NodeName"], line);

  Comparison comparison;
  for (const auto& node : members) {
    if (const auto record = records.find(node.name); record != records.end()) {
      compare_node(comparison, site, node, record->second);
    } else {
      comparison.add(fmt::format("Slurm does not know {}", node.name));
    }
  }
  const auto& nodes = *members.front().node_class;
  return comparison.finding(
      fmt::format("{} of {} started: {}, {}{}", members.size(), nodes.hosts.size(),
                  text::count(nodes.cpus(), "CPU"), to_string(nodes.memory),
                  nodes.gpus.count > 0 ? ", " + text::count(nodes.gpu_devices(), "GPU") : ""));
}

Finding check_gpus(const Job& job, const Node& node, std::int64_t wanted, Scheduler& scheduler) {
  const auto& gpus = node.node_class->gpus;
  const std::string variable =
      gpus.vendor == GpuVendor::amd ? "ROCR_VISIBLE_DEVICES" : "CUDA_VISIBLE_DEVICES";
  const auto seen = scheduler.run(job.with({fmt::format("--nodelist={}", node.name),
                                            "--gres=" + slurm::gpu_request(gpus, wanted)}),
                                  {"sh", "-c", fmt::format("echo \"${{{}:-}}\"", variable)});
  if (!seen) return failed("{}", seen.error().message);
  const auto list = seen->substr(0, seen->find('\n'));
  const auto devices = text::words(list, ",");
  if (std::ssize(std::set(devices.begin(), devices.end())) == wanted)
    return passed("{}={}", variable, list);
  return failed("it asked for {} and saw {}={}", text::count(wanted, "GPU"), variable, list);
}

/// The first partition and account that can have any of the node's GPUs asks for all that it may.
std::optional<LabCheck> gpu_check(const Site& site, const std::vector<const Partition*>& partitions,
                                  const Node& node) {
  for (const auto* partition : partitions) {
    if (!site.inventory.holds(*partition, node.name)) continue;
    for (const auto& job : site.jobs(*partition)) {
      const auto cpus_each = partition->default_cpus_per_gpu.value_or(0);
      const auto cpus =
          std::min<std::int64_t>(node.node_class->job_cpus(), site.allowance(job, Resource::cpus));
      const auto typed = std::ranges::any_of(job.passed_limits, [](const Setting& limit) {
        return limit.value.find("gres/gpu") != std::string::npos;
      });
      const auto wanted = std::min<std::int64_t>(
          {typed ? std::max<std::int64_t>(1, job.least_gpus())
                 : node.node_class->gpus.device_count(),
           site.allowance(job, Resource::gpus) / job.least_nodes(),
           cpus_each > 0 ? cpus / cpus_each : cpus * node.node_class->gpu_devices()});
      if (wanted == 0) continue;
      return LabCheck{fmt::format("a job on class {} sees its GPUs", node.node_class->name),
                      [&site, job = site.modest(job), node, wanted](Scheduler& scheduler) {
                        const auto finding = check_gpus(job, node, wanted, scheduler);
                        // Under 22.05's default, select/linear, a step cannot have GPUs.
                        const bool unfair = finding.status == Status::fail &&
                                            has_other_defaults(site.cluster.slurm, scheduler.lab());
                        return unfair ? not_run(other_defaults) : finding;
                      }};
    }
  }
  return std::nullopt;
}

std::map<const NodeClass*, std::vector<Node>> by_class(const Site& site) {
  std::map<const NodeClass*, std::vector<Node>> classes;
  for (const auto& node : site.nodes()) classes[node.node_class].push_back(node);
  return classes;
}

}  // namespace

LabChecks node_checks(const Site& site) {
  LabChecks checks;
  for (const auto& [nodes, members] : by_class(site)) {
    checks.push_back({fmt::format("class {} registers as described", nodes->name),
                      [&site, started = members](Scheduler& scheduler) {
                        return check_nodes(site, started, scheduler);
                      }});
  }
  return checks;
}

LabChecks gpu_checks(const Site& site) {
  LabChecks checks;
  const auto partitions = site.open_partitions();
  for (const auto& [nodes, members] : by_class(site)) {
    if (nodes->gpus.count == 0) continue;
    if (auto check = gpu_check(site, partitions, members.front()))
      checks.push_back(std::move(*check));
  }
  return checks;
}

}  // namespace cw::accept
