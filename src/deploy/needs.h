#pragma once

#include "deploy/blueprint.h"
#include "model/host_roles.h"

namespace cw::deploy {

/// What each host needs of data/packages.tsv. It points to what it is given.
class Needs {
 public:
  Needs(const Inventory& inventory, const os::FileTree& rendered);

  [[nodiscard]] Names of(const std::string& host, const Names& layers);

 private:
  [[nodiscard]] Names of_layer(const std::string& layer) const;
  [[nodiscard]] Names of_kind(const std::string& host, const HostRoles& roles,
                              const Names& layers) const;

  const Inventory* inventory_;
  const os::FileTree* rendered_;
  bool has_database_;
  std::map<const NodeClass*, Names> of_class_;  ///< For its nodes that have no other role.
};

/// Whether the host is a storage maker's appliance, or is known only by its address.
bool is_someone_elses(const Inventory& inventory, const std::string& host);

}  // namespace cw::deploy
