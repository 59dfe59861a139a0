#pragma once

#include <string>
#include <string_view>

/// Paths as text. Nothing here looks at a disk.
namespace cw::import::paths {

/// `path` as seen from the folder that holds `file`.
std::string beside(std::string_view file, std::string_view path);

/// Without "." and repeated slashes. ".." stays, since the folder before it may be a link.
std::string tidy(std::string_view path);

std::string_view file_name(std::string_view path);

/// `path` as a shell pattern that matches only itself.
std::string literal(std::string_view path);

}  // namespace cw::import::paths
