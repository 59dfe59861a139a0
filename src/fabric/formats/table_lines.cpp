#include "fabric/formats/table_lines.h"

#include <cstring>

#include "fabric/formats/scanner.h"
#include "text/text.h"

namespace cw::fabric {
namespace {

constexpr std::size_t port_digits = 3;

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
  const auto column = [&] { return line.size() - rest.rest().size(); };
  Lid lid = 0;
  take_lid(rest, lid);
  const auto gap = column();
  std::uint8_t port = 0;
  if (!rest.decimal(port) || without_blanks(line.substr(gap, column() - gap)).size() != port_digits)
    return;
  auto end = gap + port_digits;
  if (Guid guid = 0; rest.past("portguid") && rest.hex(guid)) end = column();
  while (is_blank(line[end - 1])) --end;
  text_ = line.substr(0, end);
  gap_ = gap;
}

int EntryPattern::port_in(std::string_view line) const {
  const auto size = text_.size();
  if (size == 0 || line.size() < size || (line.size() > size && text::is_alphanumeric(line[size])))
    return -1;
  const auto same = [&](std::size_t from, std::size_t to) {
    return std::memcmp(line.data() + from, text_.data() + from, to - from) == 0;
  };
  if (!same(0, gap_) || !same(gap_ + port_digits, size)) return -1;
  int port = 0;
  for (const char digit : line.substr(gap_, port_digits)) {
    if (!text::is_digit(digit)) return -1;
    port = port * 10 + (digit - '0');
  }
  return port <= no_port ? port : -1;
}

}  // namespace cw::fabric
