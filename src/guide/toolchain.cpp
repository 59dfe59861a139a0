#include "guide/toolchain.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include <fmt/core.h>

#include "text/text.h"

namespace cw::guide {
namespace {

using Row = std::pair<std::int64_t, const char*>;

/// The first driver branch of each CUDA release.
constexpr auto drivers = std::to_array<Row>(
    {{410, "10.0"}, {418, "10.1"}, {440, "10.2"}, {450, "11.0"}, {455, "11.1"}, {460, "11.2"},
     {465, "11.3"}, {470, "11.4"}, {495, "11.5"}, {510, "11.6"}, {515, "11.7"}, {520, "11.8"},
     {525, "12.0"}, {530, "12.1"}, {535, "12.2"}, {545, "12.3"}, {550, "12.4"}, {555, "12.5"},
     {560, "12.6"}, {565, "12.7"}, {570, "12.8"}, {575, "12.9"}, {580, "13.0"}, {590, "13.1"}});

/// The first toolkit that compiles for each compute capability.
constexpr auto toolkits = std::to_array<Row>({{60, "8.0"},
                                              {61, "8.0"},
                                              {70, "9.0"},
                                              {75, "10.0"},
                                              {80, "11.0"},
                                              {86, "11.1"},
                                              {89, "11.8"},
                                              {90, "11.8"},
                                              {100, "12.8"},
                                              {103, "12.9"},
                                              {120, "12.8"}});

/// CUDA 13 dropped everything before Turing.
constexpr std::int64_t oldest_in_cuda_13 = 75;

std::optional<std::int64_t> sm_number(std::string_view target) {
  if (!target.starts_with("sm_")) return std::nullopt;
  target.remove_prefix(3);
  return text::whole_number(target.substr(0, target.find_first_not_of("0123456789")));
}

CpuTarget level_target(const std::string& level) {
  if (!level.starts_with("x86-64-v")) return {"-march=" + level};
  const auto* intel = level == "x86-64-v3"   ? "-march=core-avx2"
                      : level == "x86-64-v4" ? "-march=skylake-avx512"
                                             : "";
  return {"-march=" + level, "11.1", intel};
}

}  // namespace

std::optional<CpuTarget> common_target(const std::vector<const NodeClass*>& classes) {
  if (classes.empty()) return std::nullopt;
  const auto design_of = [](const NodeClass* nodes) { return &nodes->cpu.microarchitecture; };
  const auto& first = *design_of(classes.front());
  const auto all = [&](auto holds) { return std::ranges::all_of(classes, holds, design_of); };

  if (!first.gcc_flags.empty() && all([&](const auto* each) { return each->name == first.name; }))
    return CpuTarget{first.gcc_flags, first.gcc_since, first.intel_flags};
  if (!all([&](const auto* each) {
        return !each->level.empty() && each->architecture == first.architecture;
      }))
    return std::nullopt;
  // The levels of one architecture are named so that they sort.
  const auto level_of = [&](const NodeClass* nodes) { return design_of(nodes)->level; };
  return level_target(level_of(std::ranges::min(classes, {}, level_of)));
}

std::string compute_capability(std::string_view target) {
  const auto number = sm_number(target);
  return number ? fmt::format("{}.{}", *number / 10, *number % 10) : "";
}

std::string gencode_flag(std::string_view target) {
  return fmt::format("-gencode=arch=compute_{},code={}", target.substr(target.find('_') + 1),
                     target);
}

std::string cuda_releases_for(std::string_view target) {
  const auto* row = std::ranges::find(toolkits, sm_number(target).value_or(0), &Row::first);
  if (row == toolkits.end()) return "";
  return fmt::format("{} {}", row->second, row->first < oldest_in_cuda_13 ? "to 12.9" : "or later");
}

std::optional<CudaLimit> newest_cuda(std::string_view driver) {
  const auto branch = text::whole_number(driver.substr(0, driver.find('.'))).value_or(0);
  const auto* later = std::ranges::upper_bound(drivers, branch, {}, &Row::first);
  if (later == drivers.begin()) return std::nullopt;
  return CudaLimit{std::prev(later)->second, branch <= drivers.back().first};
}

DataRate pcie_rate(std::string_view link) {
  constexpr auto gigabytes = std::to_array<std::pair<std::string_view, double>>(
      {{"PCIe 3", 16}, {"PCIe 4", 32}, {"PCIe 5", 64}, {"PCIe 6", 128}});
  for (const auto& [name, rate] : gigabytes) {
    if (link == name) return {rate * 8e9};
  }
  return {};
}

}  // namespace cw::guide
