// A node can meet its criterion and still be far behind its equals.
#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "judge/links.h"
#include "judge/standards.h"
#include "judge/trace.h"

namespace cw::judge {
namespace {

using enum Quantity;

constexpr std::size_t fewest_equals = 3;

std::vector<double> figures_of(const Readings& readings) {
  std::vector<double> figures;
  for (const auto* reading : readings) {
    if (reading->value) figures.push_back(*reading->value);
  }
  return figures;
}

/// Each pair is set beside those over the same kind of link. A lab's speeds follow the machine's
/// load, so there it is not set beside later repeats, which may have had a quieter time.
void limit_by_other_pairs(Standard& standard, const Evidence& evidence, const Readings& readings,
                          double part, bool in_lab) {
  const auto speed_of = [links = Links(evidence.inventory())](const Reading& reading) {
    const auto link = links.of(reading);
    if (!link) return 0.0;
    // Unless the reading is of one adapter, MPI may have spread it over several.
    return link->speed.bits_per_second * (reading.subject.empty() ? link->count : 1);
  };
  const double sign = scale_of(standard.quantity).less_is_better ? -1 : 1;
  const auto kind_of = [=](const Reading& reading) {
    return std::pair(speed_of(reading), in_lab ? reading.attempt : 0);
  };
  std::map<std::pair<double, int>, std::vector<double>> by_kind;
  for (const auto* reading : readings) by_kind[kind_of(*reading)].push_back(sign * *reading->value);
  std::map<double, std::vector<double>> so_far;  // By speed.
  std::map<std::pair<double, int>, std::optional<double>> limits;
  for (const auto& [kind, own] : by_kind) {
    auto& figures = so_far[kind.first];
    figures.insert(figures.end(), own.begin(), own.end());
    if (figures.size() >= fewest_equals) limits[kind] = part * sign * sound_level(figures);
  }
  standard.limit = [=](const Reading& reading) {
    const auto found = limits.find(kind_of(reading));
    return found == limits.end() ? std::nullopt : found->second;
  };
  standard.reference = fmt::format("{:g}% of what sound pairs reach", 100 * part);
}

/// A busy machine can starve any one pair of a lab, so there a pair is held to the limit only if
/// one of its nodes is slow with several partners.
void spare_lone_pairs(Standard& standard, const Readings& readings) {
  std::vector<Pair> pairs;
  for (const auto* each : readings) {
    if (each->nodes.size() == 2)
      pairs.push_back({each->nodes[0], each->nodes[1], {}, each->value < standard.limit(*each)});
  }
  std::set<std::string> slow;
  for (const auto& suspect : trace(pairs).suspects) {
    if (suspect.spoiled.size() > 1) slow.insert(suspect.name);
  }
  standard.limit = [slow, usual = standard.limit](const Reading& reading) {
    const auto limit = usual(reading);
    const bool has_slow_node =
        std::ranges::any_of(reading.nodes, [&](const auto& node) { return slow.contains(node); });
    return reading.value < limit && !has_slow_node ? std::nullopt : limit;
  };
}

}  // namespace

std::optional<Standard> outlier_standard(const Evidence& evidence, const Standard& base,
                                         const Readings& readings, Origin origin) {
  const auto quantity = base.quantity;
  const bool in_lab = origin != Origin::hardware;
  if (readings.size() < fewest_equals || (in_lab && quantity != bandwidth)) return std::nullopt;
  Standard standard{base.criterion + "-outliers", base.subject, quantity};
  const double part = in_lab ? 0.25 : 1 - criteria_of(evidence.cluster()).outlier;
  if (quantity == latency) {
    constexpr double across_a_tree = 2.5;  // Five switches, against one.
    limit_by_other_pairs(standard, evidence, readings, across_a_tree, in_lab);
  } else if (quantity == bandwidth) {
    limit_by_other_pairs(standard, evidence, readings, part, in_lab);
    if (in_lab) spare_lone_pairs(standard, readings);
  } else if (quantity <= stream || quantity == nccl_within_node) {
    const double middle = median(figures_of(readings));
    standard.set_limit(part * middle);
    standard.reference = fmt::format("{:g}% of the median of its class, {}", 100 * part,
                                     scale_of(quantity).show(middle));
  } else {
    return std::nullopt;
  }
  return standard;
}

}  // namespace cw::judge
