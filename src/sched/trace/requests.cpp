#include "sched/trace/requests.h"

#include "sched/trace/inference.h"

namespace cw::sched::trace {

tl::expected<int, Column> Requests::add(const Row& row, const Submission& line) {
  using enum Column;
  const auto append = [&](std::initializer_list<Column> columns) {
    for (const auto column : columns) key_.append(row[column]).push_back('\n');
  };
  key_.assign(line.options).push_back(line.complete ? '.' : '\n');
  append({partition, constraints, req_tres, req_cpus, req_nodes, req_mem, req_gres});
  if (row[req_tres].empty() && row[req_cpus].empty()) {
    // Then the CPUs that it was given are all that is known of what it asked.
    const auto given = row[alloc_tres];
    key_.append(row[alloc_cpus]).append(given.substr(0, given.find("node=")));
  }
  const auto request_length = key_.size();
  append({alloc_tres, alloc_cpus, alloc_nodes});

  const auto [place, fresh] = known_.try_emplace(key_);
  if (fresh) place->second = open_case(row, line, place->first, request_length);
  if (place->second) ++cases_[*place->second].jobs;
  return place->second;
}

tl::expected<int, Column> Requests::open_case(const Row& row, const Submission& line,
                                              std::string_view key, std::size_t request_length) {
  auto shown = read_resources(row);
  if (!shown) return tl::unexpected(shown.error());
  const bool usable = line.options.empty() || request_of(options_in(line.options));
  const auto stated = key.substr(0, usable ? line.options.size() : 0);
  const bool complete = usable && line.complete;
  if (shown->asked.cpus == 0 && shown->given.cpus == 0 && !complete && stated.empty())
    return tl::unexpected(Column::other);
  const auto group = groups_.try_emplace(key.substr(0, request_length), groups_.size());
  cases_.push_back({std::move(*shown), stated, complete, !usable, group.first->second});
  return static_cast<int>(cases_.size()) - 1;
}

std::vector<int> Requests::settle(Draft& draft) const {
  std::vector<std::int64_t> alike(groups_.size());
  std::map<std::pair<int, std::int64_t>, std::int64_t> by_nodes;
  for (const auto& each : cases_) {
    alike[each.group] += each.jobs;
    by_nodes[{each.group, each.shown.given.nodes}] += each.jobs;
  }
  std::vector<int> asks;
  asks.reserve(cases_.size());
  for (const auto& each : cases_) {
    asks.push_back(draft.intern(
        infer_ask({each.shown, options_in(each.stated), each.complete, alike[each.group],
                   by_nodes[{each.group, each.shown.given.nodes}]})));
  }
  return asks;
}

}  // namespace cw::sched::trace
