#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "model/inventory.h"
#include "os/file_tree.h"

/// The rendered tree is in layers, each of which mirrors a machine's root.
namespace cw::generate::layer {

inline constexpr std::string_view common = "common";
inline constexpr std::string_view controller = "roles/controller";  ///< The backups too.
inline constexpr std::string_view accounting = "roles/accounting";
inline constexpr std::string_view storage = "roles/storage";
inline constexpr std::string_view portal = "roles/portal";
inline constexpr std::string_view login = "roles/login";
inline constexpr std::string_view compute = "roles/compute";

std::string of_class(const NodeClass& nodes);
std::string of_host(std::string_view host);

/// The place in the rendered tree of `path`, which is absolute.
std::string in(std::string_view layer, std::string_view path);

/// A host's layers, from `common` to its own. A later one's file replaces an earlier one's.
std::vector<std::string> stack(const Inventory& inventory, std::string_view host);

/// The files of those layers by their absolute paths. It points into `rendered`.
std::map<std::string_view, const os::File*> view(const os::FileTree& rendered,
                                                 const std::vector<std::string>& layers);

/// A copy of the same, by their paths from the machine's root.
os::FileTree flatten(const os::FileTree& rendered, const std::vector<std::string>& layers);

/// A host's files, by their absolute paths.
using HostFiles = std::function<os::FileTree(const std::string& host)>;

/// Gives every host its files, each in the widest layer whose hosts all have it alike. One node is
/// asked for its whole class, apart from those that have a role or are `singular`.
void place(const Inventory& inventory, const HostFiles& files_of, os::FileTree& rendered,
           const std::vector<std::string>& singular = {});

/// The same for files that only nodes have: a tree for each class, in the file's order.
void place_by_class(const Cluster& cluster, std::vector<os::FileTree> trees,
                    os::FileTree& rendered);

}  // namespace cw::generate::layer
