// The map of the nodes, and each criterion's figures node by node.
#include <algorithm>
#include <unordered_map>

#include "handover/sections.h"
#include "hostlist/hostlist.h"
#include "report/marks.h"
#include "text/prose.h"

namespace cw::handover {
namespace {

using report::Mark;
using report::TileMap;

constexpr std::size_t most_bands = 12;
constexpr std::size_t most_plots = 12;
constexpr std::size_t fewest_dots = 3;

Mark mark_of(Grade grade) {
  return std::array{Mark::sound, Mark::odd, Mark::bad}.at(static_cast<std::size_t>(grade));
}

/// The cluster's nodes in the order of its file, and the worst that is known of each.
class Nodes {
 public:
  explicit Nodes(const Description& cluster) {
    const bool is_banded = cluster.classes.size() <= most_bands;
    for (const auto& each : cluster.classes) {
      if (is_banded || bands_.empty()) bands_.push_back({is_banded ? each.name : "All classes"});
      first_of_[each.name] = count_;
      for (auto& host : expand(each.hosts, hostlist::most_hosts - count_)) {
        places_[host] = {bands_.size() - 1, bands_.back().tiles.size(), count_++};
        bands_.back().tiles.push_back({std::move(host)});
      }
    }
  }

  void worsen(const std::string& host, Mark mark) {
    const auto found = places_.find(host);
    if (found == places_.end()) return;
    auto& tile = bands_[found->second.band].tiles[found->second.index];
    tile.mark = std::max(tile.mark, mark);
  }

  /// From 1, in that class or else in the cluster; 0 if there is no such node.
  [[nodiscard]] double number(const std::string& host, const std::string& node_class) const {
    const auto found = places_.find(host);
    const auto first = first_of_.contains(node_class) ? first_of_.at(node_class) : 0;
    if (found == places_.end() || found->second.number < first) return 0;
    return static_cast<double>(found->second.number - first + 1);
  }

  [[nodiscard]] std::vector<std::string> marked(Mark mark) const {
    std::vector<std::string> names;
    for (const auto& band : bands_) {
      for (const auto& tile : band.tiles) {
        if (tile.mark == mark) names.push_back(tile.name);
      }
    }
    return names;
  }

  [[nodiscard]] const std::vector<TileMap::Band>& bands() const { return bands_; }

  /// Nothing, once a file has asked for more names than any run on the largest cluster holds.
  std::vector<std::string> expand(const std::string& range,
                                  std::size_t most = hostlist::most_hosts) {
    auto hosts =
        hostlist::expand(range, std::min(most, allowance_)).value_or(std::vector<std::string>{});
    allowance_ -= hosts.size();
    return hosts;
  }

 private:
  struct Place {
    std::size_t band, index, number;
  };

  std::vector<TileMap::Band> bands_;
  std::unordered_map<std::string, Place> places_;
  std::unordered_map<std::string, std::size_t> first_of_;
  std::size_t count_ = 0;
  std::size_t allowance_ = 50 * hostlist::most_hosts;
};

/// Marks the nodes too. A bad pair marks only the node that it was traced to.
report::DotPlot plot(const Criterion& criterion, Nodes& nodes) {
  report::DotPlot plot{
      .title = title_of(criterion),
      .y_axis = criterion.unit,
      .legend = {"", "sound results", "behind their equals", "short of the threshold"},
      .limit = criterion.limit,
      .limit_name = "threshold: " + criterion.threshold};
  bool has_groups = false;
  for (const auto& [grade, places, values] : criterion.figures) {
    for (std::size_t i = 0; i < places.size(); ++i) {
      const auto hosts = nodes.expand(places[i]);
      if (hosts.empty()) continue;
      has_groups |= hosts.size() > 1;
      if (grade == Grade::sound) {
        for (const auto& host : hosts) nodes.worsen(host, Mark::sound);
      }
      plot.dots.push_back(
          {nodes.number(hosts.front(), criterion.subject), values[i], mark_of(grade), places[i]});
    }
  }
  for (const auto& culprit : criterion.culprits)
    nodes.worsen(culprit, criterion.is_of_outliers() ? Mark::odd : Mark::bad);
  plot.x_axis =
      fmt::format("{}, by its place in the {}", has_groups ? "First node of the test" : "Node",
                  criterion.subject.empty() ? "cluster" : "class");
  return plot;
}

Html caption_of_map(const Nodes& nodes) {
  Html caption = "Each node, by the worst that any criterion found of it.";
  for (const auto& [mark, label] : {std::pair(Mark::bad, "Failing"), {Mark::odd, "Outlying"}}) {
    if (const auto names = nodes.marked(mark); !names.empty())
      caption +=
          html(" <b>{}:</b> {}.", label, text::series(hostlist::items(hostlist::fold(names))));
  }
  return caption;
}

}  // namespace

Html node_charts(const Description& cluster, const Run& run) {
  Nodes nodes(cluster);
  std::vector<std::pair<Origin, report::DotPlot>> plots;
  for (const auto& criterion : run.criteria) {
    if (auto each = plot(criterion, nodes); each.dots.size() >= fewest_dots)
      plots.emplace_back(criterion.origin, std::move(each));
  }
  const auto left_out = std::ssize(plots) - static_cast<std::int64_t>(most_plots);
  std::ranges::stable_partition(plots, [](const auto& each) {
    return std::ranges::any_of(each.second.dots, [](auto& dot) { return dot.mark != Mark::sound; });
  });
  plots.resize(std::min(plots.size(), most_plots));

  const TileMap map{"The nodes",
                    {run.folder.empty() ? "not measured" : "without a sound result", "sound",
                     "an outlier among its equals", "fails a criterion"},
                    nodes.bands()};
  auto body = figure(Html::from_source(to_svg(map)),
                     origin_mark(run.origin, run.folder.empty() ? Status::not_run : Status::pass),
                     caption_of_map(nodes));
  for (const auto& [origin, each] : plots)
    body += figure(Html::from_source(to_svg(each)), origin_mark(origin), "");
  if (left_out > 0)
    body += html("<p>result.json has the figures of {} more criteria.</p>\n", left_out);
  return body;
}

}  // namespace cw::handover
