#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace cw::text {

/// Whether any of the phrases is in `text`.
inline bool mentions(std::string_view text, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(phrases, [&](std::string_view phrase) {
    return text.find(phrase) != std::string_view::npos;
  });
}

}  // namespace cw::text
