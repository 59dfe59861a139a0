#include "generate/fabric/drawing.h"

#include <numeric>

#include "generate/fabric/files.h"
#include "text/prose.h"

namespace cw::generate {

std::vector<int> some_of(int items, int room) {
  std::vector<int> shown(std::min(items, room));
  std::iota(shown.begin(), shown.end(), 0);
  if (items > room) {
    shown[room - 2] = left_out;
    shown[room - 1] = items - 1;
  }
  return shown;
}

std::string host_name(const fabric::Fabric& fabric, int host) {
  constexpr std::size_t longest = 16;
  const auto& described = fabric.nodes[host].name;
  const auto name = described.substr(0, described.find(' '));
  return name.size() <= longest ? name : "…" + name.substr(name.size() + 1 - longest);
}

report::Sketch blank_sketch(const fabric::Figures& figures, std::vector<std::string> notes) {
  notes.insert(notes.begin(),
               fmt::format("It has {}, and {} between switches.", fabric::describe(figures.tiers),
                           text::count(figures.cables, "cable")));
  return {fmt::format("{}, {}", figures.shape, text::count(figures.hosts, "host")),
          std::move(notes)};
}

std::string drawing(const fabric::Design& design, const fabric::Fabric& fabric) {
  return std::visit([&](const auto& shape) { return draw(plan(shape).value(), fabric).svg(); },
                    design);
}

}  // namespace cw::generate
