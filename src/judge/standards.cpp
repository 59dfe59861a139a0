#include "judge/standards.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "judge/links.h"
#include "model/acceptance.h"
#include "model/storage.h"

namespace cw::judge {
namespace {

using enum Quantity;
using Cases = std::vector<Case>;

constexpr const char* stated = "stated in the cluster file";

std::optional<double> bits(const std::optional<DataRate>& rate) {
  return rate ? std::optional(rate->bits_per_second) : std::nullopt;
}

template <class Predicate>
Readings select(const std::vector<Reading>& all, Predicate wanted) {
  Readings readings;
  for (const auto& reading : all) {
    if (wanted(reading)) readings.push_back(&reading);
  }
  return readings;
}

Readings all_of(const std::vector<Reading>& all) {
  return select(all, [](const Reading&) { return true; });
}

Standard standard_for(Quantity quantity, std::string subject, std::string demand) {
  return {.criterion = std::string(name_of(quantity)),
          .subject = std::move(subject),
          .quantity = quantity,
          .demand = std::move(demand)};
}

void set_stated(Standard& standard, std::optional<double> limit) {
  standard.set_limit(limit);
  if (limit) standard.reference = stated;
}

Standard hpl_standard(const Criteria& criteria, const NodeClass& nodes, Quantity quantity) {
  auto standard = standard_for(quantity, nodes.name, "");
  const auto target =
      hpl_target(criteria, nodes, quantity == hpl ? Processor::cpu : Processor::gpu);
  standard.want_of_limit = "its peak is not known, and the file gives no vendor's figure";
  if (!target) return standard;
  standard.set_limit(target->floor().per_second);
  standard.reference =
      fmt::format("{:g}% of {}, {}", 100 * target->fraction,
                  target->is_vendors ? "the vendor's figure" : "the theoretical peak",
                  scale_of(quantity).show(target->reference.per_second));
  return standard;
}

Standard node_standard(const Criteria& criteria, const NodeClass& nodes, Quantity quantity) {
  if (quantity == hpl || quantity == hpl_on_gpus) return hpl_standard(criteria, nodes, quantity);
  if (quantity == inventory) return standard_for(quantity, nodes.name, "as the cluster file says");
  auto standard = standard_for(quantity, nodes.name, "no wrong value");
  if (quantity == nccl_within_node) set_stated(standard, bits(criteria.nccl.within_node));
  if (quantity == nccl_across_nodes) set_stated(standard, bits(criteria.nccl.across_nodes));
  if (const auto* floor = find_named(criteria.stream, nodes.name);
      floor != nullptr && quantity == stream)
    set_stated(standard, floor->value.bits_per_second);
  return standard;
}

/// Whether a class with no reading of this quantity is missing one.
bool is_due(const Evidence& evidence, const NodeClass& nodes, Quantity quantity) {
  const auto& cluster = evidence.cluster();
  const auto& floors = criteria_of(cluster).hpl;
  const auto is_of_class = [&](const Reading& reading) { return reading.node_class == &nodes; };
  switch (quantity) {
    case hpl:  // On a node with GPUs, a build for them will do.
      return is_asked_for(cluster, Test::hpl) &&
             (find_named(floors.vendor, nodes.name) != nullptr || nodes.gpu_devices() == 0 ||
              std::ranges::none_of(evidence.of(hpl_on_gpus), is_of_class));
    case hpl_on_gpus:
      return find_named(floors.vendor_gpus, nodes.name) != nullptr;
    case nccl_within_node:
      return is_asked_for(cluster, Test::nccl) && nodes.gpu_devices() > 1;
    case nccl_across_nodes:
      return is_asked_for(cluster, Test::nccl) && nodes.gpu_devices() > 0 && nodes.hosts.size() > 1;
    default:
      return is_asked_for(cluster, quantity == stream ? Test::stream : Test::inventory);
  }
}

/// A reading of unknown nodes is held to the least that any class is.
Case stray_case(const Cluster& cluster, Quantity quantity, Readings readings) {
  auto standard = standard_for(quantity, "unnamed nodes", "no wrong value");
  std::vector<std::optional<double>> limits;
  for (const auto& nodes : cluster.nodes) {
    const auto own = node_standard(criteria_of(cluster), nodes, quantity);
    if (quantity != hpl_on_gpus || nodes.gpu_devices() > 0)
      limits.push_back(own.limit ? own.limit({}) : std::nullopt);
  }
  if (!limits.empty()) standard.set_limit(std::ranges::min(limits));
  standard.reference = "the least that any node class must reach";
  return {std::move(standard), std::move(readings), true};
}

void add_class_cases(Cases& cases, const Evidence& evidence, Quantity quantity) {
  std::map<const NodeClass*, Readings> by_class;
  for (const auto& reading : evidence.of(quantity)) {
    if (reading.nodes.empty()) by_class[reading.node_class].push_back(&reading);
    for (const auto& node : reading.nodes) {
      auto& list = by_class[evidence.inventory().class_of(node)];
      if (list.empty() || list.back() != &reading) list.push_back(&reading);
    }
  }
  const auto& cluster = evidence.cluster();
  for (const auto& nodes : cluster.nodes) {
    if (!by_class.contains(&nodes) && !is_due(evidence, nodes, quantity)) continue;
    cases.push_back({node_standard(criteria_of(cluster), nodes, quantity), by_class[&nodes]});
    cases.back().standard.nodes = nodes.hosts;
  }
  if (by_class.contains(nullptr)) cases.push_back(stray_case(cluster, quantity, by_class[nullptr]));
}

/// With no reading the limit that is shown is the slowest link's, so this names the strictest.
std::string default_reference(const Cluster& cluster, const Standard& standard) {
  std::set<double> limits;
  for (const auto& nodes : cluster.nodes) {
    Reading reading;
    reading.quantity = standard.quantity;
    reading.node_class = &nodes;
    if (const auto limit = standard.limit(reading)) limits.insert(*limit);
  }
  constexpr const char* usual = "the default for the slower link of a pair";
  if (limits.size() < 2) return usual;
  const auto& scale = scale_of(standard.quantity);
  return fmt::format("{}; on the fastest, {}", usual,
                     scale.show(scale.less_is_better ? *limits.begin() : *limits.rbegin()));
}

Case pair_case(const Evidence& evidence, Quantity quantity) {
  const auto& criteria = criteria_of(evidence.cluster());
  auto standard = standard_for(quantity, "", "");
  standard.limit = [links = Links(evidence.inventory())](const Reading& reading) {
    return links.default_limit(reading);
  };
  standard.reference = default_reference(evidence.cluster(), standard);
  standard.want_of_limit = "the file gives neither a criterion nor the links' speed";
  if (!scale_of(quantity).less_is_better) {
    if (criteria.bandwidth) set_stated(standard, bits(criteria.bandwidth));
  } else if (criteria.latency) {
    set_stated(standard, criteria.latency->microseconds);
  }
  // perftest is a second opinion, and need not cover the cluster.
  if (quantity == latency || quantity == bandwidth)
    standard.nodes = hosts_of(evidence.inventory().nodes());
  return {std::move(standard), all_of(evidence.of(quantity))};
}

void add_pair_cases(Cases& cases, const Evidence& evidence) {
  const auto is_due = [&](Test test) {
    return evidence.inventory().nodes().size() > 1 && is_asked_for(evidence.cluster(), test);
  };
  for (const auto& [quantity, due] : {std::pair(latency, is_due(Test::latency)),
                                      {rdma_latency, false},
                                      {bandwidth, is_due(Test::bandwidth)},
                                      {rdma_bandwidth, false}}) {
    if (due || !evidence.of(quantity).empty()) cases.push_back(pair_case(evidence, quantity));
  }
}

void add_file_system_cases(Cases& cases, const Evidence& evidence, const std::string& name) {
  const auto* floors = find_named(criteria_of(evidence.cluster()).storage, name);
  const auto* system = find_named(file_systems_of(evidence.cluster()), name);
  const auto before = cases.size();
  for (const auto quantity : {storage_write, storage_read}) {
    if (quantity == storage_write && system != nullptr && system->read_only) continue;
    auto readings =
        select(evidence.of(quantity), [&](auto& reading) { return reading.subject == name; });
    auto standard = standard_for(quantity, name.empty() ? "unnamed file system" : name, "no error");
    if (floors != nullptr)
      set_stated(standard, bits(quantity == storage_read ? floors->read : floors->write));
    const bool is_last_chance = quantity == storage_read && cases.size() == before &&
                                is_asked_for(evidence.cluster(), Test::storage);
    if (!readings.empty() || !standard.reference.empty() || is_last_chance)
      cases.push_back({std::move(standard), std::move(readings)});
  }
}

void add_storage_cases(Cases& cases, const Evidence& evidence) {
  std::vector<std::string> names;
  const auto add = [&](const std::string& name) {
    if (!contains(names, name)) names.push_back(name);
  };
  for (const auto& nodes : evidence.cluster().nodes) {
    for (const auto& mount : mounts_of(evidence.cluster(), nodes)) add(mount.system->name);
  }
  for (const auto& floors : criteria_of(evidence.cluster()).storage) add(floors.name);
  for (const auto quantity : {storage_write, storage_read}) {
    for (const auto& reading : evidence.of(quantity)) add(reading.subject);
  }
  for (const auto& name : names) add_file_system_cases(cases, evidence, name);
}

}  // namespace

bool is_asked_for(const Cluster& cluster, Test test) {
  const auto name = std::string(name_of(test));
  const auto& asked = acceptance_of(cluster).tests;
  return contains(asked, name) || std::ranges::any_of(test_sets(), [&](const TestSet& set) {
           const bool is_chosen =
               asked.empty() ? &set == test_sets().data() : contains(asked, set.name);
           return is_chosen && contains(set.tests, name);
         });
}

std::vector<Case> cases_of(const Evidence& evidence) {
  Cases cases;
  for (const auto quantity : {inventory, hpl, hpl_on_gpus, stream})
    add_class_cases(cases, evidence, quantity);
  add_pair_cases(cases, evidence);
  for (const auto quantity : {nccl_within_node, nccl_across_nodes})
    add_class_cases(cases, evidence, quantity);
  add_storage_cases(cases, evidence);
  for (const auto quantity : {hpcc, graph500, netgauge, gpcnet}) {
    if (evidence.of(quantity).empty() &&
        !is_asked_for(evidence.cluster(), *test_named(name_of(quantity))))
      continue;
    cases.push_back({standard_for(quantity, "", "no error"), all_of(evidence.of(quantity))});
  }
  return cases;
}

std::optional<Case> halving_case(const Evidence& evidence) {
  if (evidence.inventory().nodes().size() < 2) return std::nullopt;
  auto pairs = pair_case(evidence, bandwidth);
  pairs.standard.limit = [contract = pairs.standard.limit,
                          links = Links(evidence.inventory())](const Reading& reading) {
    const auto usual = links.default_limit(reading);
    return usual ? std::min(contract(reading), std::optional(*usual * 2 / 3)) : contract(reading);
  };
  return pairs;
}

}  // namespace cw::judge
