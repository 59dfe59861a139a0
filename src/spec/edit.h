#pragma once

#include <string>
#include <string_view>

#include "diag/diagnostic.h"
#include "diag/result.h"

namespace cw::spec {

struct Edit {
  KeyPath path;
  std::string value;   ///< A scalar, as YAML.
  std::string option;  ///< If not empty, only the number in this "option=12" of the value changes.
};

/// The text with one value set, and with any mappings on the way to it made. Comments, layout and
/// line ends stay. What an alias or a merge lends is copied first, so that its source is left
/// alone; but an edit under an anchor shows through its aliases, so read the result back.
Result<std::string> edited(std::string text, const Edit& edit);

}  // namespace cw::spec
