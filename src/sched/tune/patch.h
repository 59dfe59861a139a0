#pragma once

#include <string>

#include "diag/result.h"
#include "sched/tune/space.h"

namespace cw::sched::tune {

/// `source`, which was read as `cluster`, with the policy written into it. It fails unless the new
/// text, read back, gives Slurm exactly the settings that the policy does.
Result<std::string> patched(const std::string& source, const Cluster& cluster, const Space& space,
                            const Policy& policy);

}  // namespace cw::sched::tune
