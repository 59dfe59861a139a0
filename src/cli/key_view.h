#pragma once

#include <string>
#include <vector>

#include "cli/console.h"
#include "spec/shape.h"

/// The cluster file's keys, as `reference KEY` looks them up.
namespace cw::cli {

struct PlacedKey {
  std::string path;  ///< "partitions.NAME.max_time".
  spec::Property property;

  /// Whether the path ends with `typed`, which may have any word in the place of NAME.
  [[nodiscard]] bool answers_to(const std::string& typed) const;
};

/// Each key in each place where it may stand, the shallowest first.
std::vector<PlacedKey> all_keys();

/// The first of them is followed by the keys that it holds.
std::string text_of(const std::vector<PlacedKey>& keys, text::Painter paint);
Json json_of(const std::vector<PlacedKey>& keys);

}  // namespace cw::cli
