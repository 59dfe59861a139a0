#include "sched/trace/plain_text.h"

#include "diag/limits/excess.h"
#include "diag/limits/records.h"

namespace cw::sched::trace {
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

Result<std::string_view> plain_text(std::string_view content) {
  if (std::ssize(content) > limits::trace_bytes) {
    return failure("the trace is larger than {} GiB; export a shorter period or fewer columns",
                   limits::trace_bytes >> 30);
  }
  if (content.starts_with("\xef\xbb\xbf")) content.remove_prefix(3);
  if (const auto what = not_text(content); !what.empty())
    return failure("the trace cannot be read: {}", what);
  if (const auto excess = limits::excess_of_lines(content, limits::trace_lines))
    return failure("the trace {}; export a shorter period, with --allocations", *excess);
  return content;
}

}  // namespace cw::sched::trace
