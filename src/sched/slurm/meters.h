#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "sched/slurm/node_mask.h"
#include "sched/slurm/policy.h"
#include "sched/slurm/room.h"

namespace cw::sched {

/// A limit on the sum of several jobs.
struct Cap {
  int meter = 0;
  int resource = 0;
  Count amount = 0;
  bool in_minutes = false;  ///< Of the resource times the time that its jobs have left.
  int reason = 0;
};

/// What a job is counted towards, and what can hold it.
struct Oversight {
  std::vector<int> meters;
  std::vector<Cap> caps;
  std::vector<Cap> submit_caps;
};

/// What the running jobs of each QOS, account and user hold. Licences are a limit on everyone.
class Meters {
 public:
  static constexpr int running = 0;
  static constexpr int submitted = 1;
  static constexpr int node = 2;

  /// It adds a sentence to `reasons` for each cap.
  Meters(const slurm::Controller& controller, std::vector<std::string>& reasons);

  /// All of these calls must come before any other.
  Oversight oversee(const slurm::Ticket& ticket, const slurm::Queue& queue);

  /// Whether any cap loosens as time passes.
  [[nodiscard]] bool counts_minutes() const { return counts_minutes_; }

  /// By resource.

  [[nodiscard]] std::vector<Count> measure(const slurm::Usage& usage) const;

  /// The first cap that one more job would pass, or null. A node counts once however many jobs
  /// share it, which takes the job's `berths`; without them, each of its nodes is taken to be new.
  [[nodiscard]] const Cap* passed(const Oversight& oversight, std::span<const Count> amounts,
                                  Seconds now, Seconds limit,
                                  std::span<const Berth> berths = {}) const;

  /// The nodes that a cap on nodes counts already.
  [[nodiscard]] const NodeMask& nodes_of(const Cap& cap) const { return meters_[cap.meter].nodes; }

  /// `sign` is 1 when a job starts and -1 when it ends.
  void count(const Oversight& oversight, std::span<const Count> amounts,
             std::span<const Berth> berths, Seconds planned_end, int sign);

  /// The cap that keeps one more job out of the queue, or null.
  [[nodiscard]] const Cap* full(const Oversight& oversight) const;
  void count_submitted(const Oversight& oversight, int sign);

 private:
  struct Meter {
    std::vector<Count> used;   ///< By resource, as far as the last that has a cap.
    std::vector<double> ends;  ///< The sum of each job's amount times its planned end.
    std::vector<int> jobs_on;  ///< By node, if nodes have a cap.
    NodeMask nodes;
  };

  int meter(const std::string& name, Oversight& oversight);
  void add_cap(int meter, const slurm::Limit& limit, Oversight& oversight);

  const slurm::Controller* controller_;
  std::vector<std::string>* reasons_;
  std::map<std::string, int> reason_ids_;
  std::vector<std::string> resources_{"running", "submitted", "node"};
  std::map<std::string, int> names_;
  std::vector<Meter> meters_;
  bool counts_minutes_ = false;
};

}  // namespace cw::sched
