#include <unordered_map>
#include <unordered_set>

#include "import/lift.h"
#include "spec/values.h"
#include "text/text.h"

namespace cw::import {
namespace {

/// What the class's host names start with, less their numbers: "gpu" for gpu[01-16].
std::string stem_of(const NodeClass& nodes) {
  auto stem = nodes.hosts.front();
  for (const auto& host : nodes.hosts)
    stem.erase(std::ranges::mismatch(stem, host).in1, stem.end());
  stem.erase(stem.find_last_not_of("0123456789-_.") + 1);
  if (stem.size() > 1 && stem.size() <= 32 && spec::is_name(stem)) return stem;
  return nodes.gpus.count > 0 ? "gpu" : "cpu";
}

/// Ways to tell classes apart, the most telling first. Empty where a class has no such trait.
constexpr auto traits = std::to_array<std::string (*)(const NodeClass&)>({
    [](const NodeClass& nodes) { return nodes.gpus.type; },
    [](const NodeClass& nodes) { return nodes.features.empty() ? "" : nodes.features.front(); },
    [](const NodeClass& nodes) { return nodes.features.empty() ? "" : nodes.features.back(); },
    [](const NodeClass& nodes) {
      return nodes.gpus.count > 0 ? fmt::format("{}gpu", nodes.gpu_devices()) : "";
    },
    [](const NodeClass& nodes) { return fmt::format("{}c", nodes.cores()); },
    [](const NodeClass& nodes) { return fmt::format("{}g", nodes.memory.mib() / 1024); },
});

class Namer {
 public:
  explicit Namer(Cluster& cluster) : taken_{"all"} {
    for (const auto& set : cluster.node_sets) taken_.insert(text::lower(set.name));
    for (auto& nodes : cluster.nodes) {
      if (nodes.hosts.size() > 1 || !spec::is_name(nodes.hosts.front()) ||
          !claim(nodes, nodes.hosts.front()))
        unnamed_.push_back(&nodes);
    }
    // A partition lists classes and hosts together, so they cannot share a name.
    for (const auto& nodes : cluster.nodes) {
      for (const auto& host : nodes.hosts) taken_.insert(text::lower(host));
    }
    for (auto* nodes : unnamed_) stems_[nodes] = stem_of(*nodes);
  }

  /// Gives each class the name that `suffix_of` makes for it, if it makes that for no other.
  template <class Suffix>
  void name_where_unique(Suffix suffix_of) {
    std::unordered_map<std::string, int> uses;
    const auto name_of = [&](const NodeClass* nodes) { return stems_[nodes] + suffix_of(*nodes); };
    for (const auto* nodes : unnamed_) ++uses[name_of(nodes)];
    std::erase_if(unnamed_, [&](NodeClass* nodes) {
      const auto name = name_of(nodes);
      return uses[name] == 1 && spec::is_name(name) && !name.ends_with('-') && claim(*nodes, name);
    });
  }

  void number_the_rest() {
    std::unordered_map<std::string, int> last;
    for (auto* nodes : unnamed_) {
      const auto& stem = stems_[nodes];
      while (!claim(*nodes, fmt::format("{}-{}", stem, ++last[stem]))) {
      }
    }
  }

 private:
  bool claim(NodeClass& nodes, const std::string& name) {
    const bool is_free = taken_.insert(text::lower(name)).second;
    if (is_free) nodes.name = name;
    return is_free;
  }

  std::unordered_set<std::string> taken_;
  std::vector<NodeClass*> unnamed_;
  std::unordered_map<const NodeClass*, std::string> stems_;
};

}  // namespace

void name_classes(Cluster& cluster) {
  Namer namer(cluster);
  namer.name_where_unique([](const NodeClass& /*nodes*/) { return ""; });
  for (const auto trait : traits)
    namer.name_where_unique(
        [&](const NodeClass& nodes) { return "-" + text::lower(trait(nodes)); });
  namer.number_the_rest();
}

}  // namespace cw::import
