#pragma once

#include "deliver/deliver.h"
#include "handover/dossier.h"

namespace cw::deliver {

struct FabricsDelivery {
  std::vector<accept::Verdict> checks;
  os::FileTree files;  ///< Under fabric/NETWORK/ and lab/fabric-NETWORK/.
  std::vector<handover::Fabric> figures;
};

/// Routes each fabric of a sound cluster, and brings it up in a simulator if the options allow.
Result<FabricsDelivery> deliver_fabrics(const Cluster& cluster, const Options& options,
                                        const Progress& progress);

}  // namespace cw::deliver
