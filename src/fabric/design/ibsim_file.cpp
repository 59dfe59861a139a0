#include "fabric/design/ibsim_file.h"

#include <algorithm>
#include <unordered_map>

#include <fmt/core.h>

#include "text/text.h"

namespace cw::fabric {
namespace {

constexpr std::size_t longest_name = 63;

/// ibsim has no escapes.
std::string description(const Node& node) {
  auto name = node.name.substr(0, longest_name);
  std::ranges::replace_if(name, [](char c) { return c == '"' || text::is_control(c); }, '_');
  return name;
}

std::vector<std::string> identifiers(const Fabric& fabric) {
  std::unordered_map<std::string_view, int> uses;
  for (const auto& node : fabric.nodes) ++uses[node.name];
  std::vector<std::string> ids;
  ids.reserve(fabric.nodes.size());
  for (const auto& node : fabric.nodes) {
    const bool fit = !node.name.empty() && node.name.size() <= longest_name &&
                     text::made_of(node.name, " -_.") && uses[node.name] == 1;
    ids.push_back(fit ? node.name
                      : fmt::format("{}-{:016x}", node.is_switch() ? 'S' : 'H', node.guid));
  }
  return ids;
}

/// ibsim takes a link's rate from the comment that ibnetdiscover would write.
std::string rate_comment(const Node& node, const Port& port, const std::string& peer) {
  if (port.width == 0 || port.speed == Speed::unknown) return {};
  return fmt::format("\t# {}\"{}\" lid 0 {}x{}", node.is_switch() ? "" : "lid 0 lmc 0 ", peer,
                     port.width, to_string(port.speed));
}

std::string record(const Fabric& fabric, int index, const std::vector<std::string>& ids) {
  const auto& node = fabric.nodes[index];
  std::string out;
  if (node.guid != 0)
    out += fmt::format("{}guid=0x{:x}\n", node.is_switch() ? "switch" : "ca", node.guid);
  out += fmt::format("{}\t{} \"{}\"", node.is_switch() ? "Switch" : "Hca", node.ports.size() - 1,
                     ids[index]);
  out += ids[index] == node.name ? "\n" : fmt::format("\t# \"{}\"\n", description(node));
  for (std::size_t number = 1; number < node.ports.size(); ++number) {
    const auto& port = node.ports[number];
    if (!port.cabled()) continue;
    const auto& peer = ids[port.peer.node];
    out += fmt::format("[{}]\t\"{}\"[{}]{}\n", number, peer, port.peer.port,
                       rate_comment(node, port, peer));
  }
  return out + "\n";
}

}  // namespace

std::string ibsim_file(const Fabric& fabric) {
  const auto ids = identifiers(fabric);
  std::string out;
  for (const auto kind : {NodeKind::adapter, NodeKind::aggregation, NodeKind::switch_chip}) {
    for (int index = 0; index < std::ssize(fabric.nodes); ++index) {
      const auto& node = fabric.nodes[index];
      if (node.kind == kind && std::ranges::any_of(node.ports, &Port::cabled))
        out += record(fabric, index, ids);
    }
  }
  return out;
}

std::vector<std::string> ibsim_options(const Fabric& fabric) {
  constexpr std::size_t usual_lids = 30'720;
  std::size_t ports = 0;
  for (const auto& node : fabric.nodes) ports += node.ports.size();
  std::vector<std::string> options{
      "-S", std::to_string(std::ranges::count_if(fabric.nodes, &Node::is_switch)),
      "-N", std::to_string(fabric.nodes.size()),
      "-P", std::to_string(ports)};
  if (fabric.nodes.size() >= usual_lids)
    options.insert(options.end(), {"-L", std::to_string(most_lids + 1)});
  return options;
}

}  // namespace cw::fabric
