#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace cw::sched::trace {

constexpr bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

/// Removes the first word from `text`, and returns it. It is empty if there is none.
constexpr std::string_view take_word(std::string_view& text) {
  std::size_t from = 0;
  while (from < text.size() && is_blank(text[from])) ++from;
  auto to = from;
  while (to < text.size() && !is_blank(text[to]) && text[to] != '\n') ++to;
  const auto word = text.substr(from, to - from);
  text.remove_prefix(to);
  return word;
}

/// Removes all up to and with the first `separator`, and returns what stood before it.
constexpr std::string_view take_until(std::string_view& text, char separator) {
  const auto head = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(head.size() + 1, text.size()));
  return head;
}

/// A place in a text, which moves a line at a time.
class Lines {
 public:
  explicit Lines(std::string_view text)
      : rest_(text), end_(text.find('\n') == std::string_view::npos ? '\r' : '\n') {}

  [[nodiscard]] bool done() const { return rest_.empty(); }

  /// Of the line that `next` gave last, from 1.
  [[nodiscard]] std::int64_t number() const { return number_; }

  [[nodiscard]] std::string_view rest() const { return rest_; }

  /// Without its line end.
  std::string_view next() {
    ++number_;
    auto line = take_until(rest_, end_);
    if (line.ends_with('\r')) line.remove_suffix(1);
    return line;
  }

 private:
  std::string_view rest_;
  char end_;
  std::int64_t number_ = 0;
};

}  // namespace cw::sched::trace
