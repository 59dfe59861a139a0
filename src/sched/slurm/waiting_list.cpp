#include "sched/slurm/waiting_list.h"

namespace cw::sched {
namespace {

constexpr auto goes_before = [](const Entry& a, const Entry& b) {
  return a.rank != b.rank ? a.rank > b.rank : a.turn < b.turn;
};

/// New priorities move few jobs, or whole blocks of them, so this merges the runs that are left.
void resort(std::span<Entry> entries) {
  std::vector<std::span<Entry>::iterator> edges{entries.begin()};
  while (edges.back() != entries.end())
    edges.push_back(std::is_sorted_until(edges.back(), entries.end(), goes_before));
  for (std::size_t width = 1, runs = edges.size() - 1; width < runs; width *= 2) {
    for (std::size_t i = 0; i + width < runs; i += 2 * width) {
      const auto middle = edges[i + width];
      const auto last = edges[std::min(i + (2 * width), runs)];
      std::inplace_merge(std::upper_bound(edges[i], middle, *middle, goes_before), middle,
                         std::lower_bound(middle, last, *(middle - 1), goes_before), goes_before);
    }
  }
}

}  // namespace

WaitingList::WaitingList(const PriorityRules& rules, Shares& shares, std::size_t jobs,
                         std::size_t partitions)
    : rules_(&rules), shares_(&shares), waits_(jobs), counts_(partitions) {}

void WaitingList::weigh(Entry& entry) {
  double priority = 1;
  if (rules_->weighted) {
    const auto age =
        std::clamp<Seconds>(weighed_for_ - rules_->period - entry.since, 0, rules_->max_age);
    priority = entry.option->priority +
               (rules_->age * static_cast<double>(age) / static_cast<double>(rules_->max_age));
    if (rules_->fair_share > 0)
      priority += rules_->fair_share * shares_->factor(entry.standing().association);
  }
  entry.rank = entry.standing().precedence << 32 |
               static_cast<std::uint32_t>(std::clamp(priority, 1.0, 4294967295.0));
}

void WaitingList::add(int job, const Profile& profile, Seconds since) {
  entries();
  waits_[job] = 1;
  for (const auto& option : profile.options) {
    // Without weights, a job that is requeued keeps its place.
    Entry entry{
        .turn = rules_->weighted ? turns_++ : job, .job = job, .since = since, .option = &option};
    weigh(entry);
    entries_.insert(std::ranges::upper_bound(entries_, entry, goes_before), entry);
    ++counts_[option.standing->partition];
  }
}

const std::vector<Entry>& WaitingList::entries() {
  if (drifts() && weighed_for_ != shares_->next_period()) {
    weighed_for_ = shares_->next_period();
    for (auto& entry : entries_) weigh(entry);
    resort(entries_);
  }
  return entries_;
}

void WaitingList::strike(int job, const Profile& profile) {
  waits_[job] = 0;
  struck_ += profile.options.size();
  for (const auto& option : profile.options) --counts_[option.standing->partition];
}

void WaitingList::sweep() {
  auto kept = entries_.begin();
  auto at = kept;
  for (; struck_ > 0; ++at) {
    if (has(at->job)) {
      *kept++ = *at;
    } else {
      --struck_;
    }
  }
  entries_.erase(kept, at);
}

}  // namespace cw::sched
