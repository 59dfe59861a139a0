#pragma once

#include "slurm/request/admission.h"
#include "slurm/request/layout.h"

namespace cw::slurm {

enum class Outcome : std::uint8_t { accepted, rejected, pends_forever };

/// "pends-forever".
std::string_view name_of(Outcome outcome);

/// What a job, or one task of an array, holds in all.
struct Grant {
  Count nodes = 0;
  Count cpus = 0;
  Count memory_mib = 0;
  Count gpus = 0;
  Count billing = 0;
  std::vector<std::string> hosts;
};

struct Decision {
  Outcome outcome = Outcome::rejected;
  Objection objection;  ///< Unless it is accepted.

  // Unless it is rejected.
  std::string partition;
  Ticket ticket;
  std::optional<Count> time_limit_minutes;  ///< Nothing for no limit.

  // Only if it is accepted.
  Grant grant;
  Job job;
  std::vector<Allotment> parts;
  std::vector<const NodeType*> possible;  ///< Where it may land when the cluster is busy.
  bool needs_backfill = false;            ///< Only --time-min lets it start.

  [[nodiscard]] bool runs() const { return outcome == Outcome::accepted; }
};

/// What Slurm does with a request when the cluster is idle and nobody has used anything yet.
Decision decide(const Controller& controller, Request request, const Submitter& submitter);

}  // namespace cw::slurm
