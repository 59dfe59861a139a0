#include <fmt/core.h>

#include "spec/fields.h"
#include "spec/values.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::spec {
namespace {

constexpr int most_ports = 254;

Parsed<double> parse_ratio(std::string_view text) {
  const auto sides = text::split(text, ':');
  auto down = parse_number(text::trim(sides.front()));
  if (sides.size() == 1) return down;
  const auto up = parse_number(text::trim(sides.back())).value_or(0);
  if (down && up > 0 && sides.size() == 2) return *down / up;
  return mistake("bad-value", text::quote(text) + " is not a ratio",
                 "write one such as 3:2, or 1.5");
}

void finish_fabric(const yaml::Node& node, FabricSetup& fabric, Reader& reader) {
  if (reader.has_faults_here()) return;
  const bool is_kns = fabric.topology == FabricTopology::kns;
  const std::vector<std::string> kns_keys{"k", "n", "s", "hosts_per_router"};
  const std::vector<std::string> tree_keys{"levels", "oversubscription", "parallel"};
  for (const auto& entry : node.entries) {
    const auto key = canonical_key(entry.key->text);
    if (!contains(is_kns ? tree_keys : kns_keys, key)) continue;
    reader.report_key(
        *entry.key, key,
        {"bad-fabric", fmt::format("a {} has no '{}'", is_kns ? "KNS" : "fat-tree", key),
         "remove it, or change 'topology'"});
  }
  if (is_kns && fabric.k == 0) {
    reader.report_key(node, "k",
                      {"missing-key", "the KNS has no size", "add 'k', the routers in each line"});
  } else if (!is_kns && fabric.radix == 0) {
    reader.report_key(node, "radix",
                      {"missing-key", "the fat-tree's shape depends on the size of its switches",
                       "add 'radix', the ports of one switch"});
  }
}

}  // namespace

Codec<FabricSetup> fabric_fields() {
  using F = FabricSetup;
  return Record<F>("fabric")
      .field("topology", &F::topology,
             choice<FabricTopology>(
                 {{"kns", FabricTopology::kns}, {"fat-tree", FabricTopology::fat_tree}}),
             "How the switches are joined.")
      .required()
      .field("radix", &F::radix, integer(2, most_ports),
             "The ports of each switch. A fat-tree needs it; without it, those of a KNS have as "
             "many as they use.")
      .field("k", &F::k, integer(2, 16'384), "KNS: the routers in each line. Required.")
      .field("n", &F::n, integer(1, 15), "KNS: the dimensions.")
      .by_default("2")
      .field("s", &F::s, integer(1, 15),
             "KNS: the stages of switches that join a line. With `1`, a crossbar does.")
      .by_default("1")
      .field("hosts_per_router", &F::hosts_per_router, integer(1, most_ports),
             "KNS: the adapters cabled to each router.")
      .by_default("1")
      .field("levels", &F::levels, integer(1, 3),
             "Fat-tree: its levels. The fewest that hold the hosts, unless stated.")
      .field("oversubscription", &F::oversubscription,
             scalar<double>({.title = "number or ratio"}, parse_ratio),
             "Fat-tree: the most adapters on a leaf for each of its cables up: `1.5` or `3:2`.")
      .by_default("1")
      .field("parallel", &F::parallel, integer(1, most_ports),
             "Fat-tree: the cables from a switch to each top switch above it. Unless stated, as "
             "many as leave the fewest top switches, but no fewer than two of those.")
      .field("lanes", &F::lanes, integer(1, 8), "The most virtual lanes that routing may use.")
      .by_default("1")
      .field("subnet_managers", &F::subnet_managers, hosts(),
             "The hosts that run OpenSM: the master, then its standbys. The controllers, unless "
             "stated.")
      .field("settings", &F::settings, settings("OpenSM", "sweep_interval: 5"),
             "Passed through to opensm.conf, over what is derived.")
      .finally(finish_fabric)
      .codec();
}

}  // namespace cw::spec
