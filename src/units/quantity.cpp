#include "units/quantity.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <span>

#include <fmt/core.h>

#include "diag/result.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw {
namespace {

struct Unit {
  std::string_view name;
  double size;
};

constexpr auto byte_units = std::to_array<Unit>({{"PiB", 0x1p50},
                                                 {"TiB", 0x1p40},
                                                 {"GiB", 0x1p30},
                                                 {"PB", 1e15},
                                                 {"TB", 1e12},
                                                 {"GB", 1e9},
                                                 {"MiB", 0x1p20},
                                                 {"MB", 1e6},
                                                 {"KiB", 0x1p10},
                                                 {"kB", 1e3},
                                                 {"B", 1}});
constexpr auto bit_rate_units = std::to_array<Unit>({{"Tb/s", 1e12}, {"Gb/s", 1e9}, {"Mb/s", 1e6}});
constexpr auto frequency_units = std::to_array<Unit>({{"GHz", 1e9}, {"MHz", 1e6}});
constexpr auto flop_units =
    std::to_array<Unit>({{"PFLOPS", 1e15}, {"TFLOPS", 1e12}, {"GFLOPS", 1e9}});

/// The nominal rates of four-lane links; the names with a number are two-lane links.
constexpr auto infiniband_rates = std::to_array<Unit>({{"SDR", 10e9},
                                                       {"DDR", 20e9},
                                                       {"QDR", 40e9},
                                                       {"FDR10", 40e9},
                                                       {"FDR", 56e9},
                                                       {"EDR", 100e9},
                                                       {"HDR100", 100e9},
                                                       {"HDR", 200e9},
                                                       {"NDR200", 200e9},
                                                       {"NDR", 400e9},
                                                       {"XDR", 800e9}});

const Unit* find_unit(std::span<const Unit> units, std::string_view name) {
  const auto found = std::ranges::find_if(
      units, [&](const Unit& unit) { return text::equal_ignoring_case(unit.name, name); });
  return found == units.end() ? nullptr : &*found;
}

struct Measure {
  std::string digits;
  double number = 0;
  std::string unit;
};

Parsed<Measure> split_measure(std::string_view text, std::string_view example) {
  const auto end = std::min(text.find_first_not_of("0123456789.,_"), text.size());
  if (end == 0) {
    return mistake("bad-value", fmt::format("{} is not a quantity", text::quote(text)),
                   fmt::format("write a number and a unit, such as {}", example));
  }
  const auto number = parse_number(text.substr(0, end));
  CW_TRY(number);
  return Measure{std::string(text.substr(0, end)), *number,
                 std::string(text::trim(text.substr(end)))};
}

Parsed<double> in_units(const Measure& measure, std::span<const Unit> units) {
  if (const auto* unit = find_unit(units, measure.unit)) return measure.number * unit->size;
  std::vector<std::string> names;
  for (const auto& unit : units.first(std::min<std::size_t>(units.size(), 8))) {
    names.emplace_back(unit.name);
  }
  const auto choices = text::series(names, "or");
  if (measure.unit.empty()) {
    return mistake("missing-unit", text::quote(measure.digits) + " has no unit", "add " + choices);
  }
  return mistake("bad-value", text::quote(measure.unit) + " is not a unit here", "use " + choices);
}

Parsed<double> parse_in(std::string_view text, std::span<const Unit> units,
                        std::string_view example) {
  return split_measure(text, example).and_then([&](const Measure& m) {
    return in_units(m, units);
  });
}

}  // namespace

Parsed<double> parse_number(std::string_view text) {
  auto digits = text::replace_all(text, "_", "");
  if (const auto comma = digits.find(','); comma != std::string::npos) {
    if (digits.size() - comma > 3) {
      return mistake(
          "bad-value",
          fmt::format("the comma in {} could mark thousands or decimals", text::quote(text)),
          "leave the comma out, or write a decimal point");
    }
    digits[comma] = '.';
  }
  double value = 0;
  const std::string_view view = digits;
  const auto [end, error] = std::from_chars(view.begin(), view.end(), value);
  if (error != std::errc{} || end != view.end() || !(value >= 0 && value < 1e18)) {
    return mistake("bad-value", fmt::format("{} is not a number in range", text::quote(text)),
                   "write a number that is not negative, such as 2 or 0.5");
  }
  return value;
}

Parsed<std::int64_t> parse_count(std::string_view text) {
  const auto groups = text::split(text::replace_all(text, "_", ","), ',');
  const bool thousands = std::all_of(groups.begin() + 1, groups.end(),
                                     [](const std::string& group) { return group.size() == 3; });
  const auto value = text::whole_number(text::join(groups, ""));
  if (value && thousands) return *value;
  return mistake("bad-value", fmt::format("{} is not a whole number", text::quote(text)),
                 "write digits only, such as 8");
}

Parsed<Bytes> parse_bytes(std::string_view text) {
  const auto measure = split_measure(text, "500 GiB");
  CW_TRY(measure);
  if (const auto* binary = find_unit(byte_units, measure->unit + "iB")) {
    return mistake(
        "missing-unit",
        fmt::format("{} does not say whether it counts in 1000s or 1024s", text::quote(text)),
        fmt::format("write {0} {1}, which is what Slurm means by it, or {0} {2}B", measure->digits,
                    binary->name, binary->name.front()));
  }
  const auto count = in_units(*measure, byte_units);
  CW_TRY(count);
  if (*count > 0x1p59) {
    return mistake("bad-value", text::quote(text) + " is too large", "the largest size is 512 PiB");
  }
  return Bytes{std::llround(*count)};
}

Parsed<DataRate> parse_data_rate(std::string_view text) {
  if (const auto* generation =
          find_unit(infiniband_rates, text::join(text::words(text, " -"), ""))) {
    return DataRate{generation->size, generation->name};
  }
  auto measure = split_measure(text, "25 Gb/s");
  CW_TRY(measure);
  // This is the one place where case carries meaning: B is eight times b.
  const bool bits = text::lower(measure->unit).find("bit") != std::string::npos;
  const bool bytes = !bits && measure->unit.find('B') != std::string::npos;
  for (const auto* spelling : {"bit/s", "bps", "be"}) {
    if (text::lower(measure->unit).ends_with(spelling)) {
      measure->unit = measure->unit.substr(0, 1) + "b/s";
    }
  }
  return in_units(*measure, bit_rate_units).map([&](double rate) {
    return DataRate{bytes ? rate * 8 : rate};
  });
}

Parsed<Frequency> parse_frequency(std::string_view text) {
  return parse_in(text, frequency_units, "2.8 GHz").map([](double v) { return Frequency{v}; });
}

Parsed<FlopRate> parse_flop_rate(std::string_view text) {
  return parse_in(text, flop_units, "34 TFLOPS").map([](double v) { return FlopRate{v}; });
}

std::string to_string(Bytes bytes) {
  if (bytes.count == 0) return "0 MiB";
  for (const auto& unit : byte_units) {
    const auto size = static_cast<std::int64_t>(unit.size);
    const bool clumsy = size < 1'000'000 && bytes.mib() > 0;
    if (bytes.count % size == 0 && !clumsy)
      return fmt::format("{} {}", bytes.count / size, unit.name);
  }
  return fmt::format("{} MiB", bytes.mib());
}

std::string to_string(DataRate rate) {
  return fmt::format("{:g} Gb/s", rate.bits_per_second / 1e9);
}

std::string_view infiniband_name(DataRate rate) {
  if (!rate.generation.empty()) return rate.generation;
  for (const auto& [name, size] : infiniband_rates) {
    if (size == rate.bits_per_second) return name;
  }
  return {};
}

}  // namespace cw
