// OpenSM's opensm-subnet.lst. A line is two ends and the link:
//
//   { SW Ports:24 SystemGUID:... NodeGUID:... PortGUID:... VenID:... {leaf1} LID:0002 PN:01 }
//   { CA ... } PHY=4x LOG=ACT SPD=25
#include "fabric/formats/port_lines.h"
#include "fabric/formats/rate.h"
#include "fabric/formats/readers.h"
#include "fabric/formats/scanner.h"
#include "fabric/formats/stream.h"

namespace cw::fabric {
namespace {

bool take_opening(Scanner& line, End& end) {
  if (!line.take("{")) return false;
  end.is_switch = line.word().starts_with("SW");
  return line.take("Ports:");
}

bool take_details(Scanner& line, End& end) {
  return line.hex(end.ports) && line.past("NodeGUID:") && line.hex(end.node) &&
         line.take("PortGUID:") && line.hex(end.guid) && line.past("{") &&
         line.until("} LID:", end.name) && line.hex(end.lid) && line.take("PN:") &&
         line.hex(end.port) && end.port > 0 && line.take("}");
}

bool take_rest(Scanner& line, PortLine& port) {
  auto& far = port.far.emplace();
  if (!(take_details(line, port.near) && take_opening(line, far) && take_details(line, far) &&
        line.take("PHY=")))
    return false;
  line.decimal(port.width);
  if (!line.past("SPD=") || line.done()) return false;
  port.speed = speed_from(line.word());
  return true;
}

}  // namespace

CaptureFormat subnet_list_format(std::string_view line) {
  Scanner scanner(line);
  End end;
  return take_opening(scanner, end) ? CaptureFormat::subnet_list : CaptureFormat::unknown;
}

void read_subnet_list(std::string_view text, Survey& survey) {
  std::vector<PortLine> ports;
  for (Lines lines(text); lines.next();) {
    Scanner line(lines.text());
    PortLine port{.line = lines.number()};
    if (!take_opening(line, port.near)) continue;
    if (take_rest(line, port)) {
      // "SPD=5" may be what is left of "SPD=50". The cable's other end knows.
      if (lines.unfinished()) port.speed = Speed::unknown;
      ports.push_back(port);
    } else {
      survey.reject(port.line);
    }
  }
  add_ports(last_capture(ports, survey), survey);
}

}  // namespace cw::fabric
