#include "forecast/measures.h"

#include <map>

namespace cw::forecast {

Versions versions_of(const Side& side) {
  Versions versions;
  for (const auto& trial : side.trials) versions.push_back(&trial.summary.all);
  return versions;
}

std::vector<Versions> versions_of(const Side& side, sched::Axis axis) {
  std::vector<Versions> all;
  std::map<std::string_view, std::size_t> places;
  for (const auto& group : side.summary().by(axis)) {
    places[group.name] = all.size();
    all.push_back({&group});
  }
  for (const auto& trial : std::span(side.trials).subspan(1)) {
    for (const auto& group : trial.summary.by(axis)) {
      if (const auto place = places.find(group.name); place != places.end())
        all[place->second].push_back(&group);
    }
  }
  return all;
}

Extent extent_of(const Measure& measure, const Versions& versions) {
  const auto figure = [&](const sched::Group* group) { return measure.of(*group); };
  const auto [least, most] = std::ranges::minmax(versions, {}, figure);
  return {figure(least), figure(most)};
}

std::int64_t times_met(const Side& side, std::size_t goal) {
  return std::ranges::count_if(side.trials,
                               [&](const Trial& trial) { return trial.judgements[goal].met(); });
}

}  // namespace cw::forecast
