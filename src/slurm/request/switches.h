#pragma once

#include "slurm/request/controller.h"

namespace cw::slurm {

/// Gives each host its leaf switch and its tree, if the cluster uses topology/tree.
void wire_hosts(Controller& controller);

}  // namespace cw::slurm
