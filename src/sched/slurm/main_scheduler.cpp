#include "sched/slurm/state.h"

namespace cw::sched {
namespace {

/// Starts jobs in order. One that finds no room closes its partition, and withdraws all of that
/// partition's nodes from the others too.
class Pass {
 public:
  Pass(State& state, bool is_short)
      : state_(state),
        rules_(state.policy.main),
        depth_left_(is_short ? rules_.depth + 1 : slurm::unlimited),
        allowed_(state.nodes.working()),
        partitions_(state.controller.queues.size()) {}

  void run() {
    const Entry* previous = nullptr;
    for (const auto& entry : state_.waiting.entries()) {
      if (!state_.waiting.has(entry.job) || follows_in_array(entry, previous)) continue;
      auto& partition = partitions_[entry.standing().partition];
      if (rules_.partition_depth > 0 && partition.tried++ >= rules_.partition_depth) continue;
      if (depth_left_-- == 0) break;
      previous = &entry;
      if (!partition.closed && !visit(entry)) break;
    }
    state_.waiting.sweep();
  }

 private:
  struct Partition {
    Count tried = 0;
    bool closed = false;
  };

  /// Once a task of an array has failed, the next would too.
  [[nodiscard]] bool follows_in_array(const Entry& entry, const Entry* previous) const {
    return previous != nullptr && state_.are_siblings(*previous, entry) &&
           state_.waiting.has(previous->job);
  }

  /// Returns whether to go on.
  bool visit(const Entry& entry) {
    const auto attempt = state_.attempt(entry, allowed_, false);
    if (attempt == Attempt::started) return ++starts_ != rules_.most_starts;
    if ((attempt == Attempt::held && !rules_.limits_block) || !state_.may_hold_nodes(entry))
      return true;
    if (entry.shape().is_pinned()) {
      allowed_.remove(entry.shape().usable());
      return true;
    }
    const int partition = entry.standing().partition;
    state_.note_block(partition, entry.job);
    partitions_[partition].closed = true;
    if (!any_open()) return false;
    for (const auto host : state_.controller.queues[partition].hosts)
      allowed_.remove(static_cast<int>(host));
    return true;
  }

  [[nodiscard]] bool any_open() const {
    for (int i = 0; i < std::ssize(partitions_); ++i) {
      if (!partitions_[i].closed && state_.waiting.in_partition(i) > 0) return true;
    }
    return false;
  }

  State& state_;
  const MainRules& rules_;
  Count depth_left_;
  Count starts_ = 0;
  NodeMask allowed_;
  std::vector<Partition> partitions_;
};

}  // namespace

void schedule_in_order(State& state, bool is_short) {
  if (!state.waiting.empty()) Pass(state, is_short).run();
}

}  // namespace cw::sched
