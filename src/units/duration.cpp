#include "units/duration.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

#include <fmt/core.h>

#include "text/prose.h"
#include "text/text.h"
#include "units/quantity.h"

namespace cw {
namespace {

struct Unit {
  std::string_view spellings;
  int seconds;
};

constexpr auto units = std::to_array<Unit>({{"w wk week weeks", 604800},
                                            {"d day days", 86400},
                                            {"h hr hrs hour hours", 3600},
                                            {"m min mins minute minutes", 60},
                                            {"s sec secs second seconds", 1}});

std::optional<int> seconds_in(const std::string& spelling) {
  for (const auto& unit : units) {
    if (std::ranges::count(text::words(unit.spellings), spelling) > 0) return unit.seconds;
  }
  return std::nullopt;
}

/// "1h 30m".
std::optional<double> from_terms(std::string_view text) {
  const auto take = [&](std::string_view characters) {
    const auto run = text.substr(0, text.find_first_not_of(characters));
    text = text::trim(text.substr(run.size()));
    return std::string(run);
  };
  double total = 0;
  do {
    const auto number = parse_number(take("0123456789.,"));
    const auto unit = seconds_in(take("abcdefghijklmnopqrstuvwxyz"));
    if (!number || !unit) return std::nullopt;
    total += *number * *unit;
  } while (!text.empty());
  return total;
}

/// "H:M:S" or "D-H[:M[:S]]".
std::optional<double> from_clock(std::string_view text) {
  const auto dash = text.find('-');
  const bool has_days = dash != std::string_view::npos;
  auto fields = text::split(has_days ? text.substr(dash + 1) : text, ':');
  if (fields.size() > 3 || (!has_days && fields.size() < 3)) return std::nullopt;
  fields.insert(fields.begin(), has_days ? std::string(text.substr(0, dash)) : "0");
  double total = 0;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const auto number = text::whole_number(fields[i]);
    if (!number) return std::nullopt;
    total += static_cast<double>(*number) * units.at(i + 1).seconds;
  }
  return total;
}

}  // namespace

Parsed<Duration> parse_duration(std::string_view text) {
  const auto plain = text::lower(text);
  if (plain == "unlimited" || plain == "infinite") return Duration::unlimited();
  if (plain == "0") return Duration{};

  auto seconds = from_terms(plain);
  if (!seconds) seconds = from_clock(plain);
  if (seconds && *seconds <= static_cast<double>(Duration::from_days(3650).seconds)) {
    return Duration{std::llround(*seconds)};
  }
  if (seconds) {
    return mistake("bad-value", text::quote(text) + " is more than ten years",
                   "write a shorter time, or 'unlimited'");
  }
  if (parse_number(plain)) {
    return mistake(
        "missing-unit", text::quote(text) + " has no unit",
        fmt::format("write {0}s for seconds, {0}m for minutes, {0}h for hours or {0}d for days",
                    text));
  }
  if (const auto parts = text::split(plain, ':'); parts.size() == 2 && from_clock(plain + ":0")) {
    return mistake("missing-unit", text::quote(text) + " could be hours or minutes",
                   fmt::format("write {0}h{1}m or {0}m{1}s", parts[0], parts[1]));
  }
  return mistake("bad-value", text::quote(text) + " is not a length of time",
                 "write it as 30m, 1h30m, 7d, 7-00:00:00 or unlimited");
}

std::string to_string(Duration duration) {
  if (duration.is_unlimited()) return "unlimited";
  std::string result;
  auto left = duration.seconds;
  for (const auto& unit : std::span(units).subspan(1)) {
    if (left >= unit.seconds) result += fmt::format("{}{}", left / unit.seconds, unit.spellings[0]);
    left %= unit.seconds;
  }
  return result.empty() ? "0s" : result;
}

}  // namespace cw
