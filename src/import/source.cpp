#include "import/source.h"

#include <algorithm>

#include "text/prose.h"
#include "text/text.h"

namespace cw::import {
namespace {

/// Reports the first line that is too long, or is one too many.
bool has_fitting_lines(const Source& source, std::size_t most_lines, Notes& notes) {
  std::string_view rest = source.text;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    const auto length = std::min(rest.find('\n'), rest.size());
    if (number > most_lines || length > limits::line_bytes) {
      notes.add("unreadable-input", {source.path, static_cast<int>(number)},
                number > most_lines
                    ? fmt::format("the file has more than {} lines",
                                  text::grouped(static_cast<std::int64_t>(most_lines)))
                    : fmt::format("the line is longer than {} MiB", limits::line_bytes >> 20),
                "check that this is the file you meant");
      return false;
    }
    rest.remove_prefix(std::min(length + 1, rest.size()));
  }
  return true;
}

}  // namespace

std::optional<Source> tidied(const Source& source, Notes& notes, std::size_t most_lines) {
  std::string_view bytes = source.text;
  if (bytes.size() > limits::bytes) {
    notes.add("unreadable-input", {source.path},
              fmt::format("the file is larger than {} MiB", limits::bytes >> 20),
              "check that it is the one you meant");
    return std::nullopt;
  }
  if (bytes.find('\0') != std::string_view::npos) {
    notes.add("unreadable-input", {source.path}, "the file is binary, or text in UTF-16",
              "save it as UTF-8 text");
    return std::nullopt;
  }
  if (constexpr std::string_view mark = "\ufeff"; bytes.starts_with(mark))
    bytes.remove_prefix(mark.size());
  Source tidy{source.path,
              text::replace_all(text::replace_all(bytes, "\r\n", "\n"), "\u00a0", " ")};
  std::ranges::replace(tidy.text, '\r', '\n');
  if (!has_fitting_lines(tidy, most_lines, notes)) return std::nullopt;
  return tidy;
}

}  // namespace cw::import
