#include "benchmark/benchmark.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace cw::benchmark {

std::string_view name_of(Status status) {
  constexpr auto names =
      std::to_array<std::string_view>({"ok", "unchecked", "incomplete", "failed"});
  return names.at(static_cast<std::size_t>(status));
}

std::optional<DataRate> Metric::rate() const {
  const auto slash = unit.find('/');
  if (slash == std::string::npos) return std::nullopt;
  auto amount = std::string_view(unit).substr(0, slash);
  const auto power =
      std::string_view("kMGT").find(amount.starts_with('K') ? 'k' : unit.front()) + 1;
  if (power > 0) amount.remove_prefix(1);
  const bool has_i = amount.starts_with('i');
  if (has_i) amount.remove_prefix(1);
  if (amount != "B" && amount != "b" && amount != "bit") return std::nullopt;
  const double scale = std::pow(has_i || is_binary ? 1024 : 1000, power);
  return DataRate{value * scale * (amount == "B" ? 8 : 1)};
}

std::optional<FlopRate> Metric::flops() const {
  if (unit == "Gflop/s") return FlopRate{value * 1e9};
  if (unit == "Tflop/s") return FlopRate{value * 1e12};
  return std::nullopt;
}

const Metric* Run::find(std::string_view name) const {
  const auto found = std::ranges::find(metrics, name, &Metric::name);
  return found == metrics.end() ? nullptr : &*found;
}

}  // namespace cw::benchmark
