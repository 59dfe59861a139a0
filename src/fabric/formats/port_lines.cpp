#include "fabric/formats/port_lines.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "fabric/formats/report.h"
#include "text/prose.h"

namespace cw::fabric {
namespace {

std::optional<int> node_of(const PortLine& line, Survey& survey) {
  const auto& end = line.near;
  const int ports = std::max(end.port, end.ports);
  if (const auto known = survey.find(end.node); known && ports <= most_ports) {
    auto& listed = survey.fabric().nodes[*known].ports;
    listed.resize(std::max<std::size_t>(listed.size(), ports + 1));
    return known;
  }
  const auto kind = end.is_switch ? NodeKind::switch_chip : NodeKind::adapter;
  return survey.add(end.node, {kind, end.node, std::string(end.name), {}, line.line}, ports);
}

}  // namespace

std::span<PortLine> last_capture(std::vector<PortLine>& lines, Survey& survey) {
  std::map<std::pair<Guid, int>, std::size_t> seen;
  std::size_t start = 0;
  std::size_t last_new = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const auto& [near, far, width, speed, line] = lines[i];
    const auto [earlier, is_new] = seen.try_emplace({near.guid, near.port}, i);
    if (is_new) last_new = i;
    if (is_new || !far || lines[earlier->second].near != near || lines[earlier->second].far != far)
      continue;
    // The lines just before may be of ports that changed between the captures.
    start = last_new + 1;
    last_new = i;
    seen = {{{near.guid, near.port}, i}};
  }
  if (start > 0) survey.start_again(lines[start].line);
  return std::span(lines).subspan(start);
}

void add_ports(std::span<const PortLine> lines, Survey& survey) {
  std::optional<int> last_twin;
  for (const auto& line : lines) {
    const auto index = node_of(line, survey);
    if (!index) return;
    survey.accept(line.line);
    auto& node = survey.fabric().nodes[*index];
    auto& port = node.ports[line.near.port];
    if (port.line > 0 || node.is_switch() != line.near.is_switch) {
      if (std::exchange(last_twin, index) == index) continue;
      report(survey.diagnostics(), line.line, "duplicate-guid",
             fmt::format("{} has the GUID 0x{:016x}, as has {} on line {}",
                         text::quote(line.near.name), node.guid, text::quote(node.name), node.line),
             "give one of them another GUID; or, if the file holds two captures, keep one");
      continue;
    }
    auto& addressed = node.is_switch() ? node.ports[0] : port;
    addressed.guid = line.near.guid;
    addressed.lid = line.near.lid;
    port.line = line.line;
    if (!line.far) continue;
    port.width = line.width;
    port.speed = line.speed;
    survey.claim({*index, line.near.port}, {line.far->node, line.far->port, line.far->name});
  }
}

}  // namespace cw::fabric
