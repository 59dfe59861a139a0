#include "model/settings.h"

#include <algorithm>

#include <fmt/core.h>

#include "text/text.h"

namespace cw {

std::optional<std::string> value_of(const Settings& settings, std::string_view key) {
  for (const auto& setting : settings) {
    if (text::equal_ignoring_case(setting.key, key)) return setting.value;
  }
  return std::nullopt;
}

std::vector<std::string> options_of(std::string_view value) {
  auto options = text::words(value, ",");
  for (auto& option : options) option = std::string(text::trim(option.substr(0, option.find('='))));
  return options;
}

bool has_option(const Settings& settings, std::string_view key, std::string_view option) {
  return std::ranges::count(options_of(text::lower(value_of(settings, key).value_or(""))),
                            text::lower(option)) > 0;
}

std::optional<std::string> argument_of(const Settings& settings, std::string_view key,
                                       std::string_view option) {
  const auto prefix = text::lower(option) + "=";
  for (const auto& item : text::words(value_of(settings, key).value_or(""), ",")) {
    const auto trimmed = text::trim(item);
    if (text::lower(trimmed).starts_with(prefix)) return std::string(trimmed.substr(prefix.size()));
  }
  return std::nullopt;
}

std::optional<SlurmVersion> release_of(std::string_view version) {
  const auto parts = text::split(version, '.');
  if (parts.size() < 2 || parts.size() > 3 || parts[0].size() > 2 || parts[1].size() > 2) {
    return std::nullopt;
  }
  const auto year = text::whole_number(parts[0]);
  const auto month = text::whole_number(parts[1]);
  if (!year || !month) return std::nullopt;
  return SlurmVersion{static_cast<int>(*year), static_cast<int>(*month)};
}

std::string to_string(SlurmVersion version) {
  return fmt::format("{}.{:02}", version.year, version.month);
}

}  // namespace cw
