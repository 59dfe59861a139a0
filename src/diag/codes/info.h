#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace cw {

enum class Severity : std::uint8_t { error, warning, note };

std::string_view name_of(Severity severity);

struct CodeInfo {
  std::string_view name;
  Severity severity;
  std::string_view meaning;
};

}  // namespace cw
