#include <fmt/core.h>

#include "hostlist/hostlist.h"
#include "slurm/conf/derive.h"
#include "slurm/keys.h"
#include "slurm/mechanism.h"
#include "slurm/syntax.h"
#include "text/text.h"

namespace cw::slurm {
namespace {

void processors(ConfLine& line, const NodeClass& nodes) {
  line.set("CPUs", nodes.cpus());
  if (nodes.boards > 1) line.set("Boards", nodes.boards);
  if (nodes.boards > 1 && nodes.cpu.sockets % nodes.boards == 0) {
    line.set("SocketsPerBoard", nodes.cpu.sockets / nodes.boards);
  } else {
    line.set("Sockets", nodes.cpu.sockets);
  }
  line.set("CoresPerSocket", nodes.cpu.cores);
  line.set("ThreadsPerCore", nodes.threads_per_core());
}

std::vector<std::string> gpu_items(const NodeClass& nodes) {
  std::vector<std::string> items;
  for (const auto& gpus : gpu_kinds(nodes)) items.push_back(gpu_request(gpus, gpus.device_count()));
  return items;
}

}  // namespace

std::string summary(const NodeClass& nodes) {
  const auto& cpu = nodes.cpu;
  auto text = fmt::format("{}: {} x {}{}, {}", nodes.name, cpu.sockets,
                          cpu.name.empty() ? fmt::format("{} cores", cpu.cores) : cpu.name,
                          nodes.smt ? " with SMT" : "", to_string(nodes.memory));
  if (nodes.installed_memory.count > 0)
    text += fmt::format(" of {} installed", to_string(nodes.installed_memory));
  if (nodes.gpus.count > 0)
    text += fmt::format(", {} x {}", nodes.gpus.count,
                        nodes.gpus.name.empty() ? "GPU" : nodes.gpus.name);
  return fmt::format("{}. {}", text, nodes.description);
}

ConfLine node_line(const NodeClass& nodes, const std::string& scratch_path) {
  ConfLine line;
  line.note(summary(nodes));
  line.set("NodeName", hostlist::fold(nodes.hosts));
  processors(line, nodes);
  line.set("RealMemory", nodes.memory.mib());
  if (nodes.reserved_memory.mib() > 0) line.set("MemSpecLimit", nodes.reserved_memory.mib());
  if (nodes.reserved_cores > 0) line.set("CoreSpecCount", nodes.reserved_cores);
  line.set_list("Gres", gpu_items(nodes));
  if (nodes.scratch.size.count > 0 && nodes.scratch.path == scratch_path) {
    line.note(fmt::format("TmpDisk is 90% of {}: a node that finds less is drained.",
                          to_string(nodes.scratch.size)));
    line.set("TmpDisk", std::min<std::int64_t>(nodes.scratch.size.mib() * 9 / 10, 4'000'000'000));
  }
  line.set_list("Features", nodes.features);
  line.set("Weight",
           nodes.host_weights.empty() ? nodes.weight : std::ranges::min(nodes.host_weights));
  line.pass_through(nodes.settings);
  return line;
}

std::vector<std::string> per_host_values(const Setting& setting) {
  const bool bare_ports = setting.key == "Port" && !setting.value.starts_with('[');
  std::vector<std::string> values;
  for (const auto& item : hostlist::items(bare_ports ? "[" + setting.value + "]" : setting.value))
    std::ranges::move(hostlist::expand(item).value_or(std::vector{item}),
                      std::back_inserter(values));
  return values;
}

std::vector<ConfLine> node_lines(const NodeClass& nodes, const std::string& scratch_path) {
  auto whole = node_line(nodes, scratch_path);
  // Slurm corrects a count that does not fit, and logs it; so will `check` after another import.
  if (nodes.stated_cpus) whole.pass_through({{"CPUs", std::to_string(*nodes.stated_cpus)}});
  if (nodes.host_weights.size() != nodes.hosts.size() || nodes.hosts.empty()) return {whole};

  std::vector<ConfLine> lines(nodes.hosts.size());
  lines.front().note(summary(nodes));
  for (const auto& [key, value] : whole.settings()) {
    const auto name = spelling_of(Scope::node, key);
    const bool is_list = name == "NodeName" || std::ranges::count(per_host_keys, name) > 0;
    const auto own = is_list ? per_host_values({name, value}) : std::vector<std::string>();
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if (name == "Weight") {
        lines[i].set(key, nodes.host_weights[i]);
      } else {
        lines[i].set(key, i < own.size() ? own[i] : value);
      }
    }
  }
  return lines;
}

ConfLine node_set_line(const Inventory& inventory, const NodeSet& set) {
  ConfLine line;
  line.set("NodeSet", set.name);
  if (!set.nodes.empty()) {
    line.set("Nodes", contains(set.nodes, "all")
                          ? "ALL"
                          : hostlist::fold(hosts_of(inventory.nodes(NodeSet{.nodes = set.nodes}))));
  }
  if (!set.feature.empty()) line.set("Feature", set.feature);
  return line;
}

}  // namespace cw::slurm
