#pragma once

#include "slurm/request/layout.h"

namespace cw::slurm {

/// What a job is known to need before it has nodes, by the defaults of `queue`.
Usage usage_asked(const Controller& controller, const Queue& queue, const Request& request);

/// What limits count of it once it has them. A GPU has a type here only if the job named one.
Usage usage_held(const Controller& controller, const Job& job, const std::vector<Allotment>& parts);

/// Its billing as it runs, when every GPU has the type of the device.
Count charge_for(const Controller& controller, const Job& job, std::vector<Allotment> parts);

}  // namespace cw::slurm
