#pragma once

#include <optional>
#include <span>

#include "diag/diagnostic.h"
#include "fabric/formats/stream.h"
#include "fabric/tables.h"

/// The service level of each path, in the two forms that `ibdmchk -c` reads:
///
///     0x0002c90300b0 7 1                            a node's GUID, a destination LID, the SL
///
///     Channel Adapter 0x0002c90300b1, base LID 6    a port's GUID, and then for each destination
///     0x0007 : 1                                    its LID and the SL
namespace cw::fabric {

struct PathSlFile {
  std::optional<Grid> lanes;  ///< For `Tables::lanes`; nothing if there are errors.
  Diagnostics diagnostics;
};

/// `lids` is by endpoint, and serves where the file does not give a port's LID itself.
PathSlFile read_path_sls(const Fabric& fabric, const Graph& graph, std::span<const Lid> lids,
                         Source source);

/// Writes the second form, for every pair of hosts. If a host has no LID, they are all numbered
/// from 1: `read_path_sls` can follow that, and ibdmchk cannot.
Result<> write_path_sls(const Fabric& fabric, const Graph& graph, const Tables& tables,
                        const Sink& sink);

}  // namespace cw::fabric
