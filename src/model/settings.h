#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cw {

/// A key and value in Slurm's own words.
struct Setting {
  std::string key;
  std::string value;

  bool operator==(const Setting&) const = default;
};

using Settings = std::vector<Setting>;

/// The value of `key`, which Slurm matches without regard to case.
std::optional<std::string> value_of(const Settings& settings, std::string_view key);

/// The items of a comma-separated value, each without its "=argument".
std::vector<std::string> options_of(std::string_view value);

/// Whether `key` is set and lists `option`, without regard to case.
bool has_option(const Settings& settings, std::string_view key, std::string_view option);

/// The argument of "option=argument" in the value of `key`.
std::optional<std::string> argument_of(const Settings& settings, std::string_view key,
                                       std::string_view option);

/// A Slurm release: {24, 11}.
struct SlurmVersion {
  int year = 0;
  int month = 0;

  auto operator<=>(const SlurmVersion&) const = default;
};

/// The releases that we write for, oldest first.
inline constexpr auto slurm_releases = std::to_array<SlurmVersion>(
    {{22, 5}, {23, 2}, {23, 11}, {24, 5}, {24, 11}, {25, 5}, {25, 11}, {26, 5}});

/// The release of "24.11" or "24.11.5", whether or not it is one of `slurm_releases`.
std::optional<SlurmVersion> release_of(std::string_view version);

std::string to_string(SlurmVersion version);

}  // namespace cw
