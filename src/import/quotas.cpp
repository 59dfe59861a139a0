#include "import/quotas.h"

#include <cmath>

#include "slurm/conf/derive.h"
#include "text/text.h"

namespace cw::import {
namespace {

constexpr int largest = 1'000'000'000;

/// "512", "2K" or "112.50T". A suffix is a power of 1024, and `bare` is the one that no suffix
/// means.
std::optional<std::int64_t> read_amount(std::string_view value, char bare) {
  constexpr std::string_view suffixes = " kmgtp";
  const bool has_suffix = !value.empty() && text::is_letter(value.back());
  const auto power = suffixes.find(has_suffix ? text::lower(value).back() : bare);
  const auto number = parse_number(value.substr(0, value.size() - (has_suffix ? 1 : 0)));
  if (!number || power == std::string_view::npos) return std::nullopt;
  const auto amount = *number * std::pow(1024.0, static_cast<double>(power) -
                                                     static_cast<double>(suffixes.find(bare)));
  return amount < 0x1p38 ? std::optional(std::llround(amount)) : std::nullopt;
}

bool take_resource(std::string_view item, Quota& quota) {
  const auto name = item.substr(0, item.find('='));
  const auto amount =
      read_amount(item.substr(std::min(name.size() + 1, item.size())), name == "mem" ? 'm' : ' ');
  if (!amount) return false;
  if (name == "mem") {
    quota.memory = Bytes::from_mib(*amount);
    return true;
  }
  for (const auto& [known, member] :
       {std::pair("node", &Quota::nodes), std::pair("cpu", &Quota::cpus),
        std::pair("gres/gpu", &Quota::gpus)}) {
    if (name != known || *amount > largest) continue;
    quota.*member = static_cast<int>(*amount);
    return true;
  }
  return false;
}

}  // namespace

Limits take_limits(Remainder& settings, slurm::Scope scope) {
  Limits limits;
  for (const auto& keys : slurm::quota_keys) {
    if (!slurm::is_key(scope, keys.resources)) continue;
    auto& quota = limits.*keys.quota;
    auto items = text::words(settings.take(keys.resources).value_or(""), ",");
    std::erase_if(items, [&](const std::string& item) { return take_resource(item, quota); });
    if (!items.empty()) settings.put(keys.resources, text::join(items, ","));
    quota.running_jobs = settings.take_number(keys.running, 0, largest);
    quota.submitted_jobs = settings.take_number(keys.submitted, 0, largest);
  }
  return limits;
}

}  // namespace cw::import
