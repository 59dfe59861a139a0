// Differences, in an installer's words.
#include <algorithm>

#include <fmt/core.h>

#include "fabric/diff/diff.h"
#include "text/prose.h"

namespace cw::fabric {
namespace {

using Kind = Difference::Kind;

/// "leaf1 port 3", or "node01 HCA-1".
std::string place(const Socket& socket) {
  const auto name =
      socket.name.empty() ? fmt::format("0x{:016x}", socket.guid) : text::printable(socket.name);
  const bool needs_port = socket.port > (socket.on_switch ? 0 : 1);
  return needs_port ? fmt::format("{} port {}", name, socket.port) : name;
}

std::string route_of(const Ends& cable) { return place(cable.from) + " to " + place(cable.to); }

bool same_port(const Socket& a, const Socket& b) {
  return a.name == b.name && a.guid == b.guid && a.port == b.port;
}

std::string far_ends(const std::vector<Ends>& cables) {
  std::vector<std::string> ends(cables.size());
  std::ranges::transform(cables, ends.begin(), [](const Ends& cable) { return place(cable.to); });
  return text::series(ends);
}

std::string missing_switch(const Difference& difference) {
  auto hosts = difference.designed;
  std::erase_if(hosts, [](const Ends& cable) { return cable.to.on_switch || cable.to.guid != 0; });
  return fmt::format("{} was not found{}", place(difference.node),
                     hosts.empty() ? "" : ", nor behind it " + far_ends(hosts));
}

}  // namespace

std::string_view name_of(Kind kind) {
  constexpr std::array names{"missing-switch", "extra-switch", "missing-host",  "extra-host",
                             "swapped",        "misplaced",    "missing-cable", "extra-cable",
                             "narrow",         "slow"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string to_string(LinkRate rate) {
  return rate.width == 0 ? "" : fmt::format("{}x{}", rate.width, to_string(rate.speed));
}

std::string describe(const Difference& difference) {
  const auto& [kind, node, designed, found, rate, expected] = difference;
  switch (kind) {
    case Kind::missing_switch:
      return missing_switch(difference);
    case Kind::missing_host:
      return fmt::format("{} was not found; it belongs on {}", place(node), far_ends(designed));
    case Kind::extra_switch:
    case Kind::extra_host:
      return fmt::format("{} is not in the design; it is cabled to {}", place(node),
                         far_ends(found));
    case Kind::swapped:
      return fmt::format("{} has the cable from {}, and {} that from {}", place(found[0].to),
                         place(found[0].from), place(found[1].to), place(found[1].from));
    case Kind::misplaced:
      if (!same_port(designed[0].from, found[0].from))
        return fmt::format("{} should be {}", route_of(found[0]), route_of(designed[0]));
      return fmt::format("the cable from {} is in {}", place(found[0].from), place(found[0].to));
    case Kind::missing_cable:
      return route_of(designed[0]) + " has no link";
    case Kind::extra_cable:
      return route_of(found[0]) + " is not in the design";
    case Kind::narrow:
    case Kind::slow:
      break;
  }
  return fmt::format("{} runs at {}, not {}", route_of(found[0]), to_string(rate),
                     to_string(expected));
}

std::string remedy(const Difference& difference) {
  const auto& [kind, node, designed, found, rate, expected] = difference;
  switch (kind) {
    case Kind::missing_switch:
      return fmt::format("check its power, and its {}", text::count(std::ssize(designed), "cable"));
    case Kind::missing_host:
      return "check that it is up, with its driver loaded, and then its cable";
    case Kind::extra_switch:
    case Kind::extra_host:
    case Kind::extra_cable:
      return "unplug it, or add it to the design";
    case Kind::swapped:
      return "exchange the plugs in those two ports";
    case Kind::misplaced:
      if (!same_port(designed[0].from, found[0].from)) return "move both plugs";
      return "move that plug to " + place(designed[0].to);
    case Kind::missing_cable:
      return "fit the cable, or reseat both ends";
    case Kind::narrow:
      return "reseat both ends, and replace the cable if lanes stay down";
    case Kind::slow:
      break;
  }
  return "check the cable's rating, and the speeds enabled on both ports";
}

}  // namespace cw::fabric
