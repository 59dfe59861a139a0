#include "sched/slurm/backfill.h"

namespace cw::sched {

Backfiller::Backfiller(State& state)
    : state_(&state),
      rules_(&state.policy.backfill),
      plan_(state),
      failures_(state.intake.shapes() + 1),
      per_user_(rules_->per_user, state.intake.users()),
      per_association_(rules_->per_association, state.intake.shares.size()),
      per_partition_(rules_->per_partition, state.controller.queues.size()),
      per_user_and_partition_(rules_->per_user_and_partition,
                              state.controller.queues.size() * state.intake.users()),
      reservations_(rules_->partition_reservations, state.controller.queues.size()) {}

void Backfiller::cycle() {
  if (state_->waiting.empty()) return;
  ++cycle_;
  plan_.reset();
  reservations_.clear();
  choose_tests();
  Count starts = 0;
  for (std::size_t next = 0; plan_.slices() < rules_->slices || next == 0; ++next) {
    while (tests_.size() > next && !could_start(*tests_.back().entry)) tests_.pop_back();
    if (tests_.size() <= next || (visit(tests_[next]) && ++starts == rules_->most_starts)) break;
  }
  state_->waiting.sweep();
}

bool Backfiller::within_quotas(const Standing& standing) {
  const auto both = (state_->controller.queues.size() * standing.user) + standing.partition;
  if (per_user_.is_spent(standing.user) || per_association_.is_spent(standing.association) ||
      per_partition_.is_spent(standing.partition) || per_user_and_partition_.is_spent(both))
    return false;
  per_user_.spend(standing.user);
  per_association_.spend(standing.association);
  per_partition_.spend(standing.partition);
  per_user_and_partition_.spend(both);
  return true;
}

/// To Slurm an array is one job, whose first few tasks may reserve.
void Backfiller::choose_tests() {
  for (auto* quota : {&per_user_, &per_association_, &per_partition_, &per_user_and_partition_})
    quota->clear();
  tests_.clear();
  Count depth = 0;
  const Entry* previous = nullptr;
  Count siblings = 0;
  for (const auto& entry : state_->waiting.entries()) {
    const auto* cap = state_->limit_on(entry);
    if (cap != nullptr && cap->resource == Meters::running) continue;
    siblings = previous != nullptr && state_->are_siblings(*previous, entry) ? siblings + 1 : 0;
    const bool counts = siblings < std::max<Count>(rules_->array_reservations, 1);
    if (counts && !within_quotas(entry.standing())) {
      previous = nullptr;
      continue;
    }
    if (counts && depth++ == rules_->depth) break;
    previous = &entry;
    if (cap == nullptr || cap->resource == Meters::node)
      tests_.push_back({&entry, counts && cap == nullptr});
  }
}

/// What a preemptor finds depends on more than its shape.
Backfiller::Failures& Backfiller::failures_of(const Option& option) {
  const bool preempts = !option.standing->prey.empty();
  auto& failures = preempts ? failures_.back() : failures_[option.shape->id];
  if (failures.cycle != cycle_ || preempts) failures = {cycle_, slurm::unlimited, slurm::unlimited};
  return failures;
}

bool Backfiller::could_start(const Entry& entry) {
  const auto& option = *entry.option;
  auto& failures = failures_of(option);
  if (option.limit >= failures.now || !state_->waiting.has(entry.job)) return false;
  if (plan_.fits_now(option)) return true;
  failures.now = option.limit;
  return false;
}

/// Returns whether the job started.
bool Backfiller::visit(const Test& test) {
  const auto& entry = *test.entry;
  const auto& option = *entry.option;
  auto attempt = Attempt::busy;
  if (could_start(entry)) attempt = state_->attempt(entry, plan_.unreserved(option.limit), true);
  if (attempt == Attempt::started) {
    plan_.occupy(option, state_->last_berths());
    return true;
  }
  const int partition = entry.standing().partition;
  if (attempt == Attempt::held || !test.reserves || !entry.standing().reserves ||
      !state_->waiting.has(entry.job) || !state_->may_hold_nodes(entry) ||
      reservations_.is_spent(partition) || state_->limit_on(entry) != nullptr)
    return false;

  if (attempt == Attempt::preempting) {
    plan_.reserve_now(option, state_->last_berths());
  } else if (auto& failures = failures_of(option);
             option.limit >= failures.ever || !plan_.reserve(option)) {
    failures.ever = std::min(failures.ever, option.limit);
    return false;
  }
  reservations_.spend(partition);
  return false;
}

}  // namespace cw::sched
