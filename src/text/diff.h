#pragma once

#include <string>
#include <string_view>

namespace cw::text {

/// What `diff -u` prints, with `name` for both files; empty if the texts are the same.
std::string unified_diff(std::string_view before, std::string_view after, std::string_view name);

}  // namespace cw::text
