#pragma once

#include <algorithm>
#include <vector>

#include "slurm/request/request.h"

/// Sums that stop at `unlimited`, as `times` does, for figures that a user chose.
namespace cw::slurm {

constexpr Count plus(Count a, Count b) { return a + std::min(b, unlimited - a); }

/// The GPUs, of whatever type, that a job of that shape needs.
inline Count gpus_in(const std::vector<GresRequest>& gres, Count nodes, Count sockets_per_node) {
  Count gpus = 0;
  for (const auto& each : gres) {
    if (each.is_gpu()) gpus = plus(gpus, each.total(nodes, sockets_per_node));
  }
  return gpus;
}

}  // namespace cw::slurm
