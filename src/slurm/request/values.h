#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "units/duration.h"

/// Numbers as Slurm's commands and files spell them. Memory is in MiB and time in minutes.
namespace cw::slurm {

using Count = std::int64_t;

inline constexpr Count unlimited = std::numeric_limits<Count>::max();

constexpr Count divide_up(Count total, Count size) { return (total / size) + (total % size > 0); }

/// A product that stops at `unlimited`, for figures that a user chose.
constexpr Count times(Count a, Count b) { return b > 0 && a > unlimited / b ? unlimited : a * b; }

/// Lowers a bound for which zero means none.
constexpr void tighten(Count& bound, Count limit) {
  if (limit > 0 && (bound == 0 || limit < bound)) bound = limit;
}

/// What a job asks for, or a partition's default or cap. Zero is all that a node has.
struct Memory {
  Count mib = 0;
  bool per_cpu = false;
};

/// "500", "4G", "10GB". Slurm takes no fraction, and rounds kilobytes up.
std::optional<Count> read_mib(std::string_view text);

/// "90", "1:30", "1:30:00", "1-2", "1-2:30", "1-2:30:15" or "UNLIMITED", rounded up.
std::optional<Count> read_minutes(std::string_view text);

/// "8", or "2k" for 2,048.
std::optional<Count> read_scaled(std::string_view text);

/// "matlab:2,ansys", by name.
std::map<std::string, Count> read_licenses(std::string_view list);

/// For `--mem`: "200G" if that is exact, and otherwise "205001M".
std::string mib_value(Count mib);

/// `unlimited` minutes are an unlimited time.
Duration duration_of(Count minutes);

/// For `--time`.
std::string minutes_value(Count minutes);

/// For people: "200 GiB", "2d".
std::string say_mib(Count mib);
std::string say_minutes(Count minutes);

/// "4 GPUs", "400 of lscratch".
std::string say_gres(Count count, std::string_view name);

}  // namespace cw::slurm
