#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// The header of a table from sacct.
namespace cw::sched::trace {

enum class Column : std::uint8_t {
  job_id,
  job_id_raw,
  cluster,
  user,
  uid,
  account,
  qos,
  submit,
  eligible,
  start,
  end,
  elapsed,
  elapsed_raw,
  limit,
  limit_raw,
  state,
  node_list,
  submit_line,
  partition,
  constraints,
  req_tres,
  req_cpus,
  req_nodes,
  req_mem,
  req_gres,
  alloc_tres,
  alloc_cpus,
  alloc_nodes,
  other
};

/// What a column's cells look like. It tells where they end when they hold the separator.
enum class Form : std::uint8_t {
  anything,  ///< Of a column that we do not know.
  name,
  number,
  date,
  id,
  state,
  tres,
  hosts,
  constraint,
  command,
  path,
  prose
};

struct Heading {
  Column column = Column::other;
  Form form = Form::anything;
};

/// It ignores case, spaces and punctuation.
Heading heading_named(std::string_view name);

/// "ReqTRES".
std::string_view name_of(Column column);

struct Header {
  std::string separator;  ///< A space, too, where the columns are aligned.
  std::vector<Heading> headings;
  std::size_t trailing = 0;  ///< The separators after the last heading, as --parsable puts one.
};

/// Nothing if the line is not a header.
std::optional<Header> read_header(std::string_view line);

}  // namespace cw::sched::trace
