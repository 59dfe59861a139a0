#pragma once

#include "slurm/request/job.h"

/// What the controller checks of a job before it looks for nodes.
namespace cw::slurm {

/// Who submits. With `vouched`, the account, QOS and groups are taken to be theirs.
struct Submitter {
  Ticket ticket;  ///< An empty account or QOS is the user's default.
  bool vouched = false;
};

/// The names that the request uses: hosts, features, resources, licences and array indexes.
std::optional<Objection> unknown_names(const Controller& controller, const Request& request);

/// The tasks of an array, or 1 for a plain job; nothing if Slurm refuses the indexes.
std::optional<Count> array_size(const Controller& controller, const Request& request);

/// The partitions that the job is queued in, in the order given.
Allowed<std::vector<const Queue*>> queues_for(const Controller& controller, const Request& request);

/// The account and QOS that the job runs under.
Allowed<Ticket> ticket_for(const Controller& controller, const Request& request,
                           const std::vector<const Queue*>& queues, const Submitter& submitter);

/// What keeps a user out of a partition whatever EnforcePartLimits says.
std::optional<Objection> barred(const Controller& controller, const Queue& queue,
                                const Submitter& submitter);

/// The partition's limits on size and time.
std::optional<Objection> over_limits(const Controller& controller, const Queue& queue,
                                     const Request& request, const Ticket& ticket);

/// A node of --nodelist that it does not have.
std::optional<Objection> outside(const Controller& controller, const Queue& queue,
                                 const Request& request);

/// Its lists of accounts and QOS.
std::optional<Objection> not_listed(const Controller& controller, const Queue& queue,
                                    const Ticket& ticket);

/// Whether the job's QOS has a flag, such as "partitiontimelimit".
bool qos_has_flag(const Controller& controller, const Ticket& ticket, std::string_view flag);

/// The limits of QOS and associations that hold for the job there.
Allowance allowance_for(const Controller& controller, const Queue& queue, const Ticket& ticket);

}  // namespace cw::slurm
