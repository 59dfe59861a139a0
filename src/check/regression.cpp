#include "check/regression.h"

#include <set>

#include "check/check.h"

namespace cw::check {
namespace {

/// Without their messages, which name the values.
std::multiset<std::pair<std::string_view, KeyPath>> findings_in(const Cluster& cluster) {
  std::multiset<std::pair<std::string_view, KeyPath>> found;
  for (const auto& each : review(Inventory(cluster)).sorted())
    found.emplace(each.code.name(), each.path);
  return found;
}

}  // namespace

std::function<bool(const Cluster&)> no_worse_than(const Cluster& cluster) {
  return [known = findings_in(cluster)](const Cluster& changed) {
    return std::ranges::includes(known, findings_in(changed));
  };
}

}  // namespace cw::check
