#include "cli/fabric_verdict.h"

#include <algorithm>
#include <numeric>

#include <nlohmann/json.hpp>

#include "report/table.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::cli {
namespace {

using fabric::Channel;
using fabric::Coverage;
using fabric::LostRoute;
using fabric::PortId;
using text::Colour;

PortId tail_of(const VerdictView& view, Channel channel) {
  return {view.graph.node_of(view.graph.tail(channel)), view.graph.port(channel)};
}

std::vector<Channel> busiest_links(const VerdictView& view) {
  const auto& loads = view.verdict.loads;
  std::vector<Channel> links(view.graph.links().begin(), view.graph.links().end());
  std::erase_if(links, [&](Channel link) { return loads[link] == 0; });
  const auto shown = std::min<std::ptrdiff_t>(std::ssize(links), 5);
  std::ranges::partial_sort(links, links.begin() + shown, {},
                            [&](Channel link) { return std::pair(-loads[link], link); });
  links.resize(shown);
  return links;
}

double mean_load(const VerdictView& view) {
  const auto& loads = view.verdict.loads;
  const auto total = std::accumulate(loads.begin(), loads.end(), std::int64_t{0});
  return total == 0 ? 0
                    : static_cast<double>(total) / static_cast<double>(view.graph.links().size());
}

std::string fault_of(const VerdictView& view, const LostRoute& route) {
  const int port = view.tables.ports[route.endpoint][route.at];
  switch (route.fate) {
    case LostRoute::Fate::no_entry:
      return "has no entry for it";
    case LostRoute::Fate::dead_port:
      return fmt::format("sends it to port {}, which leads nowhere", port);
    case LostRoute::Fate::wrong_endpoint:
      return port == 0 ? "keeps it" : fmt::format("hands it to another host, on port {}", port);
    case LostRoute::Fate::circles:
      return fmt::format("sends it round in a circle, through port {}", port);
  }
  return {};
}

std::string lost_routes(const VerdictView& view) {
  const auto name = [&](int sw) { return view.fabric.describe(view.graph.node_of(sw)); };
  std::string text = "\nThe first lost routes:\n";
  for (const auto& route : view.verdict.lost) {
    const auto to = view.graph.endpoints()[route.endpoint].id;
    text += fmt::format("  from {} to {}{}\n    {} {}\n", name(route.from),
                        to.port > 1 ? fmt::format("port {} of ", to.port) : "",
                        view.fabric.describe(to.node), name(route.at), fault_of(view, route));
  }
  return text;
}

std::string link_table(const VerdictView& view, const std::vector<Channel>& links) {
  std::vector<report::Row> rows;
  for (const Channel link : links) {
    const auto from = tail_of(view, link);
    const auto to = view.fabric.at(from).peer;
    rows.push_back({{view.fabric.describe(from.node)},
                    {std::to_string(from.port)},
                    {view.fabric.describe(to.node)},
                    {std::to_string(to.port)},
                    {text::grouped(view.verdict.loads[link])}});
  }
  return report::table({"FROM", "PORT", "TO", "PORT", "ROUTES"}, rows, result_painter());
}

std::string hop_counts(const fabric::Verdict& verdict) {
  std::vector<std::string> parts;
  for (int hops = 0; hops < std::ssize(verdict.pairs_by_hops); ++hops) {
    if (const auto pairs = verdict.pairs_by_hops[hops]; pairs > 0)
      parts.push_back(fmt::format("{} for {}", hops, text::count(pairs, "pair")));
  }
  return parts.empty() ? "none" : text::join(parts, ", ");
}

Json json_of_node(const VerdictView& view, int node) {
  const auto& each = view.fabric.nodes[node];
  return {{"name", each.name}, {"guid", fmt::format("0x{:016x}", each.guid)}};
}

Json json_of_port(const VerdictView& view, PortId id) {
  auto json = json_of_node(view, id.node);
  json["port"] = id.port;
  return json;
}

Json json_of_links(const VerdictView& view, const std::vector<Channel>& links) {
  auto list = Json::array();
  for (const Channel link : links) {
    const auto from = tail_of(view, link);
    list.push_back({{"from", json_of_port(view, from)},
                    {"to", json_of_port(view, view.fabric.at(from).peer)},
                    {"load", view.verdict.loads[link]}});
  }
  return list;
}

Json json_of_lost_routes(const VerdictView& view) {
  constexpr std::array fates{"no-entry", "dead-port", "wrong-endpoint", "circles"};
  auto list = Json::array();
  for (const auto& route : view.verdict.lost) {
    list.push_back({{"from", json_of_node(view, view.graph.node_of(route.from))},
                    {"to", json_of_port(view, view.graph.endpoints()[route.endpoint].id)},
                    {"at", json_of_node(view, view.graph.node_of(route.at))},
                    {"fate", fates.at(static_cast<std::size_t>(route.fate))}});
  }
  return list;
}

}  // namespace

bool VerdictView::passes() const {
  if (coverage == Coverage::all_lids) return verdict.sound();
  return verdict.unreachable_hosts == 0 && verdict.credit_loop.empty();
}

std::string VerdictView::size() const {
  return fmt::format("{} on {} {}", text::count(graph.hosts(), "host"),
                     text::grouped(graph.switches()),
                     graph.switches() == 1 ? "switch" : "switches");
}

std::string VerdictView::summary() const {
  const auto paint = result_painter();
  const auto lost = [&](std::int64_t pairs, std::int64_t among, std::string_view what,
                        Colour colour) {
    return paint(pairs == 0 ? Colour::plain : colour,
                 fmt::format("{} of {} pairs of {}", text::grouped(pairs),
                             text::grouped(among * (among - 1)), what));
  };
  const bool all = coverage == Coverage::all_lids;
  return fmt::format(
      "  covered:      {}\n"
      "  unreachable:  {}, {}\n"
      "  credit loop:  {}\n"
      "  switch hops:  {}\n"
      "  link load:    at most {} between hosts, {:.1f} on average\n",
      all ? "traffic between all LIDs, the switches' too"
          : "traffic between hosts; that of switches is only checked to arrive",
      lost(verdict.unreachable_hosts, graph.hosts(), "hosts", Colour::red),
      lost(verdict.unreachable_lids, std::ssize(graph.endpoints()), "LIDs",
           all ? Colour::red : Colour::yellow),
      verdict.credit_loop.empty()
          ? fmt::format("none, on {}", text::count(verdict.lanes, "lane"))
          : paint(Colour::red, fmt::format("through {} on lane {}",
                                           text::count(std::ssize(verdict.credit_loop), "link"),
                                           verdict.loop_lane)),
      hop_counts(verdict), text::count(verdict.max_load, "route"), mean_load(*this));
}

std::string VerdictView::details() const {
  std::string text;
  if (!verdict.lost.empty()) text += lost_routes(*this);
  if (!verdict.credit_loop.empty()) {
    text += "\nThe credit loop. Each link waits for the next, and the last for the first:\n" +
            link_table(*this, verdict.credit_loop);
  }
  if (verdict.max_load > 0)
    text += "\nThe busiest links:\n" + link_table(*this, busiest_links(*this));
  return text;
}

Json VerdictView::json() const {
  return {{"hosts", graph.hosts()},
          {"switches", graph.switches()},
          {"unreachable", verdict.unreachable_hosts},
          {"credit_loop", !verdict.credit_loop.empty()},
          {"vls", verdict.lanes},
          {"max_load", verdict.max_load},
          {"mean_load", mean_load(*this)},
          {"coverage", coverage == Coverage::hosts ? "hosts" : "all-lids"},
          {"unreachable_lids", verdict.unreachable_lids},
          {"hops", verdict.pairs_by_hops},
          {"lost", json_of_lost_routes(*this)},
          {"cycle", json_of_links(*this, verdict.credit_loop)},
          {"cycle_vl", verdict.credit_loop.empty() ? Json() : Json(verdict.loop_lane)},
          {"busiest", json_of_links(*this, busiest_links(*this))}};
}

}  // namespace cw::cli
