#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "diag/diagnostic.h"

namespace cw {

struct Bytes {
  static constexpr std::int64_t per_mib = 1 << 20;
  std::int64_t count = 0;

  static constexpr Bytes from_mib(std::int64_t mib) { return {mib * per_mib}; }
  static constexpr Bytes from_gib(std::int64_t gib) { return from_mib(gib * 1024); }

  /// Whole MiB, rounded down. This is the unit that Slurm calls MB.
  [[nodiscard]] constexpr std::int64_t mib() const { return count / per_mib; }
  auto operator<=>(const Bytes&) const = default;
};

/// The speed of a link or a bus.
struct DataRate {
  double bits_per_second = 0;
  std::string_view generation;  ///< "HDR100", if it was given by that name. EDR is as fast.

  bool operator==(const DataRate& other) const { return bits_per_second == other.bits_per_second; }
  auto operator<=>(const DataRate& other) const {
    return bits_per_second <=> other.bits_per_second;
  }
};

struct Frequency {
  double hertz = 0;
  auto operator<=>(const Frequency&) const = default;
};

struct FlopRate {
  double per_second = 0;
  auto operator<=>(const FlopRate&) const = default;
};

/// "500 GiB", "740GB", "1.5 TB". "500G" is refused, since it does not say which is meant.
Parsed<Bytes> parse_bytes(std::string_view text);

/// "25 Gb/s", "100 Gbps", "4.8 TB/s", or an InfiniBand generation such as "HDR100".
Parsed<DataRate> parse_data_rate(std::string_view text);

Parsed<Frequency> parse_frequency(std::string_view text);
Parsed<FlopRate> parse_flop_rate(std::string_view text);

/// A whole number, with or without thousands separators: "1792", "1,792".
Parsed<std::int64_t> parse_count(std::string_view text);

/// A number that is not negative and has no unit: "2", "0.25".
Parsed<double> parse_number(std::string_view text);

/// In the largest unit that is exact, or else in whole MiB; `parse_bytes` reads it back.
std::string to_string(Bytes bytes);
std::string to_string(DataRate rate);

/// The InfiniBand generation that the rate was given as, or else the oldest that is as fast; empty
/// if there is none.
std::string_view infiniband_name(DataRate rate);

}  // namespace cw
