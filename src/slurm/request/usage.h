#pragma once

#include "slurm/request/layout.h"

namespace cw::slurm {

/// What a job is known to need before it has nodes, by the defaults of `queue`.
Usage usage_asked(const Controller& controller, const Queue& queue, const Request& request);

/// What it holds once it has them.
Usage usage_held(const Controller& controller, const Queue& queue,
                 const std::vector<Allotment>& parts);

}  // namespace cw::slurm
