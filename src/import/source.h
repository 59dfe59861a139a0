#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "diag/result.h"
#include "import/notes.h"

namespace cw::import {

/// The sizes past which input is refused. Hosts have theirs in hostlist/hostlist.h.
namespace limits {
inline constexpr std::size_t bytes = 64 << 20;  ///< Of one file, and of a file with its includes.
inline constexpr std::size_t include_depth = 16;
inline constexpr std::size_t included_files = 10'000;
inline constexpr std::size_t keys_on_a_line = 200;
inline constexpr std::size_t named_hosts = 10'000'000;  ///< By partitions and gres.conf together.
inline constexpr std::size_t associations = 500'000;
}  // namespace limits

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
/// noted, if it is too large or is not text.
std::optional<Source> tidied(const Source& source, Notes& notes);

}  // namespace cw::import
