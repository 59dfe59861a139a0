#include "fabric/formats/path_sl.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include <fmt/core.h>

#include "fabric/formats/directory.h"
#include "fabric/formats/report.h"
#include "fabric/formats/scanner.h"
#include "fabric/formats/terminal.h"
#include "text/prose.h"

namespace cw::fabric {
namespace {

/// The paths from one switch's hosts to one LID.
struct Paths {
  std::uint8_t lanes = 0;
  std::uint8_t count = 0;
};

class PathSlReader {
 public:
  PathSlReader(const Fabric& fabric, const Graph& graph, std::span<const Lid> lids, Source source)
      : graph_(graph),
        lines_(with_newlines(std::move(source))),
        directory_(fabric, graph, lids),
        lids_(lids.begin(), lids.end()),
        paths_(graph.switches()) {}

  PathSlFile read() && {
    std::string scratch;
    while (lines_.next() && !file_.diagnostics.full("unreadable-line")) {
      if (report_if_endless(file_.diagnostics, lines_)) return std::move(file_);
      if (!read_line(Scanner(displayed_line(lines_.text(), scratch)))) reject();
    }
    if (is_usable()) gather();
    return std::move(file_);
  }

 private:
  void complain(int line, Code code, std::string message, std::string fix) {
    report(file_.diagnostics, line, code, std::move(message), std::move(fix));
  }

  bool read_line(Scanner line) {
    if (line.take("Channel Adapter") || line.take("Switch")) return read_heading(line);
    if (!line.rest().starts_with("0x")) return true;
    Guid first = 0;
    Lid lid = 0;
    int sl = 0;
    if (!line.hex(first)) return false;
    if (line.take(":")) {
      if (first > most_lids || !line.decimal(sl) || sl >= most_lanes || !has_heading_) return false;
      enter({&source_, source_ < 0 ? 0U : 1U}, static_cast<Lid>(first), sl);
    } else {
      if (!line.decimal(lid) || !line.decimal(sl) || sl >= most_lanes) return false;
      enter(directory_.of_node(first), lid, sl);
    }
    return true;
  }

  bool read_heading(Scanner line) {
    Guid guid = 0;
    if (!line.hex(guid) || !line.take(",")) return false;
    has_heading_ = true;
    source_ = directory_.by_guid(guid);
    if (source_ >= 0 && line.take("base LID")) line.decimal(lids_[source_]);
    return true;
  }

  void enter(std::span<const int> sources, Lid lid, int sl) {
    ++(sources.empty() ? strange_paths_ : known_paths_);
    for (const int source : sources) {
      if (source >= graph_.hosts()) continue;
      auto& row = paths_[graph_.endpoints()[source].home];
      if (lid >= row.size()) row.resize(lid + 1);
      row[lid].lanes |= static_cast<std::uint8_t>(1 << sl);
      if (row[lid].count < most_ports) ++row[lid].count;
    }
  }

  void reject() {
    if (lines_.unfinished()) {
      complain(lines_.number(), "truncated-tables", "the file stops in the middle of this line",
               "copy the whole file again");
    } else {
      complain(lines_.number(), "unreadable-line",
               fmt::format("{} gives no path an SL from 0 to {}", text::quote(lines_.text()),
                           most_lanes - 1),
               "write the source's node GUID, the destination's LID and the SL: 0x2c90300b0 7 1");
    }
  }

  bool is_usable() {
    if (known_paths_ + strange_paths_ == 0 && !file_.diagnostics.any("truncated-tables")) {
      file_.diagnostics = {};
      complain(1, "unknown-format", "no line of the file gives a path's SL",
               "give a file that ibdmchk -c reads, or that of 'fabric route --sl'");
    } else if (strange_paths_ > known_paths_) {
      complain(
          1, "foreign-tables", "most of these paths start at nodes that the topology lacks",
          "give this fabric's path SLs, and a topology with the GUIDs of nodes, as ibnetdiscover's "
          "without -p");
    } else if (std::ranges::count(lids_, 0) == std::ssize(lids_)) {
      complain(1, "no-lids",
               "the paths name destinations by LID alone, and the topology has no LIDs",
               "give a topology captured from the running fabric");
    }
    return !file_.diagnostics.has_errors();
  }

  void gather() {
    auto& lanes = file_.lanes.emplace(graph_.hosts(), graph_.switches(), 1);
    std::int64_t missing = 0;
    for (const int sw : graph_.sources()) {
      for (int host = 0; host < graph_.hosts(); ++host) {
        const auto lid = lids_[host];
        const auto paths = lid > 0 && lid < paths_[sw].size() ? paths_[sw][lid] : Paths{};
        // Paths within a switch cross no cable, so it does not matter if they are left out.
        const bool local = graph_.endpoints()[host].home == sw;
        const int absent = local ? 0 : std::max(0, graph_.hosts_on(sw) - paths.count);
        lanes[host][sw] = paths.lanes | (absent > 0 || paths.lanes == 0 ? 1 : 0);
        missing += absent;
      }
    }
    if (missing == 0) return;
    complain(lines_.number(), "missing-path-sl",
             fmt::format("the file ends without an SL for {} between hosts; SL 0 was assumed",
                         text::count(missing, "path")),
             "if the file was cut short, copy it again");
  }

  const Graph& graph_;
  Lines lines_;
  Directory directory_;
  std::vector<Lid> lids_;
  /// By switch and LID, since a heading may tell whose a LID is long after its first use.
  std::vector<std::vector<Paths>> paths_;
  PathSlFile file_;
  bool has_heading_ = false;
  int source_ = -1;
  std::int64_t known_paths_ = 0;
  std::int64_t strange_paths_ = 0;
};

}  // namespace

PathSlFile read_path_sls(const Fabric& fabric, const Graph& graph, std::span<const Lid> lids,
                         Source source) {
  return PathSlReader(fabric, graph, lids, std::move(source)).read();
}

Result<> write_path_sls(const Fabric& fabric, const Graph& graph, const Tables& tables,
                        const Sink& sink) {
  auto lids = lids_of(fabric, graph);
  lids.resize(graph.hosts());
  const bool invented = std::ranges::count(lids, 0) > 0;
  if (invented) std::iota(lids.begin(), lids.end(), Lid{1});
  CW_TRY(sink(
      invented ? "# Path SLs by Clusterwright. The topology had no LIDs, so these are only labels: "
                 "not for ibdmchk.\n"
               : "# Path SLs by Clusterwright, for fabric verify --sl or ibdmchk -c.\n"));

  constexpr std::size_t line_length = 11;
  std::string paths;
  for (const Lid lid : lids) paths += fmt::format("0x{:04x} : 0\n", lid);
  for (const int sw : graph.sources()) {
    for (int host = 0; host < graph.hosts() && !tables.lanes.empty(); ++host) {
      const int lane = std::countr_zero(tables.lanes[host][sw]) % most_lanes;
      paths[host * line_length + line_length - 2] = static_cast<char>('0' + lane);
    }
    for (int host = graph.first_host(sw); host < graph.first_host(sw + 1); ++host) {
      // No name follows: ibdmchk would find a path in one such as "0x1 2 3".
      CW_TRY(sink(fmt::format("Channel Adapter 0x{:016x}, base LID {}\n",
                              fabric.at(graph.endpoints()[host].id).guid, lids[host])));
      CW_TRY(sink(paths));
    }
  }
  return {};
}

}  // namespace cw::fabric
