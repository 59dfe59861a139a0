#include "model/criteria.h"

#include "model/acceptance.h"
#include "model/storage.h"
#include "model/transports.h"

namespace cw {

const Criteria& criteria_of(const Cluster& cluster) { return acceptance_of(cluster).criteria; }

FlopRate peak_fp64(const NodeClass& nodes, Processor processor) {
  if (processor == Processor::cpu) return {nodes.cpu.sockets * nodes.cpu.peak_fp64().per_second};
  const auto of = [](const Gpus& gpus) {
    return gpus.count * std::max(gpus.fp64, gpus.fp64_matrix).per_second;
  };
  double total = of(nodes.gpus);
  for (const auto& more : nodes.more_gpus) total += of(more);
  return {total};
}

std::optional<HplTarget> hpl_target(const Criteria& criteria, const NodeClass& nodes,
                                    Processor processor) {
  // A vendor's figure is itself a run of HPL. The peak is not: clocks drop under wide vectors, and
  // factorising a panel leaves most of the units idle.
  constexpr double of_vendors = 0.95;
  const double of_peak = processor == Processor::cpu ? 0.6 : 0.5;

  const auto& hpl = criteria.hpl;
  const auto& stated = processor == Processor::cpu ? hpl.vendor : hpl.vendor_gpus;
  if (const auto* vendors = find_named(stated, nodes.name))
    return HplTarget{vendors->value, true, hpl.fraction.value_or(of_vendors)};
  const auto peak = peak_fp64(nodes, processor);
  if (peak.per_second == 0) return std::nullopt;
  return HplTarget{peak, false, hpl.fraction.value_or(of_peak)};
}

DataRate MessageLink::payload() const {
  const auto name = network->type == NetworkType::infiniband ? infiniband_name(speed) : "";
  if (name == "SDR" || name == "DDR" || name == "QDR") return {speed.bits_per_second * 8 / 10};
  // From EDR on, as for Ethernet, the nominal speed is already net of the code.
  if (name == "FDR") return {56.25e9 * 64 / 66};
  return {speed.bits_per_second};
}

std::optional<MessageLink> message_link(const Cluster& cluster, const NodeClass& nodes) {
  const auto connection = mpi_connection(cluster, nodes);
  if (!connection) return std::nullopt;
  return MessageLink{connection->network, connection->speed, connection->cables};
}

Latency default_latency(const MessageLink& link) {
  // Enough for the five switches of a three-level tree.
  if (link.network->type == NetworkType::infiniband) return {2.5};
  return {link.network->roce ? 5.0 : 50.0};
}

DataRate default_bandwidth(const MessageLink& link) {
  // One TCP stream is bound by a core before it fills a fast link.
  constexpr double one_stream = 10e9;
  const double payload = link.payload().bits_per_second;
  return {link.network->has_rdma() ? 0.9 * payload : 0.8 * std::min(payload, one_stream)};
}

double least_latency(const MessageLink& link) {
  if (link.network->type == NetworkType::infiniband) return 0.6;
  return link.network->roce ? 1 : 5;
}

std::optional<DataRate> most_memory_bandwidth(const NodeClass& nodes) {
  constexpr double fastest_channel = 8 * 70.4e9;  // MRDIMM-8800.
  const int channels = nodes.cpu.sockets * nodes.cpu.memory_channels;
  if (channels == 0 || nodes.cpu.name.starts_with("Xeon Max"))
    return std::nullopt;  // That has HBM as well.
  return DataRate{channels * fastest_channel};
}

double reach_of(const Cluster& cluster, const FileSystem& system, const Network* network) {
  double sum = 0;
  double best = 0;
  for (const auto& nodes : cluster.nodes) {
    for (const auto& connection : connections_of(cluster, nodes)) {
      if (connection.network != network) continue;
      sum += static_cast<double>(nodes.hosts.size()) * connection.total_speed().bits_per_second;
      best = std::max(best, connection.total_speed().bits_per_second);
    }
  }
  return system.type == FileSystemType::nfs ? best : sum;
}

}  // namespace cw
