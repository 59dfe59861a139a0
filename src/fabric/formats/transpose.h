#pragma once

#include <algorithm>

#include "fabric/tables.h"

namespace cw::fabric {

/// Files list entries switch by switch, and `Tables` holds them endpoint by endpoint. This turns
/// one into the other, in bands of rows that stay in the cache.
inline Grid transposed(const Grid& grid, int rows, int columns) {
  constexpr int band = 64;
  Grid result(columns, rows, 0);
  for (int first = 0; first < rows; first += band) {
    const int last = std::min(first + band, rows);
    for (int column = 0; column < columns; ++column) {
      const auto turned = result[column];
      for (int row = first; row < last; ++row) turned[row] = grid[row][column];
    }
  }
  return result;
}

}  // namespace cw::fabric
