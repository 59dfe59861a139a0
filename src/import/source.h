#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "diag/limits/descriptions.h"
#include "diag/result.h"
#include "import/notes.h"

namespace cw::import {

namespace limits = cw::limits::site;

struct Source {
  std::string path;
  std::string text;
};

/// How the importer reaches the files that a site's files name.
struct Disk {
  /// The paths that exist and match a shell pattern, sorted.
  std::function<std::vector<std::string>(const std::string& pattern)> find;
  std::function<Result<std::string>(const std::string& path)> read;
};

/// The source with plain line ends and spaces, and no byte order mark. Nothing, with an error
/// noted, if it is past a limit or is not text.
std::optional<Source> tidied(const Source& source, Notes& notes,
                             std::size_t most_lines = limits::lines);

}  // namespace cw::import
