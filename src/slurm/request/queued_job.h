#pragma once

#include "slurm/request/admission.h"
#include "slurm/request/choice.h"

namespace cw::slurm {

/// A job that the controller has taken, and that waits for the scheduler.
struct QueuedJob {
  const Controller* controller;
  Submitter submitter;
  Ticket ticket;
  Request request;
  std::vector<const Queue*> queues;

  /// What will keep it waiting in every partition, if submission has seen to that.
  std::optional<Objection> spoiled;

  /// The job as the partition sees it, or the partition's reason to keep it waiting.
  [[nodiscard]] Allowed<Job> in(const Queue& queue) const;

  /// The same as it is about to start, or whatever keeps it from the nodes.
  [[nodiscard]] Allowed<Job> to_start(const Queue& queue, const Allowance& allowance) const;

  /// What keeps it waiting before Slurm looks for nodes.
  [[nodiscard]] std::optional<Objection> held_back(const Allowance& allowance) const;

  /// There is none to choose if the most is below the least.
  [[nodiscard]] NodeCount node_count(const Queue& queue, const Allowance& allowance) const;

  [[nodiscard]] bool waives(std::string_view flag) const {
    return qos_has_flag(*controller, ticket, flag);
  }
};

/// The controller's checks at submission, in its order, but for the last: that some nodes could run
/// the job.
Allowed<QueuedJob> screen(const Controller& controller, Request request,
                          const Submitter& submitter);

/// All of those checks.

Allowed<QueuedJob> submit(const Controller& controller, Request request,
                          const Submitter& submitter);

}  // namespace cw::slurm
