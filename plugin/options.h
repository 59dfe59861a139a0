#pragma once

#include <string_view>

#include "diag/result.h"

namespace cw::plugin {

struct Options {
  int lanes = 1;  ///< The most to use.
};

/// Reads `event_plugin_options`. All plugins share that line, so words that do not begin with
/// `--clusterwright` are passed over.
Result<Options> read_options(std::string_view line);

}  // namespace cw::plugin
