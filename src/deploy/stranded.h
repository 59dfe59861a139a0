#pragma once

#include "deploy/plan.h"

namespace cw::deploy {

/// The waiting jobs that would never start in that cluster, each with the reason.
std::vector<Harm> stranded_jobs(const Inventory& inventory, const Live& live);

}  // namespace cw::deploy
