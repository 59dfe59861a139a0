#pragma once

#include <string>
#include <vector>

#include "guide/example.h"
#include "model/inventory.h"
#include "os/file_tree.h"

namespace cw::guide {

struct Guide {
  os::FileTree files;
  std::vector<std::string> pages;  ///< Their names, in reading order.
  std::vector<Example> examples;   ///< Every Slurm command and job script that the pages show.
};

/// The user guide of a cluster whose nodes and policy `check` finds no error in. It says nothing
/// that the cluster file does not bear out, and shows no job that `explain` would refuse or warn
/// of.
Guide write_guide(const Inventory& inventory);

/// "12 pages, 9 job scripts and 27 commands".
std::string summary(const Guide& guide);

/// The keys under `guide` that this cluster's readers would miss, and that the file lacks.
std::vector<std::string> keys_left_unsaid(const Cluster& cluster);

}  // namespace cw::guide
