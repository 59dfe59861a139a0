#pragma once

#include <string>

namespace cw {

/// What only the site can tell its users.
struct GuideText {
  std::string title;
};

}  // namespace cw
