#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "fabric/formats/survey.h"

/// What the formats that give a line to each port have in common.
namespace cw::fabric {

struct End {
  Guid node = 0;  ///< The port's GUID, in a format without those of nodes.
  Guid guid = 0;
  Lid lid = 0;
  std::uint8_t port = 0;
  std::uint8_t ports = 0;  ///< How many the node has, if the line says.
  bool is_switch = false;
  std::string_view name;

  auto operator<=>(const End&) const = default;
};

struct PortLine {
  End near;
  std::optional<End> far;
  int width = 0;
  Speed speed = Speed::unknown;
  int line = 0;
};

/// These formats have no heading, so another capture starts where a line comes again.
std::span<PortLine> last_capture(std::vector<PortLine>& lines, Survey& survey);

void add_ports(std::span<const PortLine> lines, Survey& survey);

}  // namespace cw::fabric
