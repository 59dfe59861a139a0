// The formats differ only in their trimmings. A table's heading, and then one of its entries:
//
//   ibroute, dump_fts  Unicast lids [0x0-0x8] of switch Lid 2 guid 0x2c90300a1 (leaf1):
//                      0x0006 002 : (Channel Adapter portguid 0x2c90300b1: 'node2 HCA-1')
//   opensm-lfts.dump   Unicast lids [0-8] of switch Lid 2 guid 0x2c90300a1 ('leaf1'):
//                      0x0006 002 # Channel Adapter portguid 0x2c90300b1: 'node2 HCA-1'
//   opensm.fdbs        dump_ucast_routes: Switch 0x2c90300a1
//                      0x0006 : 002  : 01   : yes
#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "fabric/formats/directory.h"
#include "fabric/formats/report.h"
#include "fabric/formats/scanner.h"
#include "fabric/formats/table_file.h"
#include "fabric/formats/terminal.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::fabric {
namespace {

constexpr const char* dump_again =
    "copy the whole file again, or dump the tables again: dump_fts > FILE";
constexpr const char* same_moment =
    "capture the topology and the tables from one fabric, at one time";

/// An entry, as a file spells it. The port is three digits in the middle.
struct Entry {
  std::string text;
  std::size_t port_column = 0;  ///< 0 if the port is spelt otherwise.
  Lid lid = 0;
  int endpoint = -1;

  /// The port on another line that has the same destination, or -1. Tables list the same
  /// destinations in the same order, so this is all the reading that most lines need.
  [[nodiscard]] int port_in(std::string_view line) const {
    const auto end = port_column + 3;
    if (port_column == 0 || line.size() < text.size()) return -1;
    const std::string_view own = text;
    if (line.substr(0, port_column) != own.substr(0, port_column) ||
        line.substr(end, own.size() - end) != own.substr(end))
      return -1;
    int port = 0;
    for (const char digit : line.substr(port_column, 3)) {
      if (!text::is_digit(digit)) return -1;
      port = port * 10 + (digit - '0');
    }
    return port <= no_port ? port : -1;
  }
};

/// The table that is being read.
struct Table {
  int sw = -1;  ///< -1 if the fabric lacks it.
  int line = 0;
  int top_lid = 0;  ///< As the heading promises; 0 if it does not.
  int rows = 0;
  bool open = false;  ///< Until the line that counts its LIDs, if the format has one.
};

/// Things in the file that the fabric lacks.
struct Strangers {
  std::set<Guid> addresses;
  std::string first;
  int line = 0;

  void add(Guid address, int at, std::string_view pattern) {
    if (addresses.empty()) {
      first = fmt::format(fmt::runtime(pattern), address);
      line = at;
    }
    if (addresses.size() <= most_lids) addresses.insert(address);
  }
};

class TableReader {
 public:
  TableReader(const Fabric& fabric, const Graph& graph, Source source)
      : fabric_(fabric),
        graph_(graph),
        lines_(std::move(source)),
        file_{.tables = Tables::blank(graph), .lids = lids_of(fabric, graph)},
        directory_(fabric, graph, file_.lids),
        heading_lines_(graph.switches()),
        entered_in_(graph.endpoints().size()) {}

  TableFile read() && {
    while (lines_.next() && !file_.diagnostics.full("unreadable-line")) {
      if (!read_expected_entry()) read_line();
    }
    if (!is_usable()) {
      file_.tables.reset();
    } else {
      report_strangers();
      report_missing_tables();
    }
    return std::move(file_);
  }

 private:
  void complain(int line, Code code, std::string message, std::string fix) {
    report(file_.diagnostics, line, code, std::move(message), std::move(fix));
  }

  bool read_expected_entry() {
    if (!table_.open || table_.rows >= std::ssize(entries_)) return false;
    const int port = entries_[table_.rows].port_in(lines_.text());
    if (port >= 0) enter(entries_[table_.rows], port);
    return port >= 0;
  }

  void read_line() {
    std::string plain;
    auto text = without_blanks(lines_.text());
    if (has_terminal_codes(text)) text = plain = as_displayed(std::string(text) + '\n');
    Scanner line(text.substr(0, text.find('\n')));
    if (line.rest().starts_with("0x")) {
      if (table_.open && !read_entry(line)) reject();
    } else if (line.take("Unicast lids")) {
      if (!read_heading(line)) reject();
    } else if (line.take("dump_ucast_routes:") || line.take("osm_ucast_mgr_dump_ucast_routes:")) {
      Guid guid = 0;
      line.take("Switch") && line.hex(guid) && !lines_.unfinished() ? open_table(guid, 0)
                                                                    : reject();
    } else if (line.take(lanes_warning)) {
      file_.needs_path_sls = true;
    } else if (line.take("#x")) {
      ++table_.rows;  // Our own line for a missing route.
      entries_.resize(std::max<std::size_t>(entries_.size(), table_.rows));
    } else if (int count = 0;
               line.take("Multicast mlids") || (line.decimal(count) && line.past("lids dumped"))) {
      table_.open = false;
    }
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

  bool read_heading(Scanner line) {
    int top_lid = 0;
    if (line.take("[") && line.past("-"))
      line.rest().starts_with("0x") ? line.hex(top_lid) : line.decimal(top_lid);
    Guid guid = 0;
    if (!line.past("guid") || !line.hex(guid) || lines_.unfinished()) return false;
    open_table(guid, top_lid);
    return true;
  }

  void open_table(Guid guid, int top_lid) {
    rows_before_ = table_.rows;
    table_ = {.line = lines_.number(), .top_lid = top_lid, .open = true};
    const auto ports = directory_.of_node(guid);
    const int endpoint = ports.empty() ? directory_.by_guid(guid) : ports.front();
    if (endpoint < 0 || graph_.endpoints()[endpoint].exit != 0)
      return strange_switches_.add(guid, table_.line, "0x{:016x}");

    table_.sw = graph_.endpoints()[endpoint].home;
    const int earlier = std::exchange(heading_lines_[table_.sw], table_.line);
    if (earlier == 0) return;
    for (int row = 0; row < std::ssize(entered_in_); ++row)
      file_.tables->ports[row][table_.sw] = no_port;
    if (file_.diagnostics.any("several-captures")) return;
    complain(table_.line, "several-captures",
             fmt::format("{} has a table on line {} already; each switch's last was read",
                         fabric_.describe(graph_.node_of(table_.sw)), earlier),
             "keep one set of tables in a file");
  }

  bool read_entry(Scanner line) {
    Lid lid = 0;
    std::uint8_t port = no_port;
    if (!line.hex(lid)) return false;
    const bool is_fdbs = line.take(":");
    const auto from_port = line.rest();
    if (!line.decimal(port) && !line.take("UNREACHABLE")) return false;
    const auto after_port = line.rest();
    if (!line.done() && after_port.find_first_of(":#p") != 0) return false;
    Guid guid = 0;
    const bool named = line.past("portguid");
    if (named && !line.hex(guid)) return false;

    if (table_.rows > 2 * most_lids) return false;
    if (table_.rows == std::ssize(entries_)) entries_.emplace_back();
    auto& entry = entries_[table_.rows];
    if (lines_.unfinished() && entry.lid == lid && lines_.text().size() < entry.text.size())
      return false;
    entry.lid = lid;
    entry.endpoint = named ? find_by_guid(guid, lid) : find_by_lid(lid, port);
    // Only as much as tells the destination: what follows varies, or is slow to compare.
    remember(entry, from_port, is_fdbs ? after_port : line.rest(), named || is_fdbs);
    enter(entry, port);
    return true;
  }

  /// Keeps the line up to the first character of `beyond`, if it is of a kind that can be compared.
  void remember(Entry& entry, std::string_view from_port, std::string_view beyond,
                bool comparable) const {
    const auto line = without_blanks(lines_.text());
    const auto indent = line.data() - lines_.text().data();
    const bool three_digits = from_port.find_first_not_of("0123456789") == 3;
    entry.port_column = 0;
    entry.text.clear();
    if (!comparable || !three_digits || has_terminal_codes(line)) return;
    entry.port_column = indent + line.size() - from_port.size();
    entry.text =
        lines_.text().substr(0, indent + line.size() - beyond.size() + (beyond.empty() ? 0 : 1));
  }

  int find_by_guid(Guid guid, Lid lid) {
    const int endpoint = directory_.by_guid(guid);
    if (endpoint < 0) {
      strange_ports_.add(guid, lines_.number(), "port GUID 0x{:016x}");
    } else if (entered_in_[endpoint] == 0 && lid >> port_of(endpoint).lmc != 0) {
      file_.lids[endpoint] = lid;
    }
    return endpoint;
  }

  int find_by_lid(Lid lid, int port) {
    const int endpoint = directory_.by_lid(lid);
    if (endpoint < 0 && lid != 0 && port != no_port)
      strange_ports_.add(lid, lines_.number(), "LID {}");
    if (first_by_lid_ == 0 && port != no_port) first_by_lid_ = lines_.number();
    return endpoint;
  }

  [[nodiscard]] const Port& port_of(int endpoint) const {
    return fabric_.at(graph_.endpoints()[endpoint].id);
  }

  void enter(const Entry& entry, int port) {
    ++table_.rows;
    if (entry.endpoint < 0 || table_.sw < 0) return;
    auto& stored = file_.tables->ports[entry.endpoint][table_.sw];
    const bool again = std::exchange(entered_in_[entry.endpoint], table_.line) == table_.line;
    // As in OpenSM, a later line for the same LID counts.
    if (!again || entry.lid == 0 || entry.lid == file_.lids[entry.endpoint]) {
      stored = static_cast<std::uint8_t>(port);
    } else if (stored != port && !file_.diagnostics.any("further-lids")) {
      complain(
          lines_.number(), "further-lids",
          fmt::format("{} has several LIDs; only the routes to each port's first were followed",
                      fabric_.describe(graph_.endpoints()[entry.endpoint].id.node)),
          "to cover the others, give OpenSM's dumps to ibdmchk -l LMC");
    }
  }

  /// A table that lacks the line that ends it is whole if it gets as far as its heading says, or
  /// as far as the one before it.
  [[nodiscard]] bool last_table_is_cut() const {
    if (!table_.open) return false;
    if (table_.rows == 0) return true;
    const auto& last = entries_[table_.rows - 1];
    if (table_.top_lid > 0 && last.lid >= table_.top_lid) return false;
    if (rows_before_ == 0) return table_.top_lid > 0;
    const auto& last_before = entries_[rows_before_ - 1];
    return table_.rows < rows_before_ &&
           (last.lid != last_before.lid || last.endpoint != last_before.endpoint);
  }

  bool is_usable() {
    if (file_.diagnostics.has_errors()) return false;
    const auto outnumber = [](const Strangers& strangers, const std::vector<int>& known) {
      return std::ssize(strangers.addresses) > std::ssize(known) - std::ranges::count(known, 0);
    };
    const auto foreign = [&](const Strangers& strangers, std::string_view what) {
      complain(
          strangers.line, "foreign-tables",
          fmt::format(
              "these tables are another fabric's: the topology lacks {} of their {}, such as {}",
              text::grouped(std::ssize(strangers.addresses)), what, strangers.first),
          same_moment);
    };
    if (table_.line == 0) {
      complain(
          1, "unknown-format", "no line of the file starts a switch's forwarding table",
          "give, as plain text, the output of dump_fts or ibroute, opensm-lfts.dump, opensm.fdbs, "
          "or the file of 'fabric route --lft'");
    } else if (outnumber(strange_switches_, heading_lines_)) {
      foreign(strange_switches_, "switches");
    } else if (last_table_is_cut()) {
      complain(lines_.number(), "truncated-tables",
               fmt::format("the file stops in the middle of the table that starts on line {}",
                           table_.line),
               dump_again);
    } else if (first_by_lid_ > 0 && !directory_.has_lids() &&
               std::ranges::count(entered_in_, 0) == std::ssize(entered_in_)) {
      complain(first_by_lid_, "no-lids",
               "the tables name destinations by LID alone, and the topology has no LIDs",
               "give a topology captured from the running fabric, or tables with GUIDs, as in "
               "opensm-lfts.dump");
    } else if (outnumber(strange_ports_, entered_in_)) {
      foreign(strange_ports_, "destinations");
    }
    return !file_.diagnostics.has_errors();
  }

  void report_strangers() {
    for (const auto& [strangers, what] :
         {std::pair(&strange_switches_, "switches"), std::pair(&strange_ports_, "destinations")}) {
      if (strangers->addresses.empty()) continue;
      complain(strangers->line, "stale-entries",
               fmt::format("the topology lacks {} of the file's {}, such as {}",
                           text::grouped(std::ssize(strangers->addresses)), what, strangers->first),
               same_moment);
    }
  }

  void report_missing_tables() {
    const auto missing = std::ranges::count(heading_lines_, 0);
    if (missing == 0) return;
    const auto sw = static_cast<int>(std::ranges::find(heading_lines_, 0) - heading_lines_.begin());
    complain(
        lines_.number(), "missing-table",
        fmt::format("the file ends without a table for {}{}; it may be cut short",
                    fabric_.describe(graph_.node_of(sw)),
                    missing > 1 ? fmt::format(" and {} more", text::grouped(missing - 1)) : ""),
        "dump every switch's table: dump_fts > FILE");
  }

  const Fabric& fabric_;
  const Graph& graph_;
  Lines lines_;
  TableFile file_;
  Directory directory_;

  Table table_;
  int rows_before_ = 0;
  std::vector<Entry> entries_;      ///< By row: the last that any table had there.
  std::vector<int> heading_lines_;  ///< By switch; 0 until it has a table.
  std::vector<int> entered_in_;     ///< By endpoint: the heading line of its last entry's table.
  int first_by_lid_ = 0;
  Strangers strange_switches_;
  Strangers strange_ports_;
};

}  // namespace

TableFile read_tables(const Fabric& fabric, const Graph& graph, Source source) {
  return TableReader(fabric, graph, std::move(source)).read();
}

}  // namespace cw::fabric
