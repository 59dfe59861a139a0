#pragma once

#include <string>
#include <vector>

#include "import/source.h"
#include "model/settings.h"

namespace cw::import {

struct PlacedLine {
  Place place;
  Settings settings;
};

struct Flattened {
  std::vector<PlacedLine> lines;
  std::vector<std::string> files;    ///< All that were read, the first included.
  std::vector<std::string> missing;  ///< The includes that were not found.
};

/// The lines of one of Slurm's files, with each Include replaced by what it names. An absolute
/// path is looked for beside the file first, since a site's files are usually copied elsewhere to
/// be imported.
Flattened flatten(const Source& source, const Disk& disk, Notes& notes);

}  // namespace cw::import
