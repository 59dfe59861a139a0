#pragma once

#include "fabric/design/design.h"

namespace cw::fabric {

/// The sizes of a KNS.
///
/// Router r has the digits of r, in base k, as its coordinates; dimension 0 is the last digit. Its
/// hosts are on its first ports, and then comes a port for each dimension. An indirect network is
/// an `arity`-ary s-tree (Petrini and Vanneschi, 1997), of which a crossbar is the simplest.
struct KnsPlan {
  KnsDesign design;  ///< With its `hosts` filled in.
  int routers = 0;
  int arity = 0;

  [[nodiscard]] int lines() const { return design.n * routers / design.k; }
  [[nodiscard]] int stage_width() const { return design.k / arity; }
  [[nodiscard]] int indirect_switches() const { return lines() * design.s * stage_width(); }
  /// "router-2-5", and with `along` "xbar-2-x": the crossbar of its line in that dimension.
  [[nodiscard]] std::string name(int router, int along = -1) const;
};

Result<KnsPlan> plan(const KnsDesign& design);
Fabric assemble(const KnsPlan& plan);
Figures figures_of(const KnsPlan& plan);
std::vector<std::string> parts_around(const KnsPlan& plan, int host);

/// Designs like this one, the most alike first.
std::vector<KnsDesign> neighbours(const KnsDesign& design);

}  // namespace cw::fabric
