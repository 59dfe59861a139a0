#pragma once

#include <functional>

#include "model/cluster.h"

namespace cw::check {

/// A test of whether the rules find nothing in a changed cluster that they do not find in this one.
/// Several threads may call it at once.
std::function<bool(const Cluster&)> no_worse_than(const Cluster& cluster);

}  // namespace cw::check
