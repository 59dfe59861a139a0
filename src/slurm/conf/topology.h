#pragma once

#include <string>
#include <vector>

#include "model/cluster.h"

namespace cw::slurm {

/// The fabric as the lines of a topology/tree. There are none if the site has a topology or a
/// plugin of its own, or has not asked for this one where it could upset things: at an adopted
/// site, and with select/linear.
std::vector<Settings> derived_topology(const Cluster& cluster);

/// topology.conf: the file's own lines, or else those.
std::vector<Settings> topology_lines(const Cluster& cluster);

/// How derived lines stand to the fabric; empty if there are none.
std::string topology_note(const Cluster& cluster);

bool installs_own_topology(const SlurmSetup& slurm);

}  // namespace cw::slurm
