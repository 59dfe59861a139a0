#pragma once

#include <string>
#include <vector>

#include "model/cluster.h"
#include "os/file_tree.h"

namespace cw::lab {

/// One way in which the lab is not the real cluster.
struct Difference {
  std::string why;
  std::vector<std::string> changes;
};

struct OverlayOptions {
  SlurmVersion installed;
  bool single_user = false;
  std::vector<std::string> absent_nodes;
  std::string accounting_host;
};

inline constexpr const char* state_directory = "/lab/state";

/// Changes the rendered Slurm files in `files` so that they run on one machine, and says how.
/// Whatever the files held, no daemon then writes outside the lab or runs a program of the site's.
std::vector<Difference> apply_overlay(os::FileTree& files, const Cluster& cluster,
                                      const OverlayOptions& options);

}  // namespace cw::lab
