#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

#include "fabric/formats/scanner.h"
#include "fabric/tables.h"
#include "text/text.h"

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

/// The LID of an entry that starts "0x0006", as the tools' do. Any other line gives some number.
inline Lid likely_lid(std::string_view line) {
  if (line.size() < 6) return 0;
  const auto digit = [&](int at) { return (line[at] & 0xf) + (line[at] > '9' ? 9 : 0); };
  return static_cast<Lid>(digit(2) << 12 | digit(3) << 8 | digit(4) << 4 | digit(5));
}

/// The parts of an entry's line that tell its destination. Every table lists the same destinations,
/// so a comparison with an earlier table's line is all the reading that most lines need.
class EntryPattern {
 public:
  /// Fits no line.
  EntryPattern() = default;
  /// From a line that `parse_entry` can read. Unless its columns are the tools', it fits no line.
  explicit EntryPattern(std::string_view line);

  /// How much of a line it takes to tell.
  [[nodiscard]] std::size_t size() const { return size_; }

  /// The port, if the line is for the same destination; or else -1.
  [[nodiscard]] int port_in(std::string_view line) const {
    if (size_ == 0 || line.size() < size_) return -1;
    const auto holds = [&](const auto& part, std::size_t end) {
      return std::memcmp(line.data() + end - part.size(), part.data(), part.size()) == 0;
    };
    const auto word_ends = [&](std::size_t at) {
      return at == line.size() || line[at] == ':' || is_blank(line[at]);
    };
    if (!holds(lid_, lid_.size()) || !word_ends(port_end_) ||
        !is_blank(line[port_end_ - port_digits - 1]))
      return -1;
    if (size_ > port_end_ && !(holds(guid_, size_) && word_ends(size_))) return -1;
    int port = 0;
    for (auto at = port_end_ - port_digits; at < port_end_; ++at) {
      if (!text::is_digit(line[at])) return -1;
      port = port * 10 + (line[at] - '0');
    }
    return port <= no_port ? port : -1;
  }

 private:
  static constexpr int port_digits = 3;

  std::array<char, 7> lid_{};    ///< "0x0006 "
  std::array<char, 24> guid_{};  ///< "tguid 0x0002c90300001231", if the line has one.
  std::uint8_t port_end_ = 0;
  std::uint8_t size_ = 0;
};

}  // namespace cw::fabric
