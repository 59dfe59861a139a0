// Modules, their toolchains and licences, and where software is kept.
#include "diag/codes/software.h"

#include <map>
#include <set>

#include <fmt/core.h>

#include "check/expect.h"
#include "check/rules.h"
#include "diag/codes/mpi.h"
#include "diag/suggest.h"
#include "model/storage.h"
#include "model/ucx_transports.h"
#include "modules/recipes.h"
#include "modules/session.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::check {
namespace {

using modules::Stack;
using Names = std::vector<std::string>;

KeyPath at(const Package& package) {
  constexpr std::array lists{"compilers", "mpi", "applications"};
  return {"software", lists.at(static_cast<std::size_t>(package.kind)), package.name};
}

/// Returns whether each word names one of `packages`.
bool check_words(Review& review, const KeyPath& where, const Names& words,
                 const std::vector<const Package*>& packages, std::string_view what) {
  return std::ranges::count_if(words, [&](const std::string& word) {
           const auto answers = [&](const Package* each) {
             return each->name == word || each->title() == word;
           };
           if (std::ranges::any_of(packages, answers)) return false;
           Names known;
           for (const auto* each : packages) known.insert(known.end(), {each->name, each->title()});
           review.report("dangling-name", where / word,
                         fmt::format("there is no {} {}", what, text::quote(word)),
                         suggest(word, known, "add it under 'software'"));
           return true;
         }) == 0;
}

std::vector<const Package*> pointers(const std::vector<Package>& packages) {
  std::vector<const Package*> all;
  all.reserve(packages.size());
  for (const auto& package : packages) all.push_back(&package);
  return all;
}

bool check_names(Review& review, const Software& software, const Package& package) {
  const auto here = at(package);
  bool sound = check_words(review, here / "compilers", package.compilers,
                           pointers(software.compilers), "compiler");
  sound &= check_words(review, here / "mpi", package.mpi, pointers(software.mpi), "MPI library");
  sound &= check_words(review, here / "needs", package.needs, pointers(software.applications),
                       "application");
  for (const auto& name : package.nodes)
    sound &= expect_class(review, name, here / "nodes" / name) != nullptr;
  return sound;
}

void check_titles(Review& review, const Software& software) {
  std::map<std::string, const Package*> first;
  std::map<std::string, const Package*> defaults;
  for (const auto* package : software.packages()) {
    const auto title = package->title();
    if (first.emplace(title, package).first->second->kind != package->kind) {
      review.report(
          "duplicate-name", at(*package) / key_itself,
          fmt::format("{} is also under '{}', and Lmod would take one for a version of the other",
                      text::quote(title), at(*first[title])[1]),
          "rename one of them");
    } else if (package->is_default && !defaults.emplace(title, package).second) {
      review.report("conflicting-keys", at(*package) / "default",
                    text::quote(defaults[title]->name) + " is already the default",
                    "mark only one version");
    }
  }
}

void check_licence(Review& review, const Package& package) {
  const auto here = at(package);
  const auto& groups = review.cluster.groups;
  if (package.group.empty()) {
    if (!modules::recipe_of(package).is_licensed) return;
    review.report(
        {software_codes, "unprotected-licence"}, here / key_itself,
        text::quote(package.title()) + " is licensed to named users, and everyone can load it",
        "add 'group', with those whom the licence covers");
  } else if (find_named(groups, package.group) == nullptr) {
    review.report(
        "dangling-name", here / "group", "there is no group " + text::quote(package.group),
        suggest(package.group, names_of(groups), "add it to 'groups', if only by its name"));
  } else if (!package.is_built() && !modules::has_prefix_of_its_own(review.cluster, package)) {
    review.report({software_codes, "unprotected-licence"}, here / "prefix",
                  fmt::format("{} holds other things too, so it cannot be closed to all but {}",
                              text::quote(package.prefix), text::quote(package.group)),
                  "install it in a directory of its own; the module alone keeps nobody out");
  }
}

void check_keys(Review& review, const Software& software, const Package& package,
                const std::vector<Transport>& transports) {
  const auto here = at(package);
  if (!software.modules && !package.is_systems()) {
    review.report({software_codes, "software-without-modules"}, here / key_itself,
                  "the cluster has no modules, and this is not the system's own",
                  "give it the prefix /usr, or remove 'modules: false'");
  }
  if (!package.is_built() && !package.variants.empty())
    review.report("no-effect", here / "variants", "Spack does not build what has a 'prefix'",
                  "remove one of them");
  if (!package.suffix.empty() && (package.is_built() || modules::programs_of(package).empty())) {
    review.report("no-effect", here / "suffix",
                  "only an installed compiler or MPI library of a known kind has one",
                  "add 'prefix', or say what it is with 'spack'");
  }
  for (const auto& harm :
       harms_of(value_of(package.environment, "UCX_TLS").value_or(""), transports))
    review.report({mpi_codes, "harmful-ucx-setting"}, here / "environment" / "UCX_TLS",
                  harm.message, harm.fix);
}

bool needs_itself(const modules::Tree& tree, const modules::Module& module) {
  std::set<const modules::Module*> seen;
  std::vector waiting{&module};
  while (!waiting.empty()) {
    const auto* next = waiting.back();
    waiting.pop_back();
    for (const auto& word : next->package->needs) {
      const auto* needed = tree.find(word, module.under);
      if (needed != nullptr && needed->package->title() == module.package->title()) return true;
      if (needed != nullptr && seen.insert(needed).second) waiting.push_back(needed);
    }
  }
  return false;
}

/// Returns whether it can be loaded.
bool check_needs(Review& review, const modules::Tree& tree, const modules::Module& module) {
  const auto& package = *module.package;
  for (const auto& word : package.needs) {
    if (tree.find(word, module.under) != nullptr) continue;
    const auto chain = module.under.names();
    review.report(
        {software_codes, "unloadable-module"}, at(package) / "needs" / word,
        fmt::format("in the tree {}, {} cannot be loaded {}", tree.name, text::quote(word),
                    chain.empty() ? "without a toolchain" : "under " + text::series(chain)),
        "give both the same 'compilers', 'mpi' and 'nodes'");
    return false;
  }
  if (package.needs.empty() || !needs_itself(tree, module)) return true;
  review.report("circular-reference", at(package) / "needs",
                text::quote(package.name) + " needs itself, through what it needs",
                "remove one of the needs");
  return false;
}

void check_hierarchy(Review& review, const Software& software, const Stack& stack) {
  std::set<const Package*> planted;
  std::set<const Package*> faulty;
  for (const auto& tree : stack.trees()) {
    for (const auto& module : tree.modules) {
      planted.insert(module.package);
      if (!faulty.contains(module.package) && !check_needs(review, tree, module))
        faulty.insert(module.package);
    }
  }
  for (const auto* package : software.packages()) {
    if (planted.contains(package)) continue;
    review.report({software_codes, "unloadable-module"}, at(*package) / key_itself,
                  fmt::format("no node has a toolchain for {}", text::quote(package->name)),
                  software.compilers.empty()
                      ? "add a compiler, such as 'gcc/12.2.0: /usr'"
                      : "make its 'compilers', 'mpi' and 'nodes' agree with theirs");
  }
}

void check_first_modules(Review& review, const Software& software, const Stack& stack) {
  for (const auto& tree : stack.trees()) {
    modules::Session session(tree);
    for (const auto& word : software.load) {
      const auto* module = session.load(word);
      if (module != nullptr && module->package->group.empty()) continue;
      return review.report(
          {software_codes, "unloadable-module"}, {"software", "load", word},
          fmt::format("not every new shell can load {} in the tree {}", text::quote(word),
                      tree.name),
          "list its compiler and MPI library before it, and only what all users and nodes have");
    }
  }
}

/// A file that describes no file system leaves the sharing to the site.
void check_shared(Review& review, const KeyPath& where, const std::string& path) {
  const auto& cluster = review.cluster;
  if (file_systems_of(cluster).empty()) return;
  const auto warn = [&](const std::string& why) {
    review.report({software_codes, "software-not-shared"}, where,
                  fmt::format("{} {}", text::quote(path), why),
                  "keep it on a file system that all nodes mount and nothing purges");
  };
  const auto* system = file_system_at(cluster, path);
  if (system == nullptr) return warn("is on none of the shared file systems");
  if (system->purge) return warn("is purged, with the rest of " + text::quote(system->name));
  for (const auto& nodes : cluster.nodes) {
    if (std::ranges::count(mounts_of(cluster, nodes), system, &Mount::system) == 0 &&
        !contains(nodes.hosts, exporter_of(cluster, *system)))
      return warn("is not mounted by " + text::quote(nodes.name));
  }
}

void check_root(Review& review, const std::string& root) {
  const auto* system = file_system_at(review.cluster, root);
  if (system == nullptr || !system->read_only || !system->writable_from.empty() ||
      !system->managed_from.empty())
    return check_shared(review, {"software", "root"}, root);
  review.report(
      {software_codes, "software-not-shared"}, {"software", "root"},
      fmt::format("no client can write to {}, so Spack cannot install there", text::quote(root)),
      "name the hosts that build in that file system's 'writable_from'");
}

}  // namespace

void check_software(Review& review) {
  if (!review.cluster.software) return;
  const auto& software = *review.cluster.software;
  const auto packages = software.packages();
  const auto transports = transports_of_all(review.inventory);
  bool sound = check_words(review, {"software", "load"}, software.load, packages, "module");
  check_titles(review, software);
  for (const auto* package : packages) {
    sound &= check_names(review, software, *package);
    check_keys(review, software, *package, transports);
    check_licence(review, *package);
  }
  if (software.modules && std::ranges::any_of(packages, &Package::is_built))
    check_root(review, software.root);
  if (software.containers && !software.containers->images.empty())
    check_shared(review, {"software", "containers", "images"}, software.containers->images);
  if (!sound || !modules::has_modules(review.cluster)) return;
  const Stack stack(review.cluster);
  check_hierarchy(review, software, stack);
  check_first_modules(review, software, stack);
}

}  // namespace cw::check
