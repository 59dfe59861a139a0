#pragma once

#include <cstdint>
#include <string_view>

namespace cw::limits {

/// A size past which input is refused, as `clusterwright reference limits` lists it.
struct Limit {
  enum class Unit : std::uint8_t { count, bytes };

  std::string_view input;  ///< "A cluster file".
  std::string_view what;   ///< "Levels of nesting".
  std::int64_t most = 0;
  Unit unit = Unit::count;
};

}  // namespace cw::limits
