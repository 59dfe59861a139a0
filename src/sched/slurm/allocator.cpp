#include "sched/slurm/allocator.h"

namespace cw::sched {
namespace {

/// Past this many nodes to choose from, the rules see only a sketch's choice.
constexpr std::size_t most_candidates = 128;

}  // namespace

Allocator::Allocator(const slurm::Controller& controller, const Nodes& nodes)
    : controller_(&controller), nodes_(&nodes) {
  for (const auto& host : controller.hosts) remains_.push_back(*host.type);
}

std::optional<Allocation> Allocator::allocate(const Shape& shape, const NodeMask& allowed,
                                              const std::vector<Room>& free) {
  mask_ = allowed;
  mask_.keep(shape.usable());
  spots_.clear();
  Supply supply;
  mask_.each([&](int node) {
    if (free[node].cores < shape.least_cores()) return;

    const auto spot = shape.spot(node, (*nodes_)[node].type, free[node]);
    if (spot.cpus == 0) return;
    spots_.push_back(spot);
    supply.add(spot);
  });
  if (!shape.is_met_by(supply)) return std::nullopt;

  if (spots_.size() > most_candidates && shape.job.hosts.empty()) {
    auto few = spots_;
    if (!sketch_choice(shape, *nodes_, few)) return std::nullopt;
    std::ranges::sort(few, {}, &Spot::node);
    if (auto allocation = apply_rules(shape, few, free)) return allocation;
  }
  return apply_rules(shape, spots_, free);
}

std::optional<Allocation> Allocator::apply_rules(const Shape& shape, const std::vector<Spot>& spots,
                                                 const std::vector<Room>& free) {
  const auto& job = shape.job;
  const bool demands_hosts = std::ssize(job.hosts) <= job.min_nodes || !job.since(23, 2);
  std::vector<slurm::Candidate> candidates;
  candidates.reserve(spots.size());
  for (const auto& spot : spots) {
    const auto& host = controller_->hosts[spot.node];
    shape.shrink_to(free[spot.node], *host.type, remains_[spot.node]);
    if (auto offer = slurm::make_offer(job, remains_[spot.node]))
      candidates.push_back({static_cast<std::size_t>(spot.node), &host, std::move(*offer),
                            demands_hosts && std::ranges::binary_search(job.hosts, host.name)});
  }
  if (demands_hosts &&
      std::ranges::count_if(candidates, &slurm::Candidate::required) < std::ssize(job.hosts))
    return std::nullopt;
  const auto chosen = slurm::choose_nodes(job, candidates, shape.count);
  if (!chosen) return std::nullopt;
  auto parts = slurm::lay_out(job, *chosen);
  if (!parts) return std::nullopt;

  Allocation allocation{std::move(*parts)};
  for (const auto& part : allocation.parts) {
    const auto berth = berth_of(shape, part, free);
    if (!berth) return std::nullopt;
    allocation.berths.push_back(*berth);
  }
  return allocation;
}

/// Nothing if rounding has made the part larger than what is free.
std::optional<Berth> Allocator::berth_of(const Shape& shape, const slurm::Allotment& part,
                                         const std::vector<Room>& free) const {
  const auto node = static_cast<int>(part.host - controller_->hosts.data());
  const auto& left = free[node];
  Room room{Room::fit(slurm::divide_up(part.cpus, part.host->type->cpus_per_core())),
            Room::fit(part.memory)};
  if (shape.job.whole_nodes) room = {left.cores, room.memory, left.gres};
  for (std::size_t request = 0; request < shape.job.gres.size() && !shape.job.whole_nodes;
       ++request) {
    auto wanted = Room::fit(part.gres[request].count);
    const auto kinds = shape.gres_kinds((*nodes_)[node].type, request);
    for (std::size_t i = 0; i < Room::gres_kinds; ++i) {
      const int share = (kinds >> i & 1) != 0 ? std::min(wanted, left.gres[i] - room.gres[i]) : 0;
      room.gres[i] += share;
      wanted -= share;
    }
    if (wanted > 0) return std::nullopt;
  }
  if (room.cores > left.cores || room.memory > left.memory) return std::nullopt;
  return Berth{node, room};
}

}  // namespace cw::sched
