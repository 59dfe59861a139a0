#include "slurm/request/values.h"

#include <array>

#include <fmt/core.h>

#include "slurm/syntax.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::slurm {
namespace {

/// The leading digits, and what follows them in lower case.
std::pair<std::optional<Count>, std::string> number_and_unit(std::string_view text) {
  const auto end = std::min(text.find_first_not_of("0123456789"), text.size());
  return {text::whole_number(text.substr(0, end)), text::lower(text.substr(end))};
}

}  // namespace

std::optional<Count> read_mib(std::string_view text) {
  auto [number, unit] = number_and_unit(text);
  if (!number) return std::nullopt;
  if (unit.size() == 2 && unit.back() == 'b') unit.pop_back();
  if (unit == "k") return divide_up(*number, 1024);
  if (unit.empty() || unit == "m") return number;
  if (unit == "g") return times(*number, 1 << 10);
  if (unit == "t") return times(*number, 1 << 20);
  return std::nullopt;
}

std::optional<Count> read_minutes(std::string_view text) {
  const auto lower = text::lower(text);
  if (lower == "unlimited" || lower == "infinite" || lower == "-1") return unlimited;

  const auto dash = text.find('-');
  const bool has_days = dash != std::string_view::npos;
  auto fields = text::split(has_days ? text.substr(dash + 1) : text, ':');
  if (fields.size() > 3) return std::nullopt;
  if (has_days && fields.size() == 1 && fields.front().empty()) fields.front() = "0";
  if (!has_days && fields.size() < 3) fields.insert(fields.begin(), "0");
  fields.resize(3, "0");
  fields.emplace_back(has_days ? text.substr(0, dash) : "0");

  constexpr auto seconds_in = std::to_array<Count>({3600, 60, 1, 86400});
  Count seconds = 0;
  for (std::size_t i = 0; i < seconds_in.size(); ++i) {
    const auto number = text::whole_number(fields[i]);
    if (!number || *number > std::numeric_limits<int>::max()) return std::nullopt;
    seconds += *number * seconds_in.at(i);
  }
  return divide_up(seconds, 60);
}

std::optional<Count> read_scaled(std::string_view text) {
  const auto [number, unit] = number_and_unit(text);
  if (!number || unit.empty()) return number;
  const auto power = std::string_view("kmgtp").find(unit.front());
  if (unit.size() > 1 || power == std::string_view::npos) return std::nullopt;
  return times(*number, Count{1} << (10 * (power + 1)));
}

std::map<std::string, Count> read_licenses(std::string_view list) {
  std::map<std::string, Count> by_name;
  for (const auto& item : text::words(list, ",;|")) {
    const auto fields = text::words(item, ":*");
    if (fields.empty()) continue;
    const auto count = fields.size() > 1 ? text::whole_number(fields[1]).value_or(0) : 1;
    by_name[fields.front()] += std::min<Count>(count, std::numeric_limits<int>::max());
  }
  return by_name;
}

std::string mib_value(Count mib) {
  return mib > 0 && mib % 1024 == 0 ? fmt::format("{}G", mib / 1024) : fmt::format("{}M", mib);
}

Duration duration_of(Count minutes) {
  return minutes == unlimited ? Duration::unlimited() : Duration::from_minutes(minutes);
}

std::string minutes_value(Count minutes) { return time_value(duration_of(minutes)); }

std::string say_mib(Count mib) {
  return mib % 1024 == 0 && mib > 0 ? text::grouped(mib / 1024) + " GiB"
                                    : text::grouped(mib) + " MiB";
}

std::string say_minutes(Count minutes) { return to_string(duration_of(minutes)); }

std::string say_gres(Count count, std::string_view name) {
  return name == "gpu" ? text::count(count, "GPU")
                       : fmt::format("{} of {}", text::grouped(count), name);
}

}  // namespace cw::slurm
