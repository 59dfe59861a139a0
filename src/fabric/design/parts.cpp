#include "fabric/design/parts.h"

#include <fmt/core.h>

#include "text/prose.h"

namespace cw::fabric {

std::string numbered(std::string_view stem, int index, int of) {
  return fmt::format("{}{:0{}}", stem, index + 1, std::to_string(of).size());
}

void add_hosts(Fabric& fabric, int hosts) {
  for (int host = 0; host < hosts; ++host)
    fabric.add(NodeKind::adapter, numbered("host", host, hosts), 1);
}

void assign_guids(Fabric& fabric) {
  Guid next_adapter = 0x100000;
  Guid next_switch = 0x200000;
  for (auto& node : fabric.nodes) {
    if (node.is_switch()) {
      node.guid = node.ports[0].guid = next_switch++;
    } else {
      node.guid = next_adapter++;
      for (std::size_t port = 1; port < node.ports.size(); ++port)
        node.ports[port].guid = next_adapter++;
    }
  }
}

std::string lack_of_lids(std::int64_t hosts, std::int64_t switches) {
  if (hosts + switches <= most_lids) return {};
  return fmt::format("its hosts and switches need {} LIDs, and a subnet has {}",
                     text::grouped(hosts + switches), text::grouped(most_lids));
}

}  // namespace cw::fabric
