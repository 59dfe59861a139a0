#pragma once

#include <string>

#include "fabric/design/design.h"
#include "os/file_tree.h"

/// What an installer is given. The fabric is one that was built from a design.
namespace cw::generate {

/// cables.csv, fabric.svg, and fabric.net for ibsim.
os::FileTree fabric_files(const fabric::Design& design, const fabric::Fabric& fabric);

/// CSV, with a row for each cable, under the switch at its lower end and in the order of its ports.
std::string cable_list(const fabric::Fabric& fabric);

/// SVG. Of many like switches it shows the first few and the last, so its size is bounded.
std::string drawing(const fabric::Design& design, const fabric::Fabric& fabric);

}  // namespace cw::generate
