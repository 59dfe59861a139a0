#pragma once

#include <string>
#include <vector>

#include "check/rules.h"

/// Names that several subjects take. Each function reports one that stands for nothing.
namespace cw::check {

/// Null if there is none.
const NodeClass* expect_class(Review& review, const std::string& name, const KeyPath& where);
const Network* expect_network(Review& review, const std::string& name, const KeyPath& where);

/// `where` is that of the list.
void expect_roles_or_classes(Review& review, const std::vector<std::string>& words,
                             const KeyPath& where);

/// The hosts of every role and node class.
std::vector<std::string> all_hosts(const Cluster& cluster);

}  // namespace cw::check
