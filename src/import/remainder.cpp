#include "import/remainder.h"

#include <algorithm>
#include <set>

#include "import/site.h"
#include "slurm/syntax.h"
#include "text/text.h"

namespace cw::import {

std::optional<std::string> Remainder::take(std::string_view key) {
  auto value = peek(key);
  std::erase_if(settings_, [&](const Setting& setting) {
    return text::equal_ignoring_case(setting.key, key);
  });
  return value;
}

bool Remainder::take_if(std::string_view key, std::initializer_list<std::string_view> values) {
  const auto value = peek(key);
  const auto matches = [&](std::string_view each) {
    return text::equal_ignoring_case(each, *value);
  };
  return value && std::ranges::any_of(values, matches) && take(key);
}

std::optional<int> Remainder::take_number(std::string_view key, int least, int most) {
  return take(key, [&](std::string_view value) -> std::optional<int> {
    const auto number = slurm::read_count(value);
    if (!number || *number < least || *number > most) return std::nullopt;
    return static_cast<int>(*number);
  });
}

std::optional<Bytes> Remainder::take_mib(std::string_view key) {
  constexpr int largest_node = 1 << 28;
  const auto mib = take_number(key, 1, largest_node);
  return mib ? std::optional(Bytes::from_mib(*mib)) : std::nullopt;
}

std::optional<bool> Remainder::take_flag(std::string_view key) {
  return take(key, slurm::read_flag);
}

std::optional<Duration> Remainder::take_time(std::string_view key) {
  const auto time = take(key, slurm::read_time);
  return time && !time->is_unlimited() ? Duration::from_minutes(time->minutes()) : time;
}

std::vector<std::string> Remainder::take_list(std::string_view key,
                                              bool (*is_valid)(std::string_view)) {
  auto items = text::split(peek(key).value_or(""), ',');
  if (!std::ranges::all_of(items, is_valid) ||
      std::set(items.begin(), items.end()).size() < items.size())
    return {};
  take(key);
  return items;
}

void Remainder::put(std::string key, std::string value) {
  assign(settings_, {std::move(key), std::move(value)});
}

Settings Remainder::rest() const {
  auto sorted = settings_;
  std::ranges::sort(sorted, {}, [](const Setting& setting) { return text::lower(setting.key); });
  return sorted;
}

MemoryPolicy take_memory_policy(Remainder& settings) {
  if (settings.peek("DefMemPerNode")) settings.take("DefMemPerCPU");
  if (settings.peek("MaxMemPerNode")) settings.take("MaxMemPerCPU");
  return {settings.take_mib("DefMemPerCPU"), settings.take_mib("DefMemPerNode"),
          settings.take_mib("MaxMemPerCPU"), settings.take_mib("MaxMemPerNode")};
}

}  // namespace cw::import
