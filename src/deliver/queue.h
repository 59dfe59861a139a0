#pragma once

#include "deliver/deliver.h"
#include "handover/dossier.h"

namespace cw::deliver {

struct QueueDelivery {
  std::vector<accept::Verdict> checks;
  os::FileTree files;  ///< Under queue/.
  std::optional<handover::Queue> figures;
};

/// Plays 72 hours of a sound cluster's mixed load on the model of its Slurm, and judges each goal.
QueueDelivery deliver_queue(const Cluster& cluster, const Progress& progress);

}  // namespace cw::deliver
