// Matching nodes by what they say of themselves.
#include <algorithm>
#include <array>
#include <map>

#include "fabric/diff/match.h"
#include "text/text.h"

namespace cw::fabric {
namespace {

bool is_makers_name(std::string_view name) {
  const auto lower = text::lower(name);
  return lower.starts_with("localhost") ||
         std::ranges::any_of(std::array{"mellanox", "connectx", "nvidia "}, [&](const char* word) {
           return lower.find(word) != std::string::npos;
         });
}

/// Only a GUID with a maker's prefix. ibsim's merely count the nodes of a file.
std::string guid_key(const Node& node) {
  constexpr int serial_bits = 40;
  return node.guid >> serial_bits == 0 ? "" : std::to_string(node.guid);
}

/// A managed switch describes itself as "MF0;leaf01:MQM8700/U1".
std::string name_key(const Node& node) {
  auto name = text::trim(node.name);
  if (name.starts_with("MF0;")) name = name.substr(4, name.find(':') - 4);
  return is_makers_name(name) ? "" : text::lower(name);
}

std::string machine_key(const Node& node) { return node.is_switch() ? "" : machine_of(node); }

/// Nodes with one key, on each side.
struct Namesakes {
  std::vector<int> designed;
  std::vector<int> found;
};

class Identifier {
 public:
  Identifier(const Fabric& design, const Fabric& discovered)
      : design_(&design), discovered_(&discovered), matching_(design, discovered) {}

  Matching match() && {
    pair_namesakes(guid_key, Evidence::guid, 1);
    pair_namesakes(name_key, Evidence::name, 1);
    // The adapters of one machine are in the same order whether they are HCA-1 or mlx5_0.
    pair_namesakes(machine_key, Evidence::name, most_lids);
    return std::move(matching_);
  }

 private:
  using Key = std::string (*)(const Node&);

  /// Pairs the free nodes that share a key, if each side has as many and no more than `most`.
  void pair_namesakes(Key key, Evidence evidence, int most) {
    std::map<std::pair<NodeKind, std::string>, Namesakes> groups;
    const auto gather = [&](const Fabric& fabric, const std::vector<int>& mates, auto side) {
      for (int index = 0; index < std::ssize(mates); ++index) {
        const auto& node = fabric.nodes[index];
        if (mates[index] == Matching::none) (groups[{node.kind, key(node)}].*side).push_back(index);
      }
    };
    gather(*design_, matching_.found, &Namesakes::designed);
    gather(*discovered_, matching_.designed, &Namesakes::found);
    for (auto& [shared, group] : groups) {
      auto& [designed, found] = group;
      if (shared.second.empty() || designed.size() != found.size() || std::ssize(found) > most)
        continue;
      sort_by_name(*design_, designed);
      sort_by_name(*discovered_, found);
      for (std::size_t i = 0; i < found.size(); ++i) {
        matching_.pair(designed[i], found[i]);
        matching_.evidence[designed[i]] = evidence;
      }
    }
  }

  static void sort_by_name(const Fabric& fabric, std::vector<int>& nodes) {
    std::ranges::sort(nodes, [&](int a, int b) {
      const auto order = compare_names(fabric.nodes[a].name, fabric.nodes[b].name);
      return order == std::weak_ordering::equivalent ? fabric.nodes[a].guid < fabric.nodes[b].guid
                                                     : std::is_lt(order);
    });
  }

  const Fabric* design_;
  const Fabric* discovered_;
  Matching matching_;
};

}  // namespace

std::string machine_of(const Node& adapter) {
  if (is_makers_name(adapter.name)) return {};
  const auto name = text::trim(adapter.name);
  return text::lower(name.substr(0, name.find_first_of(" .")));
}

Matching match_by_identity(const Fabric& design, const Fabric& discovered) {
  return Identifier(design, discovered).match();
}

}  // namespace cw::fabric
