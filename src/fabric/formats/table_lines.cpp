#include "fabric/formats/table_lines.h"

#include <limits>

namespace cw::fabric {
namespace {

/// "#x" is how our own file comments out a missing route.
bool take_entry_opening(Scanner& line) { return line.take("0x") || line.take("#x"); }

bool take_fdbs_opening(Scanner& line) {
  return line.take("dump_ucast_routes:") || line.take("osm_ucast_mgr_dump_ucast_routes:");
}

/// Takes an entry up to its port.
bool take_lid(Scanner& line, Lid& lid) {
  if (!take_entry_opening(line) || !line.hex(lid)) return false;
  line.take(":");
  return true;
}

}  // namespace

TableLine kind_of_table_line(std::string_view line) {
  Scanner start(line);
  if (take_entry_opening(start)) return TableLine::entry;
  if (start.take("Unicast lids") || take_fdbs_opening(start)) return TableLine::heading;
  int count = 0;
  const bool ends =
      start.take("Multicast mlids") || (start.decimal(count) && start.past("lids dumped"));
  return ends ? TableLine::ending : TableLine::other;
}

std::optional<TableHeading> parse_heading(std::string_view line) {
  Scanner rest(line);
  TableHeading heading;
  if (rest.take("Unicast lids") && rest.take("[") && rest.past("-"))
    rest.take("0x") ? rest.hex(heading.top_lid) : rest.decimal(heading.top_lid);
  const bool named = take_fdbs_opening(rest) ? rest.take("Switch") : rest.past("guid");
  return named && rest.hex(heading.guid) ? std::optional(heading) : std::nullopt;
}

std::optional<TableEntry> parse_entry(std::string_view line) {
  Scanner rest(line);
  TableEntry entry;
  if (!take_lid(rest, entry.lid) || !(rest.decimal(entry.port) || rest.take("UNREACHABLE")))
    return std::nullopt;
  if (!rest.done() && !rest.take(":") && !rest.take("#") && !rest.rest().starts_with("portguid"))
    return std::nullopt;
  if (rest.past("portguid") && !rest.hex(entry.guid.emplace())) return std::nullopt;
  return entry;
}

EntryPattern::EntryPattern(std::string_view line) {
  Scanner rest(line);
  const auto taken = [&] {
    return without_blanks(line.substr(0, line.size() - rest.rest().size())).size();
  };
  Lid lid = 0;
  std::uint8_t port = 0;
  if (!line.starts_with("0x") || !take_lid(rest, lid) || !rest.decimal(port)) return;
  const auto port_end = taken();
  Guid guid = 0;
  const auto size = rest.past("portguid") && rest.hex(guid) ? taken() : port_end;
  const bool in_columns = port_end >= lid_.size() + port_digits &&
                          is_blank(line[lid_.size() - 1]) &&
                          (size == port_end || size >= guid_.size());
  if (!in_columns || size > std::numeric_limits<std::uint8_t>::max()) return;
  line.copy(lid_.data(), lid_.size());
  if (size > port_end) line.copy(guid_.data(), guid_.size(), size - guid_.size());
  port_end_ = static_cast<std::uint8_t>(port_end);
  size_ = static_cast<std::uint8_t>(size);
}

}  // namespace cw::fabric
