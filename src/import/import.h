#pragma once

#include <optional>
#include <string>
#include <vector>

#include "import/notes.h"
#include "import/source.h"
#include "model/cluster.h"

/// A site's Slurm files, or the output of its commands, to a cluster file.
///
/// The readers turn text into a `Site` and a `Database`, which are still in Slurm's words. The
/// `lift_*` functions take from those what the model can hold exactly, and pass the rest through.
namespace cw::import {

struct Request {
  std::vector<Source> configuration;  ///< slurm.conf, its siblings, or `scontrol show` output.
  std::vector<Source> accounts;       ///< sacctmgr's commands, dumps or tables.
  std::optional<SlurmVersion> version;
  Disk disk;
};

struct Outcome {
  std::string text;                ///< The cluster file.
  std::optional<Cluster> cluster;  ///< What `text` says. Absent if `notes` has an error.
  Notes notes;
};

/// Mistakes in the site's configuration are carried into the file, for `check` to name. Only input
/// that cannot be read at all, or is past a limit, is an error.
Outcome import_slurm(const Request& request);

}  // namespace cw::import
