#pragma once

#include <string>
#include <string_view>

#include "fabric/design/design.h"

/// A design in one word, where every option may be left out:
///
///     kns:KxN,stages=S,hosts=PER_ROUTER,radix=PORTS,total=HOSTS
///     fat-tree:HOSTS,radix=PORTS,levels=L,oversubscription=RATIO,parallel=CABLES
namespace cw::fabric {

/// Whether the word is meant as a design, and so is no file's name.
bool spells_design(std::string_view word);

/// Reads the word, and leaves it to `build` to say whether the design is possible.
Result<Design> parse_design(std::string_view word);

std::string spell(const Design& design);

/// "2", "1.5" or "3:2".
std::optional<double> parse_ratio(std::string_view text);

}  // namespace cw::fabric
