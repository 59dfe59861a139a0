#pragma once

#include "fabric/design/design.h"

namespace cw::fabric {

/// The sizes of a fat-tree.
///
/// Each leaf of a pod is cabled to each of that pod's spines. A tree of two levels is one pod. With
/// three, the i-th spine of every pod is cabled to each core of the i-th group. On every switch the
/// ports down come first. One switch is a lone leaf.
struct FatTreePlan {
  int hosts = 0;
  int radix = 0;
  int levels = 1;
  int hosts_per_leaf = 0;
  int uplinks = 0;  ///< Of a leaf.
  int leaves = 1;
  int leaves_per_pod = 1;  ///< The last pod may have fewer.
  int spines_per_pod = 0;
  int cores_per_group = 0;
  int parallel = 1;  ///< Between the top two levels.

  [[nodiscard]] int pods() const { return (leaves + leaves_per_pod - 1) / leaves_per_pod; }
  [[nodiscard]] int spines() const { return pods() * spines_per_pod; }
  [[nodiscard]] int cores() const { return spines_per_pod * cores_per_group; }
};

Result<FatTreePlan> plan(const FatTreeDesign& design);
Fabric assemble(const FatTreePlan& plan);
Figures figures_of(const FatTreePlan& plan);
std::vector<std::string> parts_around(const FatTreePlan& plan, int host);

/// Designs like this one, the most alike first.
std::vector<FatTreeDesign> neighbours(const FatTreeDesign& design);

}  // namespace cw::fabric
