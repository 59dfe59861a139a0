#pragma once

#include <string>

#include "os/process.h"

namespace cw::lab {

/// What this machine offers a simulated fabric.
struct FabricInstallation {
  os::Path plugin;
  bool single_user = false;
};

/// Finds the programs in PATH and our plugin, and tries the namespaces. An error says why no
/// fabric can be simulated here.
Result<FabricInstallation> find_fabric_installation();

struct FabricPlan {
  std::string net_file;  ///< For ibsim. OpenSM runs on its first node.
  os::Words ibsim_options;
  std::string opensm_conf;
  bool wants_path_sls = false;
};

/// What was seen of a simulated fabric.
struct FabricRun {
  std::string failure;      ///< Empty if the subnet came up and was read back.
  std::string opensm_conf;  ///< As it ran: the plan's, and then what the lab lays over it.
  std::string log;
  std::string capture;   ///< From ibnetdiscover.
  std::string tables;    ///< From dump_fts, which asks the switches.
  std::string path_sls;  ///< From our plugin, if they were wanted and it routed.
};

/// Brings the fabric up under OpenSM in ibsim, reads it back and stops it. All that runs has
/// namespaces of its own, in which this machine's own adapters and OpenSM settings are out of
/// sight.
FabricRun simulate_fabric(const FabricInstallation& installation, const FabricPlan& plan);

}  // namespace cw::lab
