#pragma once

#include "deploy/ansible.h"

/// Takes nodes out of service, and puts them back. A node that someone else holds keeps their
/// reason, and stays out.
namespace cw::deploy {

/// Slurm may have added to the reason, as in "REASON : Not responding".
bool is_drained_for(const node::Standing& node, std::string_view reason);

/// As they stand now, since a plan may have waited long for its answer.
Result<std::vector<node::Standing>> standings_of(const Workplace& at, const Names& hosts);

/// Gives those that are now ours to resume.
Result<Names> drain_nodes(const Workplace& at, const Names& hosts, std::string_view reason);

Result<> resume_nodes(const Workplace& at, const Names& nodes);

}  // namespace cw::deploy
