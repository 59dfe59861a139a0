#pragma once

#include <string_view>

#include "os/file.h"

namespace cw::os {

/// Where a file that comes with our program is: beside it, as in a build tree, or else in
/// lib/clusterwright under the prefix whose bin holds it. The file need not exist.
Path companion_of(const Path& program, std::string_view name);

}  // namespace cw::os
