#pragma once

#include <optional>
#include <vector>

#include "sched/slurm/shape.h"
#include "slurm/request/layout.h"

namespace cw::sched {

struct Allocation {
  std::vector<slurm::Allotment> parts;
  std::vector<Berth> berths;  ///< One for each part, in the order of the nodes.
};

/// Gives a job its nodes by the rules that `explain` follows, shown each node as if what is in use
/// had been reserved for the system.
class Allocator {
 public:
  Allocator(const slurm::Controller& controller, const Nodes& nodes);

  /// From the `free` room of the nodes that are `allowed`.
  std::optional<Allocation> allocate(const Shape& shape, const NodeMask& allowed,
                                     const std::vector<Room>& free);

 private:
  std::optional<Allocation> apply_rules(const Shape& shape, const std::vector<Spot>& spots,
                                        const std::vector<Room>& free);
  [[nodiscard]] std::optional<Berth> berth_of(const Shape& shape, const slurm::Allotment& part,
                                              const std::vector<Room>& free) const;

  const slurm::Controller* controller_;
  const Nodes* nodes_;
  std::vector<slurm::NodeType> remains_;  ///< By node.
  NodeMask mask_;
  std::vector<Spot> spots_;
};

}  // namespace cw::sched
