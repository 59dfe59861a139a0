#include "deploy/drains.h"

#include "hostlist/hostlist.h"

namespace cw::deploy {
namespace {

using os::operator+;

Result<std::string> scontrol(const Workplace& at, const os::Words& arguments) {
  const auto line = shell_line(os::Words{"scontrol"} + arguments);
  auto output = at.reach.run(controller_host(at.blueprint.cluster), line);
  if (!output) return failure("{}: {}", line, output.error().message);
  return output;
}

Result<> update(const Workplace& at, const Names& nodes, const os::Words& settings) {
  if (nodes.empty()) return {};
  CW_TRY(scontrol(at, os::Words{"update", "NodeName=" + hostlist::fold(nodes)} + settings));
  return {};
}

}  // namespace

bool is_drained_for(const node::Standing& node, std::string_view reason) {
  return node.is("DRAIN") && node.reason.starts_with(reason);
}

Result<std::vector<node::Standing>> standings_of(const Workplace& at, const Names& hosts) {
  if (hosts.empty()) return std::vector<node::Standing>{};
  const auto shown = scontrol(at, {"--all", "show", "node"});
  CW_TRY(shown);
  const std::set<std::string_view> wanted(hosts.begin(), hosts.end());
  auto nodes = node::read_standings(*shown);
  std::erase_if(nodes, [&](const node::Standing& node) { return !wanted.contains(node.name); });
  return nodes;
}

Result<Names> drain_nodes(const Workplace& at, const Names& hosts, std::string_view reason) {
  const auto nodes = standings_of(at, hosts);
  CW_TRY(nodes);
  Names ours;
  Names free;
  for (const auto& node : *nodes) {
    if (!node.is_held_by_someone()) free.push_back(node.name);
    if (!node.is_held_by_someone() || is_drained_for(node, reason)) ours.push_back(node.name);
  }
  if (!free.empty()) at.progress("draining " + hostlist::fold(free));
  CW_TRY(update(at, free, {"State=DRAIN", fmt::format("Reason={}", reason)}));
  return ours;
}

Result<> resume_nodes(const Workplace& at, const Names& nodes) {
  return update(at, nodes, {"State=RESUME"});
}

}  // namespace cw::deploy
