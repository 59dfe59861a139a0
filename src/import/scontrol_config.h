#pragma once

#include <string>
#include <string_view>

#include "import/site.h"

namespace cw::import {

/// Reads the "Key = value" lines of `scontrol show config`. Of the 200 or so, it keeps those that
/// are not Slurm's defaults.
class ConfigListing {
 public:
  ConfigListing(Site& site, Notes& notes) : site_(&site), notes_(&notes) {}

  /// Returns whether the line was one of the listing's.
  bool read(std::string_view line, const Place& place);

  /// Drops the values that Slurm works out from the count of nodes.
  void finish(std::size_t nodes);

 private:
  void add_general(const Setting& shown, const Place& place);

  enum class Section : std::uint8_t { general, cgroup, other };

  Site* site_;
  Notes* notes_;
  Section section_ = Section::general;
};

/// "JobDefaults=DefCpuPerGPU=4,DefMemPerGPU=1000" as the settings that it stands for.
Settings job_defaults(std::string_view value);

}  // namespace cw::import
