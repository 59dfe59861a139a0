#include <fmt/core.h>

#include "hostlist/hostlist.h"
#include "slurm/conf/derive.h"
#include "slurm/mechanism.h"
#include "slurm/syntax.h"

namespace cw::slurm {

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
  line.set("CPUs", nodes.cpus());
  line.set("Sockets", nodes.cpu.sockets);
  line.set("CoresPerSocket", nodes.cpu.cores);
  line.set("ThreadsPerCore", nodes.threads_per_core());
  line.set("RealMemory", nodes.memory.mib());
  if (nodes.reserved_memory.mib() > 0) line.set("MemSpecLimit", nodes.reserved_memory.mib());
  if (nodes.reserved_cores > 0) line.set("CoreSpecCount", nodes.reserved_cores);
  if (nodes.gpus.count > 0) line.set("Gres", gpu_request(nodes.gpus, nodes.gpu_devices()));
  if (nodes.scratch.size.count > 0 && nodes.scratch.path == scratch_path) {
    line.note(fmt::format("TmpDisk is 90% of {}: a node that finds less is drained.",
                          to_string(nodes.scratch.size)));
    line.set("TmpDisk", std::min<std::int64_t>(nodes.scratch.size.mib() * 9 / 10, 4'000'000'000));
  }
  line.set_list("Features", nodes.features);
  line.set("Weight", nodes.weight);
  line.pass_through(nodes.settings);
  return line;
}

}  // namespace cw::slurm
