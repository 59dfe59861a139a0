#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "units/quantity.h"

/// What benchmarks print, as values.
namespace cw::benchmark {

enum class Tool : std::uint8_t {
  hpl,
  hpcc,
  stream,
  osu,
  probe,
  nccl,
  ior,
  fio,
  perftest,
  graph500,
  netgauge,
  gpcnet,
};

/// From best to worst.
enum class Status : std::uint8_t {
  ok,         ///< It ran to its end, with no error.
  unchecked,  ///< The same, but it can check its answers and was told not to.
  incomplete,
  failed,
};

std::string_view name_of(Status status);

/// A figure in the unit that was printed.
struct Metric {
  std::string name;
  double value = 0;
  std::string unit;

  /// Whether the tool means powers of 1,024 by "KB" and "MB", as perftest and fio 2 do.
  bool is_binary = false;

  /// Each gives nothing for a figure of another kind.
  [[nodiscard]] std::optional<DataRate> rate() const;
  [[nodiscard]] std::optional<FlopRate> flops() const;

  bool operator==(const Metric&) const = default;
};

/// One test, from its banner to its last line.
struct Run {
  Tool tool = Tool::hpl;

  /// "hpl", "osu_bw", "probe_latency", "probe_bandwidth", "nccl-tests", "ib_write_bw".
  std::string benchmark;
  std::string variant;  ///< NCCL's collective or Netgauge's pattern, if that is known.
  int line = 0;         ///< Where it begins.

  Status status = Status::ok;
  std::string reason;  ///< Why it is not ok.

  /// The tool marks no end, and its table stops short of the usual one.
  bool may_be_cut = false;

  std::string unit;  ///< Of the headline, even if the test died before it gave one.
  std::optional<Metric> headline;
  std::vector<Metric> metrics;  ///< Each with a name of its own; the headline is among them.

  std::vector<std::string> hosts;    ///< Those that the output names as its own.
  bool is_loopback = false;          ///< Whether both its ends were on one port.
  bool on_gpus = false;              ///< Whether its data lay in their memory.
  std::int64_t largest_message = 0;  ///< In bytes.
  std::string path;                  ///< Where a test of storage read and wrote, if it says.

  [[nodiscard]] const Metric* find(std::string_view name) const;

  bool operator==(const Run&) const = default;
};

/// Every test in `output`, in order. It passes over whatever surrounds them, and takes apart what
/// srun, mpirun or pdsh has labelled and interleaved.
std::vector<Run> parse(std::string_view output);

}  // namespace cw::benchmark
