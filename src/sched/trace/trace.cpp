#include "sched/trace/trace.h"

#include <array>

#include "diag/limits/records.h"
#include "sched/trace/columns.h"
#include "sched/trace/formats.h"
#include "sched/trace/lines.h"
#include "sched/trace/plain_text.h"

namespace cw::sched {

std::string_view name_of(Remark::Kind kind) {
  constexpr auto names = std::to_array<std::string_view>({"dropped", "repaired", "merged", "note"});
  return names.at(static_cast<std::size_t>(kind));
}

Result<Trace> read_trace(std::string_view text, const TraceOptions& options) {
  const auto plain = trace::plain_text(text);
  CW_TRY(plain);
  text = *plain;

  int titles = 0;
  for (trace::Lines lines(text); !lines.done() && titles <= limits::trace_title_lines;) {
    const auto line = trace::trimmed(lines.next());
    if (line.empty()) continue;
    if (trace::is_event(line)) return trace::read_events(text, options);
    if (trace::is_swf_row(line)) return trace::read_swf(text, options);
    if (trace::read_header(line)) return trace::read_sacct(text, options);
    if (!line.starts_with(';')) ++titles;
  }
  if (titles == 0) return failure("the trace has no jobs");
  return failure(
      "the trace is not sacct's output with its header line, SWF with 18 numbers a row, or an "
      "event file{}; export one with: {}",
      titles > limits::trace_title_lines
          ? fmt::format(", under at most {} lines of titles", limits::trace_title_lines)
          : "",
      sacct_command);
}

}  // namespace cw::sched
