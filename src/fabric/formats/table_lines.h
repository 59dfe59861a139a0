#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "fabric/tables.h"

/// The lines of a file of forwarding tables. The formats differ only in their trimmings:
///
///     ibroute, dump_fts  Unicast lids [0x0-0x8] of switch Lid 2 guid 0x2c90300a1 (leaf1):
///                        0x0006 002 : (Channel Adapter portguid 0x2c90300b1: 'node2 HCA-1')
///     opensm-lfts.dump   Unicast lids [0-8] of switch Lid 2 guid 0x2c90300a1 ('leaf1'):
///                        0x0006 002 # Channel Adapter portguid 0x2c90300b1: 'node2 HCA-1'
///     opensm.fdbs        dump_ucast_routes: Switch 0x2c90300a1
///                        0x0006 : 002  : 01   : yes
namespace cw::fabric {

enum class TableLine : std::uint8_t { heading, entry, ending, other };

/// What a line sets out to be.
TableLine kind_of_table_line(std::string_view line);

struct TableHeading {
  Guid guid = 0;
  int top_lid = 0;  ///< 0 if it does not say.
};

struct TableEntry {
  Lid lid = 0;
  std::uint8_t port = no_port;
  std::optional<Guid> guid;
};

std::optional<TableHeading> parse_heading(std::string_view line);
std::optional<TableEntry> parse_entry(std::string_view line);

/// An entry's line with a gap for the port. Tables list the same destinations in the same order, so
/// a comparison with the last table's line is all the reading that most lines need.
class EntryPattern {
 public:
  /// Fits no line.
  EntryPattern() = default;
  /// `line` is one that `parse_entry` can read.
  explicit EntryPattern(std::string_view line);

  /// The port, if the line is for the same destination; or else -1.
  [[nodiscard]] int port_in(std::string_view line) const;
  [[nodiscard]] std::size_t size() const { return text_.size(); }

 private:
  std::string text_;  ///< As far as it tells the destination.
  std::size_t gap_ = 0;
};

}  // namespace cw::fabric
