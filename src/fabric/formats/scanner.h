#pragma once

#include <charconv>
#include <cstdint>
#include <limits>
#include <string_view>

namespace cw::fabric {

constexpr bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }

constexpr std::string_view without_blanks(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

/// Takes a line apart from the left. Blanks between the parts never matter, since terminals and
/// mail programs lose them. A step that fails takes nothing, so steps can be chained with &&.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) { advance(0); }

  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] bool done() const { return rest_.empty(); }

  bool take(std::string_view word) { return rest_.starts_with(word) && advance(word.size()); }

  template <class Number>
  bool decimal(Number& value) {
    return number(value, 0, 10);
  }
  /// With or without "0x".
  template <class Number>
  bool hex(Number& value) {
    return number(value, rest_.starts_with("0x") ? 2 : 0, 16);
  }

  /// Takes all up to the next `mark`, and the mark.
  bool past(std::string_view mark) {
    std::string_view ignored;
    return until(mark, ignored);
  }
  bool until(std::string_view mark, std::string_view& before) {
    return cut(rest_.find(mark), mark, before);
  }
  /// For a node's name, which may itself hold the mark that ends it.
  bool until_last(std::string_view mark, std::string_view& before) {
    return cut(rest_.rfind(mark), mark, before);
  }

  /// Takes all up to the next blank.
  std::string_view word() {
    const auto taken = rest_.substr(0, rest_.find_first_of(" \t"));
    advance(taken.size());
    return taken;
  }

 private:
  bool advance(std::size_t count) {
    rest_.remove_prefix(count);
    while (!rest_.empty() && is_blank(rest_.front())) rest_.remove_prefix(1);
    return true;
  }

  bool cut(std::size_t at, std::string_view mark, std::string_view& before) {
    if (at == std::string_view::npos) return false;
    before = without_blanks(rest_.substr(0, at));
    return advance(at + mark.size());
  }

  template <class Number>
  bool number(Number& value, std::size_t from, int base) {
    constexpr std::uint64_t most = std::numeric_limits<Number>::max();
    std::uint64_t wide = 0;
    const auto* const start = rest_.data();
    const auto [end, error] = std::from_chars(start + from, start + rest_.size(), wide, base);
    if (error != std::errc{} || wide > most) return false;
    value = static_cast<Number>(wide);
    return advance(end - start);
  }

  std::string_view rest_;
};

}  // namespace cw::fabric
