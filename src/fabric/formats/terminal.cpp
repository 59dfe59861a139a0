#include "fabric/formats/terminal.h"

#include <algorithm>
#include <utility>

namespace cw::fabric {
namespace {

constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
constexpr std::string_view no_break_space = "\xc2\xa0";
constexpr char escape = '\x1b';

/// The length of the escape sequence (ECMA-48) that `text` starts with. None passes a line's end.
std::size_t sequence_length(std::string_view text) {
  const auto through = [&](auto is_last) {
    const auto* const last =
        std::find_if(text.begin() + 2, text.end(), [&](char c) { return c == '\n' || is_last(c); });
    return last - text.begin() + (last != text.end() && *last != '\n' ? 1 : 0);
  };
  if (text.size() < 2 || text[1] == '\n') return 1;
  if (text[1] == '[') return through([](char c) { return c >= '@' && c <= '~'; });
  if (text[1] == ']') return through([](char c) { return c == '\a' || c == '\\'; });
  if (text[1] == '(' || text[1] == ')') return through([](char) { return true; });
  return 2;
}

/// Takes a byte, a whole escape sequence, or a space of the kind that web pages and mail put in.
char take_character(std::string_view& text) {
  if (text.starts_with(no_break_space)) {
    text.remove_prefix(no_break_space.size());
    return ' ';
  }
  const char c = text.front();
  text.remove_prefix(c == escape ? sequence_length(text) : 1);
  return c;
}

}  // namespace

bool has_terminal_codes(std::string_view text) {
  return text.starts_with(byte_order_mark) || text.find('\r') != std::string_view::npos ||
         text.find(escape) != std::string_view::npos ||
         text.find(no_break_space) != std::string_view::npos;
}

std::string as_displayed(std::string_view text) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  const bool returns_end_lines = text.find('\n') == std::string_view::npos;
  std::string shown;
  shown.reserve(text.size());
  std::size_t line_start = 0;
  bool returned = false;
  while (!text.empty()) {
    const char c = take_character(text);
    if (c == '\n' || (c == '\r' && returns_end_lines)) {
      shown += '\n';
      line_start = shown.size();
    } else if (c == '\r') {
      returned = true;
    } else if (c != escape) {
      if (std::exchange(returned, false)) shown.resize(line_start);
      shown += c;
    }
  }
  return shown;
}

std::string_view displayed_line(std::string_view line, std::string& scratch) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  if (!has_terminal_codes(line)) return line;
  scratch = as_displayed(std::string(line) + '\n');
  scratch.pop_back();
  return scratch;
}

Source with_newlines(Source source) {
  return [source = std::move(source), saw_newline = false, copy = std::string()]() mutable {
    const auto piece = source();
    saw_newline = saw_newline || piece.find('\n') != std::string_view::npos;
    if (saw_newline) return piece;
    copy = piece;
    std::ranges::replace(copy, '\r', '\n');
    return std::string_view(copy);
  };
}

}  // namespace cw::fabric
