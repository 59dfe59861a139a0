#include "slurm/request/placement.h"

#include <numeric>

#include <fmt/core.h>

#include "slurm/request/admission.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::slurm {
namespace {

/// Each kind of node in the partition, with its offer or the reason that it has none.
using Offers = std::map<const NodeType*, Allowed<Offer>>;

Allowed<Offer> offer_of(const Job& job, const NodeType& type, const Constraint& constraint,
                        std::size_t way) {
  if (!constraint.admits(type.features, way))
    return tl::unexpected(
        Objection{"constraint", fmt::format("no node has {}", text::quote(job.constraint))});
  if (auto objection = rule_out(job, type)) return tl::unexpected(*objection);
  return make_offer(job, type);
}

bool is_listed(const std::vector<std::string>& sorted, std::string_view host) {
  return std::ranges::binary_search(sorted, host);
}

/// Since 23.02, a --nodelist longer than the node count is a list to choose from.
bool chooses_from_list(const Job& job) {
  return job.since(23, 2) && std::ssize(job.hosts) > job.min_nodes;
}

bool may_use(const Job& job, const Host& host) {
  return !is_listed(job.excluded_hosts, host.name) &&
         (!chooses_from_list(job) || is_listed(job.hosts, host.name));
}

/// Why each kind of node is of no use, naming the kinds where the reasons differ.
Objection all_reasons(const Job& job, const Offers& offers) {
  std::map<std::string, std::vector<std::string>> kinds;
  Objection result{"exclude"};
  for (const auto& [type, offer] : offers) {
    if (offer) continue;
    kinds[offer.error().why].push_back(type->source->name);
    // A constraint rules nodes out on purpose, so any other reason is the one to mend.
    if (result.option == "exclude" || result.option == "constraint")
      result.option = offer.error().option;
  }
  std::vector<std::string> reasons;
  for (const auto& [why, names] : kinds) {
    constexpr std::size_t most = 3;
    if (reasons.size() < most)
      reasons.push_back(
          kinds.size() == 1 ? why : fmt::format("in class {}, {}", text::series(names), why));
  }
  result.why = reasons.empty()
                   ? fmt::format("no node of partition '{}' is left to it", job.queue->name)
                   : fmt::format("it fits no node of partition '{}': {}", job.queue->name,
                                 text::join(reasons, "; "));
  return result;
}

/// Why nodes that each suit the job are not enough together.
Objection shortfall(const Job& job, const Offers& offers, const std::vector<Candidate>& candidates,
                    NodeCount count) {
  const auto nodes = std::min<Count>(std::ssize(candidates), count.most);
  const auto lacking = [&](const char* option, const std::string& what, const std::string& needs) {
    return Objection{option, fmt::format("partition '{}' has {}, and the job needs {}",
                                         job.queue->name, what, needs)};
  };
  const auto best_sum = [&](auto amount) {
    std::vector<Count> amounts;
    amounts.reserve(candidates.size());
    for (const auto& each : candidates) amounts.push_back(amount(each.offer));
    std::ranges::sort(amounts, std::greater());
    return std::accumulate(amounts.begin(), amounts.begin() + nodes, Count{0});
  };
  if (job.tasks_per_node > 0)
    count.least = std::max(count.least, divide_up(job.tasks, job.tasks_per_node));
  if (std::ssize(candidates) < count.least) {
    auto objection = lacking("nodes", text::count(std::ssize(candidates), "suitable node"),
                             std::to_string(count.least));
    const auto unsuitable =
        std::ranges::find_if(offers, [](const auto& each) { return !each.second; });
    if (unsuitable != offers.end())
      objection.why += fmt::format("; in class {}, {}", unsuitable->first->source->name,
                                   unsuitable->second.error().why);
    return objection;
  }
  for (std::size_t kind = 0; kind < job.gres.size(); ++kind) {
    const auto& gres = job.gres[kind];
    if (const auto sum = best_sum([&](const Offer& offer) { return offer.gres[kind].count; });
        sum < gres.per_job)
      return lacking(
          gres.option.c_str(),
          fmt::format("{} for it on {}", say_gres(sum, gres.name), text::count(nodes, "node")),
          std::to_string(gres.per_job));
  }
  if (const auto sum = best_sum([](const Offer& offer) { return offer.cpus; }); sum < job.cpus) {
    return lacking(
        "ntasks",
        fmt::format("{} for it on {}{}", text::count(sum, "CPU"), text::count(nodes, "node"),
                    job.booked.per_cpu && job.states_memory ? " at that memory" : ""),
        text::grouped(job.cpus));
  }
  const auto tree_of = [](const Candidate& each) {
    return each.host->wiring.value_or(Wiring{}).tree;
  };
  if (tree_of(std::ranges::min(candidates, {}, tree_of)) !=
      tree_of(std::ranges::max(candidates, {}, tree_of)))
    return {"nodes", "it needs nodes that no switch in topology.conf joins"};
  return {
      "ntasks",
      fmt::format(
          "Slurm finds no way to divide its tasks, CPUs and GPUs over the nodes of partition '{}'",
          job.queue->name)};
}

Placement placement_of(std::vector<Candidate> chosen, const std::vector<Candidate>& candidates) {
  Placement placement{std::move(chosen)};
  const bool pinned = std::ranges::all_of(placement.nodes, &Candidate::required);
  for (const auto& each : pinned ? placement.nodes : candidates) {
    if (placement.possible.empty() || placement.possible.back() != each.offer.type)
      placement.possible.push_back(each.offer.type);
  }
  return placement;
}

Allowed<Placement> place_one_way(const Controller& controller, const Job& job, NodeCount count,
                                 std::size_t way) {
  const auto constraint = Constraint::read(job.constraint).value_or(Constraint());
  Offers offers;
  std::vector<Candidate> candidates;
  for (const auto index : job.queue->hosts) {
    const auto& host = controller.hosts[index];
    if (!may_use(job, host)) continue;
    auto known = offers.find(host.type);
    if (known == offers.end())
      known = offers.emplace(host.type, offer_of(job, *host.type, constraint, way)).first;
    const auto& offer = known->second;
    const bool required = !chooses_from_list(job) && is_listed(job.hosts, host.name);
    const bool absent =
        (job.starting && !host.type->in_service) || (controller.has_tree && !host.wiring);
    if (required && (!offer || absent))
      return tl::unexpected(Objection{
          "nodelist",
          fmt::format("it does not fit {}: {}", host.name,
                      offer ? "the node is out of service, or on no switch" : offer.error().why)});
    if (offer && !absent) candidates.push_back({index, &host, *offer, required});
  }
  if (candidates.empty()) return tl::unexpected(all_reasons(job, offers));

  auto chosen = choose_nodes(job, candidates, count);
  if (!chosen) return tl::unexpected(shortfall(job, offers, candidates, count));
  return placement_of(std::move(*chosen), candidates);
}

}  // namespace

Allowed<Placement> place(const Controller& controller, const Job& job, NodeCount count) {
  if (auto objection = outside(controller, *job.queue, job); objection && !chooses_from_list(job))
    return tl::unexpected(*objection);
  auto placement = place_one_way(controller, job, count, 0);
  for (std::size_t way = 1; way < Constraint::read(job.constraint).value_or(Constraint()).ways();
       ++way) {
    auto other = place_one_way(controller, job, count, way);
    if (other && placement)
      std::ranges::copy(other->possible, std::back_inserter(placement->possible));
    if (other && !placement) placement = std::move(other);
  }
  return placement;
}

std::optional<Objection> no_node_suits(const Controller& controller, const Job& job) {
  const auto constraint = Constraint::read(job.constraint).value_or(Constraint());
  Offers offers;
  for (const auto index : job.queue->hosts) {
    const auto& host = controller.hosts[index];
    if (!may_use(job, host) || offers.contains(host.type)) continue;
    for (std::size_t way = 0; way < constraint.ways(); ++way) {
      if (constraint.admits(host.type->features, way) && !rule_out(job, *host.type))
        return std::nullopt;
    }
    offers.emplace(host.type, offer_of(job, *host.type, constraint, 0));
  }
  return all_reasons(job, offers);
}

}  // namespace cw::slurm
