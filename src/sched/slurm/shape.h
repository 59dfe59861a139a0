#pragma once

#include <span>
#include <vector>

#include "sched/slurm/nodes.h"
#include "slurm/request/choice.h"
#include "slurm/request/quota.h"

namespace cw::sched {

using slurm::Count;

/// A node on which a job could have a part, and the most that it could have there.
struct Spot {
  int node = 0;
  int cpus = 0;  ///< 0 if it could have none.
  int gpus = 0;
};

/// The sum of some spots.
struct Supply {
  Count nodes = 0;
  Count cpus = 0;
  Count gpus = 0;

  void add(const Spot& spot, int sign = 1) {
    nodes += sign;
    cpus += Count{sign} * spot.cpus;
    gpus += Count{sign} * spot.gpus;
  }

  Supply operator+(const Supply& other) const {
    return {nodes + other.nodes, cpus + other.cpus, gpus + other.gpus};
  }
};

/// A request as one partition sees it, boiled down for the scheduler's many tests. What those pass
/// still goes to the request rules before it starts.
class Shape {
 public:
  /// `usable` must outlive it.
  Shape(const slurm::Controller& controller, const Nodes& nodes, slurm::Job sized,
        slurm::NodeCount range, const NodeMask& usable);

  [[nodiscard]] const NodeMask& usable() const { return *usable_; }

  /// Whether the least that it needs is there.
  [[nodiscard]] bool is_met_by(const Supply& supply) const {
    return supply.cpus >= least_.cpus && supply.nodes >= least_.nodes && supply.gpus >= least_.gpus;
  }
  [[nodiscard]] const Supply& least() const { return least_; }

  /// A node with fewer free is of no use, whatever its type.
  [[nodiscard]] int least_cores() const { return least_cores_; }

  /// Whether it names the nodes that it runs on.
  [[nodiscard]] bool is_pinned() const { return std::ssize(job.hosts) >= least_.nodes; }

  [[nodiscard]] Spot spot(int node, int type, const Room& room) const {
    const auto& need = needs_[type];
    if (room.cores < need.cores || room.memory < need.memory) return {};
    auto cpus = std::min(need.most_cpus, room.cores * need.threads);
    if (memory_per_cpu_ > 0) cpus = std::min(cpus, room.memory / memory_per_cpu_);
    if (cpus_per_task_ > 1) cpus -= cpus % cpus_per_task_;
    if (cpus < least_cpus_) return {};
    return need.gres.empty() ? Spot{node, cpus} : with_gres(need, {node, cpus}, room);
  }

  /// Makes `type` what the request rules should see of `whole` when only `room` is free.
  void shrink_to(const Room& room, const slurm::NodeType& whole, slurm::NodeType& type) const;

  /// The kinds of a node's generic resources that serve one of the job's requests, a bit for each.
  [[nodiscard]] unsigned gres_kinds(int type, std::size_t request) const {
    return needs_[type].gres[request].kinds;
  }

  slurm::Job job;
  slurm::NodeCount count;
  int id = 0;
  slurm::Usage usage;          ///< What it would hold on an idle cluster.
  std::vector<Count> metered;  ///< The same, as `Meters` counts it.

 private:
  struct GresNeed {
    unsigned kinds = 0;
    int least = 0;
    int most = 0;  ///< That count towards a number for the whole job.
  };

  /// The least of a node of one type that is of any use.
  struct Need {
    int cores = std::numeric_limits<int>::max();
    int memory = 0;
    int threads = 0;
    int most_cpus = 0;
    std::vector<GresNeed> gres;
  };

  [[nodiscard]] Need measure(const slurm::NodeType& whole) const;
  [[nodiscard]] Count usable_cpus(const slurm::NodeType& type) const;
  static Spot with_gres(const Need& need, Spot spot, const Room& room);

  const NodeMask* usable_;
  std::vector<Need> needs_;  ///< By type.
  Supply least_;
  int least_cpus_ = 1;  ///< On each node, if it may have only so many nodes.
  int least_cores_ = std::numeric_limits<int>::max();
  int cpus_per_task_;
  int memory_per_cpu_;
};

/// Narrows `spots`, which are in the order of their nodes and enough in sum, to those that Slurm is
/// likely to give the job. False if no choice among them will do. This is for plans, and to spare
/// the request rules a list of thousands.
bool sketch_choice(const Shape& shape, const Nodes& nodes, std::vector<Spot>& spots);

}  // namespace cw::sched
