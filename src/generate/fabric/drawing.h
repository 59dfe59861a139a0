#pragma once

#include "fabric/design/fat_tree.h"
#include "fabric/design/kns.h"
#include "report/sketch.h"

namespace cw::generate {

/// Stands for the items that are not drawn.
inline constexpr int left_out = -1;

/// The items to draw in at most `room` places: all, or the first few, `left_out` and the last.
std::vector<int> some_of(int items, int room);

/// The machine that has an adapter, cut to a length that a box can hold.
std::string host_name(const fabric::Fabric& fabric, int host);

/// With the design's title and figures, and then these notes.
report::Sketch blank_sketch(const fabric::Figures& figures, std::vector<std::string> notes);

report::Sketch draw(const fabric::KnsPlan& plan, const fabric::Fabric& fabric);
report::Sketch draw(const fabric::FatTreePlan& plan, const fabric::Fabric& fabric);

}  // namespace cw::generate
