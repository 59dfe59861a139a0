// iblinkinfo, which gives the far end of a cable by its LID and name:
//
//   Switch: 0x0002c90300a1 leaf2:
//         3  1[  ] ==( 4X  53.125 Gbps Active/  LinkUp)==>  7  2[  ] "node3 HCA-1" ( )
//   CA: node3 HCA-1:
//         0x0002c90300b2  7  2[  ] ==( 4X  53.125 Gbps Active/  LinkUp)==>  3  1[  ] "leaf2" ( )
//
// With -l there are no headings. A line starts with a GUID and a name, and has the far GUID too.
#include <map>
#include <tuple>

#include <fmt/core.h>

#include "fabric/formats/port_lines.h"
#include "fabric/formats/rate.h"
#include "fabric/formats/readers.h"
#include "fabric/formats/report.h"
#include "fabric/formats/scanner.h"
#include "fabric/formats/stream.h"
#include "text/prose.h"

namespace cw::fabric {
namespace {

constexpr std::string_view link_opening = "==(";

void take_guid(Scanner& line, End& end) {
  if (line.take("0x") && line.hex(end.guid)) end.node = end.guid;
}

/// Takes "7  2[  ]". The brackets may hold the port's label on a chassis.
bool take_address(Scanner& line, End& end) {
  return line.decimal(end.lid) && line.decimal(end.port) && end.port > 0 && line.take("[") &&
         line.past("]");
}

std::optional<End> heading_in(Scanner line) {
  End node{.is_switch = line.take("Switch")};
  if (node.is_switch) {
    line.take(":");  // Old releases have none.
    take_guid(line, node);
    if (node.guid == 0) return std::nullopt;
  } else if (!line.take("CA:") && !line.take("Router:")) {
    return std::nullopt;
  }
  return line.until_last(":", node.name) && line.done() ? std::optional(node) : std::nullopt;
}

/// Takes a line up to its link. `end` comes with what the heading said.
bool take_near_end(Scanner& line, End& end) {
  take_guid(line, end);
  if (line.take("\"")) {
    std::string_view before_link;
    if (!line.until(link_opening, before_link)) return false;
    Scanner named(before_link);
    return named.until_last("\"", end.name) && take_address(named, end);
  }
  return take_address(line, end) && line.take(link_opening);
}

bool take_rest(Scanner& line, PortLine& port) {
  std::string_view link;
  if (!line.until("==>", link)) return false;
  if (line.take("[")) return line.past("\"\"");
  if (line.take("\"Port not available\"")) return true;

  Scanner rate(link);
  if (rate.decimal(port.width) && rate.take("X")) port.speed = speed_from(rate.word());
  if (rate.past("(FDR10)")) port.speed = Speed::fdr10;
  auto& far = port.far.emplace();
  take_guid(line, far);
  return take_address(line, far) && line.take("\"") && line.until_last("\"", far.name);
}

/// With -l, a switch shows only by having several ports with one address.
void find_switches(std::span<PortLine> ports) {
  for (std::size_t i = 1; i < ports.size(); ++i) {
    auto& a = ports[i - 1].near;
    auto& b = ports[i].near;
    if (a.guid == b.guid && a.lid == b.lid && a.port != b.port) a.is_switch = b.is_switch = true;
  }
}

/// Without -l, finds the GUID at each far end. Before a subnet manager has run, LIDs tell nothing
/// apart, so a cable is looked up whole, as its other end would list it.
void find_far_ends(std::span<PortLine> ports, Survey& survey) {
  using Address = std::pair<Lid, std::string_view>;
  const auto address = [](const End& end) { return Address(end.lid, end.name); };
  const auto cable = [&](const End& from, const End& to) {
    return std::tuple(address(from), from.port, address(to), to.port);
  };
  std::map<Address, Guid> nodes;
  std::map<std::tuple<Address, std::uint8_t, Address, std::uint8_t>, const PortLine*> cables;
  for (const auto& port : ports) {
    nodes.try_emplace(address(port.near), port.near.node);
    if (!port.far) continue;
    const auto [twin, is_new] = cables.try_emplace(cable(port.near, *port.far), &port);
    if (is_new) continue;
    report(survey.diagnostics(), port.line, "ambiguous-link",
           fmt::format("this cable to {} cannot be told from that on line {}: their ends have the "
                       "same LIDs, names and ports",
                       text::quote(port.far->name), twin->second->line),
           "capture with ibnetdiscover or iblinkinfo -l, which give GUIDs");
    return;
  }
  for (auto& port : ports) {
    if (!port.far) continue;
    const auto back = cables.find(cable(*port.far, port.near));
    // A node that the file lacks gets a key that is no GUID, for the survey to miss it.
    port.far->node = back != cables.end()
                         ? back->second->near.node
                         : nodes.try_emplace(address(*port.far), ~nodes.size()).first->second;
  }
}

}  // namespace

CaptureFormat iblinkinfo_format(std::string_view line) {
  Scanner scanner(line);
  End end;
  if (!take_near_end(scanner, end)) return CaptureFormat::unknown;
  Scanner start(line);
  take_guid(start, end);
  return start.take("\"") ? CaptureFormat::iblinkinfo_lines : CaptureFormat::iblinkinfo;
}

void read_iblinkinfo(std::string_view text, Survey& survey) {
  std::vector<PortLine> all;
  End heading;
  for (Lines lines(text); lines.next();) {
    Scanner line(lines.text());
    if (const auto next = heading_in(line)) heading = *next;
    if (iblinkinfo_format(lines.text()) != survey.format()) continue;
    PortLine port{.near = heading, .line = lines.number()};
    if (take_near_end(line, port.near) && take_rest(line, port) && port.near.guid != 0) {
      all.push_back(port);
    } else {
      survey.reject(port.line);
    }
  }
  const auto ports = last_capture(all, survey);
  if (survey.format() == CaptureFormat::iblinkinfo) {
    find_far_ends(ports, survey);
  } else {
    find_switches(ports);
  }
  add_ports(ports, survey);
}

}  // namespace cw::fabric
