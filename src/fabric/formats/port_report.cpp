// `ibnetdiscover -p`:
//
//   SW  3  1 0x0002c90300a1 4x HDR - CA  7  2 0x0002c90300b2 ( 'leaf2' - 'node3 HCA-1' )
//   SW  3  2 0x0002c90300a1 4x SDR                           'leaf2'
#include "fabric/formats/port_lines.h"
#include "fabric/formats/rate.h"
#include "fabric/formats/readers.h"
#include "fabric/formats/scanner.h"
#include "fabric/formats/stream.h"

namespace cw::fabric {
namespace {

bool take_end(Scanner& line, End& end) {
  end.is_switch = line.take("SW");
  const bool whole = (end.is_switch || line.take("CA") || line.take("RT")) &&
                     line.decimal(end.lid) && line.decimal(end.port) && end.port > 0 &&
                     line.take("0x") && line.hex(end.guid);
  end.node = end.guid;
  return whole;
}

bool take_rest(Scanner& line, PortLine& port) {
  // A port that is down may have any rate, or "??".
  Scanner(line.word()).decimal(port.width);
  port.speed = speed_from(line.word());
  if (!line.take("-")) return line.past("'") && line.until_last("'", port.near.name);
  auto& far = port.far.emplace();
  return take_end(line, far) && line.take("(") && line.take("'") &&
         line.until("' - '", port.near.name) && line.until_last("' )", far.name);
}

}  // namespace

CaptureFormat port_report_format(std::string_view line) {
  Scanner scanner(line);
  End end;
  return take_end(scanner, end) ? CaptureFormat::ibnetdiscover_ports : CaptureFormat::unknown;
}

void read_port_report(std::string_view text, Survey& survey) {
  std::vector<PortLine> ports;
  for (Lines lines(text); lines.next();) {
    Scanner line(lines.text());
    PortLine port{.line = lines.number()};
    if (!take_end(line, port.near)) continue;
    if (take_rest(line, port)) {
      ports.push_back(port);
    } else {
      survey.reject(port.line);
    }
  }
  add_ports(last_capture(ports, survey), survey);
}

}  // namespace cw::fabric
