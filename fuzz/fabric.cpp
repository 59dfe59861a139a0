// Captures, which are routed if they are small; the tables and path SLs of one fabric; and designs.
// Seeds: fuzz/seeds/fabric tests/fabrics/small*
#include <cassert>
#include <cstdint>

#include "fabric/design/ibsim_file.h"
#include "fabric/design/spelling.h"
#include "fabric/diff/diff.h"
#include "fabric/formats/capture.h"
#include "fabric/formats/path_sl.h"
#include "fabric/formats/table_file.h"
#include "fabric/route.h"
#include "os/file.h"

namespace cw::fabric {
namespace {

/// Larger fabrics take time, and reach no other code.
constexpr int few_nodes = 100;

const Fabric& recorded() {
  static const auto fabric = read_capture(os::read_file("tests/fabrics/small.topo").value()).fabric;
  return fabric;
}

/// So that lines straddle pieces.
Source in_pieces(std::string_view text) {
  return [text]() mutable {
    const auto piece = text.substr(0, 200);
    text.remove_prefix(piece.size());
    return piece;
  };
}

/// The routes must be sound, and come back from their file as they were.
void route_and_reread(const Fabric& fabric, int lanes) {
  const Graph graph(fabric);
  const auto routing = route(fabric, graph, {lanes});
  if (!routing) return;
  assert(routing->verdict.sound());
  std::string file;
  const auto written =
      write_tables(fabric, graph, routing->tables, [&](std::string_view piece) -> Result<> {
        file += piece;
        return {};
      });
  assert(written);
  assert(read_tables(fabric, graph, source_of(file)).tables.value().ports == routing->tables.ports);
}

void as_capture(std::string_view text, int lanes) {
  const auto capture = read_capture(text);
  if (capture.diagnostics.has_errors() || capture.fabric.nodes.size() > few_nodes) return;
  route_and_reread(capture.fabric, lanes);
  for (const auto& each : diff(recorded(), capture.fabric).differences)
    assert(!describe(each).empty() && !remedy(each).empty());
}

void as_tables(std::string_view text) {
  static const Graph graph(recorded());
  auto file = read_tables(recorded(), graph, in_pieces(text));
  const auto sls = read_path_sls(recorded(), graph, file.lids, in_pieces(text));
  assert(file.tables || file.diagnostics.has_errors());
  assert(sls.lanes || sls.diagnostics.has_errors());
  if (!file.tables) return;
  file.tables->lanes = sls.lanes.value_or(Grid{});
  verify(recorded(), graph, *file.tables, {}, Coverage::all_lids);
}

void as_design(std::string_view word, int lanes) {
  const auto design = parse_design(word);
  if (!design) return;
  assert(parse_design(spell(*design)).value() == *design);
  if (const auto obstacle = obstacle_to(*design)) {
    assert(!obstacle->nearest || !obstacle_to(*obstacle->nearest));
  } else if (const auto figures = figures_of(*design);
             figures.hosts + figures.switches() <= few_nodes) {
    const auto built = read_capture(ibsim_file(build(*design).value()));
    assert(!built.diagnostics.has_errors());
    route_and_reread(built.fabric, lanes);
  }
}

}  // namespace
}  // namespace cw::fabric

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text(data, data + size);
  const int lanes = 1 + static_cast<int>(size % 3);
  cw::fabric::as_capture(text, lanes);
  cw::fabric::as_tables(text);
  cw::fabric::as_design(text.substr(0, text.find('\n')), lanes);
  return 0;
}
