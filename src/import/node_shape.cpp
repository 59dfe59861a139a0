#include "import/node_shape.h"

#include "slurm/mechanism.h"
#include "spec/values.h"
#include "text/text.h"

namespace cw::import {
namespace {

void lift_processors(Remainder& line, NodeClass& nodes) {
  // Slurm takes 0 for 1.
  const auto count = [&](const char* key, int most) {
    return line.take_if(key, {"0"}) ? 1 : line.take_number(key, 1, most);
  };
  const auto procs = count("Procs", 65'533);
  const auto stated = count("CPUs", 65'533);
  const auto cpus = stated ? stated : procs;
  const auto sockets = count("Sockets", 8192);
  const auto per_board = count("SocketsPerBoard", 8192);
  const int threads = count("ThreadsPerCore", 8).value_or(1);
  nodes.boards = count("Boards", 1024).value_or(1);
  nodes.cpu.cores = count("CoresPerSocket", 1024).value_or(1);
  nodes.smt = threads > 1;
  if (threads > 2) nodes.cpu.threads_per_core = threads;

  const int per_socket = nodes.cpu.cores * threads;
  const int inferred = cpus && *cpus % per_socket == 0 ? *cpus / per_socket : nodes.boards;
  nodes.cpu.sockets =
      std::min(per_board ? nodes.boards * *per_board : sockets.value_or(inferred), 8193);
  if (nodes.cpu.sockets < nodes.boards) nodes.boards = 1;
  if (cpus != nodes.cpus()) nodes.stated_cpus = cpus;
}

/// "gpu", "gpu:4", "gpu:a100" or "gpu:a100:4"; nothing for any other resource or form.
std::optional<Gpus> read_gpus(const std::string& item) {
  auto fields = text::split(item, ':');
  const auto count = text::whole_number(fields.back());
  if (count) fields.pop_back();
  if (fields.empty() || fields.size() > 2 || fields.front() != "gpu" || count == 0 || count > 1024)
    return std::nullopt;
  Gpus gpus;
  gpus.count = static_cast<int>(count.value_or(1));
  if (fields.size() == 1) return gpus;
  gpus.type = fields.back();
  return spec::is_name(gpus.type) && gpus.type != "no_consume" ? std::optional(gpus) : std::nullopt;
}

void lift_gres(Remainder& line, NodeClass& nodes) {
  std::vector<std::string> all;
  std::vector<std::string> others;
  bool gpus_lead = true;
  for (const auto& item : text::words(line.take("Gres").value_or(""), ",")) {
    const auto gpus = read_gpus(item);
    all.push_back(gpus ? slurm::gpu_request(*gpus, gpus->count) : item);
    if (!gpus) {
      others.push_back(item);
      continue;
    }
    gpus_lead &= others.empty();
    (nodes.gpus.count == 0 ? nodes.gpus : nodes.more_gpus.emplace_back()) = *gpus;
  }
  // What passes through follows our items, unless it repeats them.
  if (!others.empty()) line.put("Gres", text::join(gpus_lead ? others : all, ","));
}

}  // namespace

NodeClass shape_of(Remainder line) {
  NodeClass nodes;
  lift_processors(line, nodes);
  lift_gres(line, nodes);
  nodes.memory = line.take_mib("RealMemory").value_or(unstated_memory);
  nodes.reserved_memory = line.take_mib("MemSpecLimit").value_or(Bytes{});
  nodes.reserved_cores = line.take_number("CoreSpecCount", 0, 1024).value_or(0);
  nodes.features = line.take_list("Features", spec::is_feature);
  line.take_if("MemSpecLimit", {"0"});
  line.take_if("TmpDisk", {"0"});
  line.take_if("State", {"UNKNOWN"});
  nodes.settings = line.rest();
  return nodes;
}

void give_gres_records(NodeClass& nodes, std::vector<Settings> records) {
  for (const auto vendor : {GpuVendor::amd, GpuVendor::nvidia}) {
    nodes.gpus.vendor = vendor;
    for (auto& more : nodes.more_gpus) more.vendor = vendor;
    const auto ours = slurm::gpu_records(nodes);
    if (ours.empty() || ours.size() > records.size() ||
        !std::equal(ours.begin(), ours.end(), records.begin()))
      continue;
    nodes.gres.assign(records.begin() + std::ssize(ours), records.end());
    if (slurm::gres_records(nodes) == records) return;
  }
  nodes.gres = std::move(records);
}

}  // namespace cw::import
