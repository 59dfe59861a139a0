#include "sched/trace/trace.h"

#include <array>

#include "sched/trace/columns.h"
#include "sched/trace/formats.h"
#include "sched/trace/lines.h"

namespace cw::sched {
namespace {

/// What a file that is not plain text is, and what to do with it.
std::string_view not_text(std::string_view text) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
    return "it is in UTF-16; save it as UTF-8";
  if (text.starts_with("PK\3\4")) return "it is a workbook or a ZIP archive; save the table as CSV";
  if (text.substr(0, 64).find('\0') != std::string_view::npos || text.starts_with("BZh9"))
    return "it is not text; unpack it, or save it as UTF-8";
  if (text.starts_with('{')) return "it is JSON; export it from sacct without --json";
  return {};
}

}  // namespace

std::string_view name_of(Remark::Kind kind) {
  constexpr auto names = std::to_array<std::string_view>({"dropped", "repaired", "merged", "note"});
  return names.at(static_cast<std::size_t>(kind));
}

Result<Trace> read_trace(std::string_view text, const TraceOptions& options) {
  if (text.size() > most_trace_bytes) {
    return failure("the trace is larger than {} GiB; export a shorter period or fewer columns",
                   most_trace_bytes >> 30);
  }
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  if (const auto what = not_text(text); !what.empty())
    return failure("the trace cannot be read: {}", what);

  int titles = 0;
  for (trace::Lines lines(text); !lines.done() && titles < trace::most_title_lines;) {
    const auto line = trace::trimmed(lines.next());
    if (trace::is_event(line)) return trace::read_events(text, options);
    if (trace::is_swf_row(line)) return trace::read_swf(text, options);
    if (trace::read_header(line)) return trace::read_sacct(text, options);
    if (!line.empty() && !line.starts_with(';')) ++titles;
  }
  if (titles == 0) return failure("the trace has no jobs");
  return failure(
      "the trace is not sacct's output with its header line, SWF with 18 numbers a row, or an "
      "event file; export one with: {}",
      sacct_command);
}

}  // namespace cw::sched
