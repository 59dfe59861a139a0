#include <algorithm>
#include <array>
#include <cstring>

#include <fmt/core.h>

#include "fabric/formats/table_file.h"
#include "fabric/formats/transpose.h"
#include "text/prose.h"

namespace cw::fabric {
namespace {

bool uses_several_lanes(const Graph& graph, const Tables& tables) {
  for (int host = 0; host < graph.hosts() && !tables.lanes.empty(); ++host) {
    if (std::ranges::any_of(tables.lanes[host], [](auto lanes) { return lanes > 1; })) return true;
  }
  return false;
}

std::string preamble(const Graph& graph, const Tables& tables, std::string_view path_sl_file) {
  std::string text;
  if (uses_several_lanes(graph, tables)) {
    text = fmt::format(
        "{} only with the path SLs{}, which OpenSM cannot load from a file. Without "
        "Clusterwright's "
        "plugin, route with --vls 1.\n",
        lanes_warning, path_sl_file.empty() ? "" : " in " + text::quote(path_sl_file));
  }
  return text +
         "# Forwarding tables by Clusterwright, for: opensm -R file -U FILE\n"
         "# OpenSM finds each LID from the port's GUID. Route again after any change of cabling.\n";
}

/// The lines of a switch's table. They differ between switches only in the ports, which are
/// therefore filled into one text again and again.
///
/// OpenSM takes the LID on a line only as an offset within the LMC range of the port named, unless
/// that port is down: then it overwrites the entry of whoever has the LID. So base LIDs are written
/// as 0, which nobody has, and the offsets come first, where the true entries overwrite them.
class TableText {
 public:
  TableText(const Fabric& fabric, const Graph& graph) {
    const auto& endpoints = graph.endpoints();
    for (const bool base : {false, true}) {
      for (int endpoint = 0; endpoint < std::ssize(endpoints); ++endpoint) {
        const auto& port = fabric.at(endpoints[endpoint].id);
        for (int offset = base ? 0 : 1; offset < (base ? 1 : 1 << port.lmc); ++offset) {
          text_ += fmt::format("0x{:04x} 000 # portguid 0x{:016x}\n", offset, port.guid);
          endpoints_.push_back(endpoint);
        }
      }
    }
  }

  std::string_view of(std::span<const std::uint8_t> ports) {
    char* line = text_.data();
    for (const int endpoint : endpoints_) {
      const auto port = ports[endpoint];
      // Port 255 would make OpenSM drop the whole file, so a missing route becomes a comment.
      line[0] = port == no_port ? '#' : '0';
      std::memcpy(line + port_column, digits[port].data(), digits[port].size());
      line += line_length;
    }
    return text_;
  }

 private:
  static constexpr int port_column = 7;
  static constexpr int line_length = 41;
  static constexpr auto digits = [] {
    std::array<std::array<char, 3>, 256> all{};
    const auto digit = [](int value) { return static_cast<char>('0' + value % 10); };
    for (int port = 0; port < 256; ++port)
      all[port] = {digit(port / 100), digit(port / 10), digit(port)};
    return all;
  }();

  std::string text_;
  std::vector<int> endpoints_;  ///< By line.
};

}  // namespace

Result<> write_tables(const Fabric& fabric, const Graph& graph, const Tables& tables,
                      const Sink& sink, std::string_view path_sl_file) {
  CW_TRY(sink(preamble(graph, tables, path_sl_file)));
  TableText table(fabric, graph);
  const auto by_switch =
      transposed(tables.ports, static_cast<int>(graph.endpoints().size()), graph.switches());
  for (int sw = 0; sw < graph.switches(); ++sw) {
    const auto& node = fabric.nodes[graph.node_of(sw)];
    // quote() also keeps a line within the 1,022 bytes that OpenSM reads at a time.
    CW_TRY(sink(
        fmt::format("# {}\nUnicast lids guid 0x{:016x}\n", text::quote(node.name), node.guid)));
    CW_TRY(sink(table.of(by_switch[sw])));
  }
  return {};
}

}  // namespace cw::fabric
