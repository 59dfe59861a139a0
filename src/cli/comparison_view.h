#pragma once

#include <string>

#include "cli/console.h"
#include "fabric/traffic/comparison.h"
#include "os/file_tree.h"

/// The forms in which `fabric compare` gives its result.
namespace cw::cli {

std::string text_of(const fabric::Comparison& comparison, text::Painter paint);
Json json_of(const fabric::Comparison& comparison);

/// index.html, which stands alone; each of its charts again as SVG; and comparison.json.
os::FileTree files_of(const fabric::Comparison& comparison);

}  // namespace cw::cli
