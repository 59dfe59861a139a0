#pragma once

#include <optional>
#include <string>
#include <vector>

#include "import/source.h"
#include "slurm/keys.h"

namespace cw::import {

/// A site's configuration in Slurm's words, as slurmctld holds it once it has read the files: with
/// includes followed, DEFAULT lines applied and keys in the manual's spelling. It has no password.
struct Site {
  std::optional<SlurmVersion> version;  ///< If the input tells.
  Settings general;
  std::vector<std::string> controllers;  ///< Each SlurmctldHost.
  Settings cgroup;
  Settings database;

  // Whole lines. In slurm.conf, the first key of each says what it is.
  std::vector<Settings> nodes;
  std::vector<Settings> node_sets;
  std::vector<Settings> partitions;
  std::vector<Settings> other_lines;
  std::vector<Settings> gres;
  std::vector<Settings> topology;

  /// The accounting script that stands with a slurm.conf of our own rendering.
  std::optional<Source> rendered_accounts;
};

/// Sets `setting`, in place of any earlier value of its key.
void assign(Settings& settings, Setting setting);

/// The settings as a site may hold them: in the manual's spelling, and with passwords left out and
/// reported.
Settings admitted(slurm::Scope scope, const Settings& settings, const Place& place, Notes& notes);

/// Reads slurm.conf, and whichever of its siblings are given or lie beside it.
void read_conf_files(const std::vector<Source>& sources, const Disk& disk, Site& site,
                     Notes& notes);

bool is_scontrol_output(std::string_view text);

/// Reads `scontrol show config`, `node` and `partition`, in any order and any number of files.
void read_scontrol_output(const std::vector<Source>& sources, Site& site, Notes& notes);

}  // namespace cw::import
