#pragma once

#include <tl/expected.hpp>

#include "slurm/request/controller.h"
#include "slurm/request/request.h"

namespace cw::slurm {

template <class T>
using Allowed = tl::expected<T, Objection>;

/// A request as one partition sees it: with that partition's defaults, and with the CPUs that its
/// cap on memory adds. Nodes, CPUs per task and CPUs per node are at least 1.
struct Job : Request {
  const Queue* queue = nullptr;
  SlurmVersion version;
  Memory booked;  ///< What each CPU or node must have free.
  bool states_memory = false;
  bool states_cpus_per_gpu = false;
  bool starting = false;  ///< False while it is only being submitted, when Slurm checks less.
  bool whole_nodes = false;
  bool raised = false;  ///< Whether the cap added CPUs.

  [[nodiscard]] bool since(int year, int month) const {
    return version >= SlurmVersion{year, month};
  }

  /// For the end of a message, if it books all of a node's memory: why it does.
  [[nodiscard]] std::string why_all_memory() const;

  /// The CPUs of one core that the job can put to use.
  [[nodiscard]] Count usable_threads(const NodeType& type) const;

  /// The CPUs that come with one unit of the resource, or zero.
  [[nodiscard]] Count cpus_for_each(const GresRequest& kind) const;

  /// The CPUs that its GPUs bring on one node, and in all on `nodes` nodes.
  [[nodiscard]] Count gpu_cpus_per_node() const;
  [[nodiscard]] Count gpu_cpus(Count nodes) const;
};

/// Fails if the memory is past the partition's cap, and more CPUs cannot mend that.
Allowed<Job> size_job(const Controller& controller, const Queue& queue, const Request& request);

}  // namespace cw::slurm
