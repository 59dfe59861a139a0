#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "benchmark/benchmark.h"
#include "judge/manifest.h"
#include "model/cluster.h"

namespace cw::judge {

/// What a reading is evidence of.
enum class Quantity : std::uint8_t {
  inventory,
  hpl,
  hpl_on_gpus,
  stream,
  latency,
  bandwidth,
  rdma_latency,  ///< perftest's, with no MPI above it.
  rdma_bandwidth,
  nccl_within_node,
  nccl_across_nodes,
  storage_write,
  storage_read,
  hpcc,
  graph500,
  netgauge,
  gpcnet,
};

/// "hpl-gpus", "nccl-within-node". It begins with the name of the test that measures it.
std::string_view name_of(Quantity quantity);

/// From best to worst.
enum class Outcome : std::uint8_t {
  sound,
  weak,     ///< Its figure can fail a criterion, but not pass one.
  missing,  ///< It has no figure to go by.
  failed,
};

/// One result, or the want of one, as the judge sees it.
struct Reading {
  Quantity quantity = Quantity::inventory;
  Origin origin = Origin::hardware;
  Outcome outcome = Outcome::sound;
  std::string reason;  ///< Why it is not sound.

  /// In flop/s, bit/s, microseconds or TEPS.
  std::optional<double> value;

  std::vector<std::string> nodes;  ///< Empty if nothing says where it ran.
  const NodeClass* node_class = nullptr;
  std::vector<std::string> cables;
  std::string subject;  ///< A file system, an adapter, or a collective but all_reduce.

  std::string file;
  int line = 0;
  bool was_planned = false;  ///< If so, only one of the same thing makes up for it.
  bool is_by_probe = false;
  int attempt = 1;  ///< A repeat was measured later than the others.

  /// Its nodes, or else its file.
  [[nodiscard]] std::string place() const;
};

using Readings = std::vector<const Reading*>;

/// What a run measured: nothing for one that no criterion speaks of, and two things for some.
std::vector<Quantity> quantities_of(const benchmark::Run& run);

/// The run's status and its figure for that quantity.
Reading reading_of(const benchmark::Run& run, Quantity quantity);

/// The unit in which a quantity is shown.
struct Scale {
  std::string_view unit;
  double size = 1;
  bool less_is_better = false;

  [[nodiscard]] std::string show(double value, int digits = 4) const;

  /// Above 1 if `value` is the better.
  [[nodiscard]] double ratio(double value, double other) const;
};

Scale scale_of(Quantity quantity);

}  // namespace cw::judge
