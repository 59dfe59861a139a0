#include <algorithm>

#include "fabric/design/faults.h"
#include "fabric/design/parts.h"
#include "fabric/diff/diff.h"
#include "generate/fabric/files.h"
#include "report/csv.h"

namespace cw::generate {

std::string cable_list(const fabric::Fabric& fabric) {
  auto cables = cables_of(fabric);
  for (auto& [a, b] : cables) {
    if (!fabric.nodes[a.node].is_switch()) std::swap(a, b);
  }
  std::ranges::sort(cables);

  auto out = report::csv_row({"cable", "switch", "port", "peer", "peer_port", "peer_kind", "rate",
                              "label_at_switch", "label_at_peer"});
  const int count = static_cast<int>(cables.size());
  for (int i = 0; i < count; ++i) {
    const auto& [a, b] = cables[i];
    const auto& near = fabric.nodes[a.node];
    const auto& far = fabric.nodes[b.node];
    const auto id = fabric::numbered("C", i, count);
    const auto here = fmt::format("{} p{}", near.name, a.port);
    const auto there = fmt::format("{} p{}", far.name, b.port);
    out += report::csv_row({id, near.name, std::to_string(a.port), far.name, std::to_string(b.port),
                            far.is_switch() ? "switch" : "host",
                            to_string(fabric::LinkRate{fabric.at(a).width, fabric.at(a).speed}),
                            fmt::format("{} {} to {}", id, here, there),
                            fmt::format("{} {} to {}", id, there, here)});
  }
  return out;
}

}  // namespace cw::generate
