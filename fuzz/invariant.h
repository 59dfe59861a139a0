#pragma once

#include <stdexcept>
#include <string>

namespace cw {

/// Makes a finding of an input for which a promise does not hold, though nothing crashed.
inline void require(bool holds, const std::string& promise, const std::string& evidence) {
  if (!holds) throw std::logic_error("broken: " + promise + "\n" + evidence);
}

}  // namespace cw
