#pragma once

#include <string>

#include "os/file.h"

namespace cw::os {

/// As `read_file`, but a file that gzip has packed is unpacked, and more than `most` is an error.
Result<std::string> read_unpacked(const Path& path, std::size_t most);

}  // namespace cw::os
