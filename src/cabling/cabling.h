#pragma once

#include <string>
#include <vector>

#include "fabric/design/design.h"
#include "model/cluster.h"

/// A cluster's machines on its InfiniBand fabrics.
namespace cw::cabling {

/// A machine's adapters on one fabric. They take consecutive places.
struct Attachment {
  std::string host;
  int adapters = 1;
  DataRate speed;
  bool computes = false;
};

/// One fabric of a cluster. It points into the cluster, which must outlive it.
struct Wiring {
  const Network* network;
  const FabricSetup* setup;
  /// The compute nodes in file order, so that they fill whole switches; then the roles.
  std::vector<Attachment> hosts;
  std::vector<std::string> managers;  ///< The master first.
  fabric::Design design;              ///< It can be built unless `check` finds an error.
};

/// One for each InfiniBand network that describes its fabric.
std::vector<Wiring> fabrics_of(const Cluster& cluster);

/// The design, with the links' rates, and with adapters named as their hosts will describe them:
/// "node01 HCA-1".
Result<fabric::Fabric> build(const Wiring& wiring);

/// Gives both ends of a cable that rate, or no rate if it is none of InfiniBand's.
void set_rate(fabric::Fabric& fabric, fabric::PortId end, DataRate rate);

}  // namespace cw::cabling
