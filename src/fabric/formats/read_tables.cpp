#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "fabric/formats/directory.h"
#include "fabric/formats/report.h"
#include "fabric/formats/table_file.h"
#include "fabric/formats/table_lines.h"
#include "fabric/formats/terminal.h"
#include "fabric/formats/transpose.h"
#include "text/prose.h"

namespace cw::fabric {
namespace {

constexpr const char* dump_again =
    "copy the whole file again, or dump the tables again: dump_fts > FILE";
constexpr const char* same_moment =
    "capture the topology and the tables from one fabric, at one time";

struct Destination {
  Lid lid = 0;
  int endpoint = -1;

  bool operator==(const Destination&) const = default;
};

/// An entry that an earlier table had.
struct Row {
  Destination destination;
  EntryPattern pattern;
};

/// The table that is being read.
struct Table {
  int sw = -1;  ///< -1 if the fabric lacks it.
  int line = 0;
  int top_lid = 0;
  int rows = 0;
  Destination last;
  bool open = false;  ///< Until the line that counts its LIDs, if the format has one.
};

/// The switches, or the destinations, that a file names.
struct Census {
  std::string_view what;
  std::vector<int> last_table;  ///< For each of the fabric's: the line of its heading, or 0.
  std::set<Guid> strangers;
  std::string first_stranger;
  int first_stranger_line = 0;

  template <class Spell>
  void add_stranger(Guid address, int line, Spell spell) {
    if (strangers.empty()) {
      first_stranger = spell(address);
      first_stranger_line = line;
    }
    if (strangers.size() <= most_lids) strangers.insert(address);
  }

  [[nodiscard]] std::int64_t absent() const { return std::ranges::count(last_table, 0); }
  [[nodiscard]] std::int64_t present() const { return std::ssize(last_table) - absent(); }
  [[nodiscard]] bool is_foreign() const { return std::ssize(strangers) > present(); }
  [[nodiscard]] std::string lack() const {
    return fmt::format("the topology lacks {} of the file's {}, such as {}",
                       text::grouped(std::ssize(strangers)), what, first_stranger);
  }
};

std::string spell_guid(Guid guid) { return fmt::format("0x{:016x}", guid); }
std::string spell_lid(Guid lid) { return fmt::format("LID {}", lid); }

class TableReader {
 public:
  TableReader(const Fabric& fabric, const Graph& graph, Source source)
      : fabric_(fabric),
        graph_(graph),
        lines_(with_newlines(std::move(source))),
        file_{.lids = lids_of(fabric, graph)},
        directory_(fabric, graph, file_.lids),
        ports_(graph.switches(), static_cast<int>(graph.endpoints().size()), no_port),
        switches_{"switches", std::vector<int>(graph.switches())},
        destinations_{"destinations", std::vector<int>(graph.endpoints().size())} {}

  TableFile read() && {
    while (lines_.next()) {
      if (read_expected_entry()) continue;
      if (report_if_endless(file_.diagnostics, lines_)) break;
      read_line();
      if (file_.diagnostics.full("unreadable-line")) break;
    }
    if (!file_.diagnostics.has_errors()) judge_file();
    if (!file_.diagnostics.has_errors()) {
      file_.tables = Tables{
          transposed(ports_, graph_.switches(), static_cast<int>(graph_.endpoints().size()))};
      report_gaps();
    }
    return std::move(file_);
  }

 private:
  void complain(int line, Code code, std::string message, std::string fix) {
    report(file_.diagnostics, line, code, std::move(message), std::move(fix));
  }

  /// Where the entries with this LID are remembered. A table may leave out any LID, so a line's
  /// place in its table is the guide only where, as in our own file, the LIDs say nothing.
  std::pair<std::vector<Row>&, std::size_t> place_for(Lid lid) {
    if (lid == 0) return {rows_by_place_, table_.rows};
    return {rows_by_lid_, lid};
  }

  bool read_expected_entry() {
    const auto [rows, index] = place_for(likely_lid(lines_.text()));
    if (!table_.open || index >= rows.size()) return false;
    const auto& row = rows[index];
    const int port = row.pattern.port_in(lines_.text());
    if (port >= 0) enter(row.destination, static_cast<std::uint8_t>(port));
    return port >= 0;
  }

  void read_line() {
    const auto line = displayed_line(lines_.text(), scratch_);
    const auto kind = kind_of_table_line(line);
    if (kind == TableLine::heading && !read_heading(line)) reject();
    if (kind == TableLine::entry && table_.open && !read_entry(line)) reject();
    if (kind == TableLine::ending) table_.open = false;
    if (line.starts_with(lanes_warning)) file_.needs_path_sls = true;
  }

  void reject() {
    if (lines_.unfinished()) {
      complain(lines_.number(), "truncated-tables", "the file stops in the middle of this line",
               dump_again);
    } else {
      complain(lines_.number(), "unreadable-line",
               fmt::format("{} is no whole line of a forwarding table", text::quote(lines_.text())),
               "mend it, or dump the tables again straight into a file, without 2>&1");
    }
  }

  bool read_heading(std::string_view line) {
    const auto heading = parse_heading(line);
    if (!heading || lines_.unfinished()) return false;
    last_before_ = table_.rows > 0 ? std::optional(table_.last) : std::nullopt;
    table_ = {.sw = find_switch(heading->guid),
              .line = lines_.number(),
              .top_lid = heading->top_lid,
              .open = true};
    if (table_.sw < 0) {
      switches_.add_stranger(heading->guid, table_.line, spell_guid);
    } else if (const int earlier = std::exchange(switches_.last_table[table_.sw], table_.line);
               earlier > 0) {
      forget_table(earlier);
    }
    return true;
  }

  /// Some captures know a switch only by its port's GUID.
  [[nodiscard]] int find_switch(Guid guid) const {
    const auto ports = directory_.of_node(guid);
    const int endpoint = ports.empty() ? directory_.by_guid(guid) : ports.front();
    if (endpoint < 0) return -1;
    return graph_.switch_of(graph_.endpoints()[endpoint].id.node);
  }

  void forget_table(int earlier) {
    std::ranges::fill(ports_[table_.sw], no_port);
    if (file_.diagnostics.any("several-captures")) return;
    complain(table_.line, "several-captures",
             fmt::format("{} has a table on line {} already; each switch's last was read",
                         fabric_.describe(graph_.node_of(table_.sw)), earlier),
             "keep one set of tables in a file");
  }

  bool read_entry(std::string_view line) {
    const auto entry = parse_entry(line);
    if (!entry || table_.rows > 2 * most_lids) return false;
    const int endpoint = entry->guid ? find_by_guid(*entry) : find_by_lid(*entry);
    const auto [rows, index] = place_for(entry->lid);
    if (index >= rows.size()) rows.resize(index + 1);
    auto& row = rows[index];
    // Cut within its GUID, a line names nobody. Cut before, it falls short of the pattern.
    if (lines_.unfinished() && (endpoint < 0 || (row.destination.endpoint == endpoint &&
                                                 line.size() < row.pattern.size())))
      return false;
    const Destination to{entry->lid, endpoint};
    if (entry->guid || (endpoint >= 0 && entry->port != no_port)) row = {to, EntryPattern(line)};
    enter(to, entry->port);
    return true;
  }

  int find_by_guid(const TableEntry& entry) {
    const int endpoint = directory_.by_guid(*entry.guid);
    if (endpoint < 0) {
      destinations_.add_stranger(*entry.guid, lines_.number(), spell_guid);
      return endpoint;
    }
    // A lower LID is only an offset in the port's range.
    const bool is_real = entry.lid >= 1 << fabric_.at(graph_.endpoints()[endpoint].id).lmc;
    if (is_real && destinations_.last_table[endpoint] == 0) file_.lids[endpoint] = entry.lid;
    return endpoint;
  }

  int find_by_lid(const TableEntry& entry) {
    const int endpoint = directory_.by_lid(entry.lid);
    if (endpoint < 0 && entry.lid != 0 && entry.port != no_port)
      destinations_.add_stranger(entry.lid, lines_.number(), spell_lid);
    return endpoint;
  }

  void enter(Destination to, std::uint8_t port) {
    ++table_.rows;
    table_.last = to;
    if (to.endpoint < 0 || table_.sw < 0) return;
    auto& stored = ports_[table_.sw][to.endpoint];
    const bool again =
        std::exchange(destinations_.last_table[to.endpoint], table_.line) == table_.line;
    // As in OpenSM, the later of two lines for one LID counts.
    if (!again || to.lid == 0 || to.lid == file_.lids[to.endpoint]) {
      stored = port;
    } else if (stored != port && !file_.diagnostics.any("further-lids")) {
      complain(
          lines_.number(), "further-lids",
          fmt::format("{} has several LIDs; only the routes to each port's first were followed",
                      fabric_.describe(graph_.endpoints()[to.endpoint].id.node)),
          "to cover the others, give OpenSM's dumps to ibdmchk -l LMC");
    }
  }

  /// A table that lacks the line that ends it is whole if it gets as far as its heading says, or
  /// as far as the one before it.
  [[nodiscard]] bool last_table_is_cut() const {
    if (!table_.open) return false;
    if (table_.rows == 0) return true;
    if (table_.top_lid > 0 && table_.last.lid >= table_.top_lid) return false;
    return last_before_ ? table_.last != *last_before_ : table_.top_lid > 0;
  }

  /// Reports the first reason, if any, why the tables are of no use.
  void judge_file() {
    const auto foreign = [&](const Census& census) {
      complain(census.first_stranger_line, "foreign-tables",
               "these tables are another fabric's: " + census.lack(), same_moment);
    };
    if (table_.line == 0) {
      complain(
          1, "unknown-format", "no line of the file starts a switch's forwarding table",
          "give, as plain text, the output of dump_fts or ibroute, opensm-lfts.dump, opensm.fdbs, "
          "or the file of 'fabric route --lft'");
    } else if (switches_.is_foreign()) {
      foreign(switches_);
    } else if (last_table_is_cut()) {
      complain(lines_.number(), "truncated-tables",
               fmt::format("the file stops in the middle of the table that starts on line {}",
                           table_.line),
               dump_again);
    } else if (!directory_.has_lids() && destinations_.present() == 0 &&
               destinations_.first_stranger.starts_with("LID")) {
      complain(destinations_.first_stranger_line, "no-lids",
               "the tables name destinations by LID alone, and the topology has no LIDs",
               "give a topology captured from the running fabric, or tables with GUIDs, as in "
               "opensm-lfts.dump");
    } else if (destinations_.is_foreign()) {
      foreign(destinations_);
    }
  }

  void report_gaps() {
    for (const auto* census : {&switches_, &destinations_}) {
      if (!census->strangers.empty())
        complain(census->first_stranger_line, "stale-entries", census->lack(), same_moment);
    }
    const auto missing = switches_.absent();
    if (missing == 0) return;
    const auto first = std::ranges::find(switches_.last_table, 0) - switches_.last_table.begin();
    complain(
        lines_.number(), "missing-table",
        fmt::format("the file ends without a table for {}{}; it may be cut short",
                    fabric_.describe(graph_.node_of(static_cast<int>(first))),
                    missing > 1 ? fmt::format(" and {} more", text::grouped(missing - 1)) : ""),
        "dump every switch's table: dump_fts > FILE");
  }

  const Fabric& fabric_;
  const Graph& graph_;
  Lines lines_;
  std::string scratch_;
  TableFile file_;
  Directory directory_;
  Grid ports_;  ///< By switch and then endpoint, as the file has them.
  Census switches_;
  Census destinations_;

  Table table_;
  std::optional<Destination> last_before_;  ///< In the table before.
  std::vector<Row> rows_by_lid_;
  std::vector<Row> rows_by_place_;
};

}  // namespace

TableFile read_tables(const Fabric& fabric, const Graph& graph, Source source) {
  return TableReader(fabric, graph, std::move(source)).read();
}

}  // namespace cw::fabric
