#include "sched/slurm/plan.h"

#include <utility>

namespace cw::sched {
namespace {

/// Slurm ends running jobs in batches as it looks ahead, and the first is so many seconds wide.
constexpr Seconds first_batch = 30;

constexpr int block_size = 32;

/// A plan chooses among no more nodes than this beyond those that it needs.
constexpr std::size_t most_spare_finds = 64;

/// A preemptor has more room than the openings show.
int least_cores(const Option& option) {
  return option.standing->prey.empty() ? option.shape->least_cores() : 0;
}

}  // namespace

Plan::Plan(const State& state)
    : state_(&state),
      rules_(&state.policy.backfill),
      phase_(state.workload.origin.value_or(0)),
      mask_(state.nodes.size()),
      find_of_(state.nodes.size()) {}

Seconds Plan::round_down(Seconds time, Seconds step) const {
  return time - (((time + phase_) % step + step) % step);
}

void Plan::open(int node, Seconds time, Seconds until, const Room& room) {
  if (openings_.size() % block_size == 0) bounds_.emplace_back();
  openings_.push_back({until, time, node, latest_[node], room});
  latest_[node] = static_cast<int>(openings_.size()) - 1;
}

void Plan::add_moment(Seconds time, std::size_t first, bool ends_jobs) {
  moments_.insert(
      std::ranges::upper_bound(moments_, time, {}, &Moment::time),
      {time, {}, static_cast<int>(first), static_cast<int>(openings_.size()), ends_jobs});
}

void Plan::reset() {
  const auto& nodes = state_->nodes;
  looked_ahead_ = false;
  openings_.clear();
  bounds_.clear();
  moments_.clear();
  edges_.clear();
  latest_.assign(nodes.size(), -1);
  // Empty nodes tend to be reserved together, and can then be passed over by the block.
  for (const bool empty : {false, true}) {
    (state_->tenants_on.empty() ? nodes.open() : nodes.working()).each([&](int node) {
      if (nodes.is_empty(node) == empty) open(node, state_->now, never, nodes.free(node));
    });
  }
  add_moment(state_->now, 0, false);
}

/// Most cycles need only the present.
void Plan::look_ahead() {
  if (std::exchange(looked_ahead_, true)) return;
  rooms_ = state_->nodes.free();
  Seconds batch = std::numeric_limits<Seconds>::min();
  const auto& ends = state_->by_planned_end;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    // Tenants and their berths lie all over memory.
    if (i + 16 < ends.size()) __builtin_prefetch(&state_->tenants[ends[i + 16].second].berths);
    if (i + 8 < ends.size()) __builtin_prefetch(state_->tenants[ends[i + 8].second].berths.data());
    const auto [planned_end, slot] = ends[i];

    const auto end = std::max(planned_end, state_->now + 1);
    if (end > state_->now + (2 * rules_->window)) break;
    if (end > batch) {
      batch = round_down(end - 1, first_batch) + first_batch;
      moments_.push_back({.first = static_cast<int>(openings_.size()), .ends_jobs = true});
    }
    for (const auto& [node, room] : state_->tenants[slot].berths) {
      rooms_[node] += room;
      if (latest_[node] >= moments_.back().first) {
        openings_[latest_[node]].room = rooms_[node];
      } else {
        open(node, end, never, rooms_[node]);
      }
    }
    moments_.back().time = end;
    moments_.back().last = static_cast<int>(openings_.size());
  }
}

/// The node's last opening up to that time. Rooms only grow, so that has the most.
Plan::Opening Plan::at(int node, Seconds time) const {
  const Opening* last = nullptr;
  for (int i = latest_[node]; i >= 0; i = openings_[i].earlier) {
    const auto& each = openings_[i];
    if (each.time <= time && (last == nullptr || each.time > last->time)) last = &each;
  }
  return last != nullptr ? *last : Opening{};
}

Room Plan::with_prey(const Opening& opening, const Standing& standing) const {
  auto room = opening.room;
  for (const int slot : state_->tenants_on[opening.node]) {
    const auto& tenant = state_->tenants[slot];
    const bool is_there = tenant.planned_end > opening.time || opening.time == state_->now;
    if (is_there && state_->is_prey(tenant, standing))
      room += std::ranges::lower_bound(tenant.berths, opening.node, {}, &Berth::node)->room;
  }
  return room;
}

void Plan::start_search(std::size_t spare) {
  finds_.clear();
  supply_ = {};
  first_expiry_ = never;
  enough_.reset();
  spare_ = spare;
}

/// Whether the finds are enough, whichever of them the job gets.
bool Plan::is_certain(const Option& option, Seconds start) const {
  return option.shape->is_met_by(supply_) && supply_.nodes <= option.shape->count.most &&
         first_expiry_ > start + option.limit && state_->nodes.are_joined();
}

/// Returns whether there is now plenty.
bool Plan::consider(const Option& option, const Opening& opening) {
  const int node = opening.node;
  const int type = state_->nodes[node].type;
  const auto spot = option.standing->prey.empty()
                        ? option.shape->spot(node, type, opening.room)
                        : option.shape->spot(node, type, with_prey(opening, *option.standing));
  if (spot.cpus == 0) return false;
  auto& index = find_of_[node];
  if (index < std::ssize(finds_) && finds_[index].spot.node == node) {
    supply_.add(finds_[index].spot, -1);
  } else {
    index = static_cast<int>(finds_.size());
    finds_.emplace_back();
  }
  finds_[index] = {spot, opening.until};
  supply_.add(spot);
  first_expiry_ = std::min(first_expiry_, opening.until);
  if (!enough_ && is_certain(option, opening.time)) enough_ = finds_.size();
  return has_plenty();
}

/// Sets `any` as `gather` returns it. The bound holds unless it stops for having plenty.
Plan::Bound Plan::scan(const Option& option, std::span<const Opening> openings, Seconds start,
                       bool& any) {
  const auto end = start + option.limit;
  const int cores = least_cores(option);
  const auto& usable = option.shape->usable();
  Bound bound{0, 0};
  for (const auto& opening : openings) {
    if (opening.until > start) bound.widen(opening.until, opening.room.cores);
    if (opening.until <= end || !usable.has(opening.node)) continue;
    any = true;
    if (opening.room.cores >= cores && consider(option, opening)) break;
  }
  return bound;
}

/// Returns whether any node that the job may use is unreserved for long enough. It stops early if
/// it has plenty.
bool Plan::gather(const Option& option, Moment& moment) {
  const auto end = moment.time + option.limit;
  if (first_expiry_ <= end) enough_.reset();
  bool any = false;
  const int cores = least_cores(option);
  Bound whole{0, 0};
  for (int first = moment.first, count = 0; first < moment.last; first += count) {
    count = std::min(block_size - (first % block_size), moment.last - first);
    auto bound = bounds_[first / block_size];
    if (bound.until > end && (bound.cores >= cores || !any)) {
      bound = scan(option, std::span(openings_).subspan(first, count), moment.time, any);
      if (has_plenty()) return true;
      if (count == block_size) bounds_[first / block_size] = bound;
    }
    whole.widen(bound.until, bound.cores);
  }
  moment.bound = whole;
  return any;
}

bool Plan::fits_now(const Option& option) {
  start_search(0);
  auto& now = moments_.front();
  return now.bound.until > now.time + option.limit && now.bound.cores >= least_cores(option) &&
         gather(option, now) && (has_plenty() || suffices(option, now.time));
}

/// If so, `spots_` holds the nodes.
bool Plan::suffices(const Option& option, Seconds start) {
  const auto& shape = *option.shape;
  if (!shape.is_met_by(supply_)) return false;
  if (const auto end = start + option.limit; first_expiry_ <= end) {
    std::erase_if(finds_, [&](const Find& each) { return each.until <= end; });
    supply_ = {};
    first_expiry_ = never;
    for (int i = 0; i < std::ssize(finds_); ++i) {
      find_of_[finds_[i].spot.node] = i;
      supply_.add(finds_[i].spot);
      first_expiry_ = std::min(first_expiry_, finds_[i].until);
    }
    if (!shape.is_met_by(supply_)) return false;
  }
  spots_.clear();
  mask_.clear();
  for (const auto& each : finds_) mask_.add(each.spot.node);
  mask_.each([&](int node) { spots_.push_back(finds_[find_of_[node]].spot); });

  return sketch_choice(shape, state_->nodes, spots_);
}

/// Batches start at the first job to end on the nodes in question, and each is wider than the last.
Seconds Plan::end_of_batch(Seconds first_end, Seconds time) const {
  const auto origin = round_down(first_end, first_batch) + first_batch;
  const auto growth = rules_->batch_growth;
  auto width = first_batch;
  if (growth > 0)
    return origin + width +
           (slurm::divide_up(std::max<Seconds>(time - origin - width, 0), growth) * growth);
  while (origin + width < time) width *= 2;
  return origin + width;
}

/// Slurm tries the job only after each whole batch, so it can plan a later start than it need.
std::optional<Seconds> Plan::earliest(const Option& option) {
  start_search(most_spare_finds);
  const auto horizon = state_->now + rules_->window;
  std::optional<Seconds> first_end;
  Seconds untried = never;
  Seconds batch = 0;
  const int cores = least_cores(option);
  const auto settles = [&](Seconds start) { return start <= horizon && suffices(option, start); };
  for (auto& moment : moments_) {
    // A moment that adds no room matters only to where batches begin and end.
    const bool is_idle = moment.bound.cores < cores && first_end && untried == never;
    if (is_idle || moment.bound.until <= moment.time + option.limit) continue;
    if (moment.time > batch && untried != never) {
      if (settles(untried)) return untried;
      untried = never;
    }
    if (moment.time > horizon && untried == never) break;
    if (!gather(option, moment)) continue;
    if (!moment.ends_jobs || has_plenty()) {
      if (settles(moment.time)) return moment.time;
      untried = never;
    } else if (std::exchange(untried, moment.time) == never) {
      first_end = first_end.value_or(moment.time);
      batch = end_of_batch(*first_end, moment.time);
    }
  }
  return settles(untried) ? std::optional(untried) : std::nullopt;
}

const NodeMask& Plan::unreserved(Seconds limit) {
  mask_.clear();
  for (const auto& opening : std::span(openings_).first(moments_.front().last)) {
    if (opening.until > state_->now + limit) mask_.add(opening.node);
  }
  return mask_;
}

/// Reserves the nodes of `spots_`.
void Plan::block(Seconds start, Seconds limit) {
  const auto step = rules_->resolution;
  const auto from = std::max(round_down(start, step), state_->now);
  const auto to = std::max(
      round_down(start + limit + (rules_->rounds_ends_up ? step - 1 : 0), step), from + step);
  const auto first = openings_.size();
  for (const auto& spot : spots_) {
    const auto after = at(spot.node, to);
    for (int i = latest_[spot.node]; i >= 0; i = openings_[i].earlier) {
      if (auto& each = openings_[i]; each.time <= to) each.until = std::min(each.until, from);
    }
    open(spot.node, to, after.until, after.room);
  }
  add_moment(to, first, false);
  for (const auto edge : {from, to}) {
    const auto place = std::ranges::lower_bound(edges_, edge);
    if (edge > state_->now && edge < state_->now + rules_->window &&
        (place == edges_.end() || *place != edge))
      edges_.insert(place, edge);
  }
}

bool Plan::reserve(const Option& option) {
  look_ahead();
  const auto start = earliest(option);
  if (start) block(*start, option.limit);
  return start.has_value();
}

void Plan::reserve_now(const Option& option, std::span<const Berth> berths) {
  look_ahead();
  spots_.clear();
  for (const auto& berth : berths) spots_.push_back({berth.node});
  block(state_->now, option.limit);
}

void Plan::occupy(const Option& option, std::span<const Berth> berths) {
  const auto end = state_->now + option.limit;
  const auto first = openings_.size();
  for (const auto& [node, room] : berths) {
    const auto after = at(node, end);
    for (int i = latest_[node]; i >= 0; i = openings_[i].earlier) {
      if (openings_[i].time < end) openings_[i].room -= room;
    }
    if (looked_ahead_) open(node, end, after.until, after.room);
  }
  if (looked_ahead_) add_moment(end, first, true);
}

}  // namespace cw::sched
