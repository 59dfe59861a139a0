#include "fabric/traffic/comparison.h"

namespace cw::fabric {
namespace {

double mean_switches(const Verdict& verdict) {
  std::int64_t pairs = 0;
  std::int64_t switches = 0;
  for (int hops = 0; hops < std::ssize(verdict.pairs_by_hops); ++hops) {
    pairs += verdict.pairs_by_hops[hops];
    switches += verdict.pairs_by_hops[hops] * (hops + 1);
  }
  return static_cast<double>(switches) / static_cast<double>(pairs);
}

Network network_of(const Contender& contender, const CompareOptions& options) {
  auto hosts = contender.routing.host_order;
  // Under the job's own seed, this shuffle would be the patterns' first.
  if (options.scatter) Random(~options.job.seed).shuffle(hosts);
  hosts.resize(options.job.ranks);
  return {contender.fabric, contender.graph, contender.routing.tables, std::move(hosts)};
}

}  // namespace

Cost cost_of(const Graph& graph) {
  const int link_ends = static_cast<int>(graph.links().size());
  return {graph.switches(), graph.hosts() + link_ends, graph.hosts() + (link_ends / 2)};
}

Comparison compare(const std::vector<Contender>& contenders, const CompareOptions& options) {
  Comparison comparison{options.job, options.scatter};
  std::vector<Network> networks;
  for (const auto& contender : contenders) {
    const auto& routing = contender.routing;
    comparison.sides.push_back({contender.name, routing.topology, routing.shape, routing.engine,
                                contender.graph.hosts(), cost_of(contender.graph),
                                mean_switches(routing.verdict),
                                !routing.verdict.credit_loop.empty()});
    networks.push_back(network_of(contender, options));
  }

  const int sides = static_cast<int>(networks.size());
  std::vector<std::optional<Bandwidth>> results(options.patterns.size() * sides);
  options.workers.each(static_cast<int>(results.size()), [&](int item, int /*worker*/) {
    results[item] = model(networks[item % sides], options.patterns[item / sides], options.job);
  });

  for (int item = 0; item < std::ssize(results); ++item) {
    if (!results[item]) continue;
    if (item % sides == 0) comparison.trials.push_back({options.patterns[item / sides]});
    comparison.trials.back().by_side.push_back(std::move(*results[item]));
  }
  return comparison;
}

}  // namespace cw::fabric
