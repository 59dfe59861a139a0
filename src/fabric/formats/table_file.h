#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "diag/diagnostic.h"
#include "fabric/formats/stream.h"
#include "fabric/tables.h"

namespace cw::fabric {

/// How the first line of our table file starts when its tables need several lanes.
inline constexpr std::string_view lanes_warning =
    "# WARNING: these tables are free of credit loops";

/// What a file says of a fabric's forwarding tables.
struct TableFile {
  /// Nothing if the file is cut short, damaged or for another fabric. A switch that the file leaves
  /// out is an error too, but it merely has no routes.
  std::optional<Tables> tables;
  /// By endpoint: the file's LID where it names the port, or else the fabric's; 0 if neither has
  /// one.
  std::vector<Lid> lids;
  bool needs_path_sls = false;  ///< Whether it starts with `lanes_warning`.
  Diagnostics diagnostics;
};

/// Reads the output of ibroute or dump_fts, OpenSM's opensm-lfts.dump or opensm.fdbs, or our own
/// file. A destination is found by its port GUID if the line has one, and otherwise by its LID.
TableFile read_tables(const Fabric& fabric, const Graph& graph, Source source);

/// Writes the file for `opensm -R file -U`. It holds no LID, so it suits any that OpenSM assigns.
/// `path_sl_file` is named in a warning if the tables use several lanes.
Result<> write_tables(const Fabric& fabric, const Graph& graph, const Tables& tables,
                      const Sink& sink, std::string_view path_sl_file = {});

}  // namespace cw::fabric
