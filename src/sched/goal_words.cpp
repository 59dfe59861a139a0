#include "sched/goal_words.h"

#include <algorithm>
#include <array>

#include "text/text.h"
#include "units/quantity.h"

namespace cw::sched {
namespace {

constexpr std::string_view blanks = " \t\r\n";

/// A comma that groups thousands belongs to its number.
bool is_separator(std::string_view text, std::size_t at) {
  const auto digit = [&](std::size_t i) { return i < text.size() && text::is_digit(text[i]); };
  if (text[at] == ',') return at == 0 || !(digit(at - 1) && digit(at + 1) && digit(at + 3));
  return text[at] == ';';
}

std::size_t word_length(std::string_view text) {
  if (is_separator(text, 0)) return 1;
  if (const auto signs = text.find_first_not_of("<>="); signs > 0)
    return std::min(signs, text.size());
  std::size_t length = 1;
  while (length < text.size() && blanks.find(text[length]) == std::string_view::npos &&
         !is_separator(text, length)) {
    ++length;
  }
  const bool has_full_stop = length > 1 && text[length - 1] == '.';
  return has_full_stop ? length - 1 : length;
}

std::string in_digits(std::string_view word) {
  static constexpr auto names =
      std::to_array<std::string_view>({"one", "two", "three", "four", "five", "six", "seven",
                                       "eight", "nine", "ten", "eleven", "twelve"});
  static constexpr auto others = std::to_array<std::pair<std::string_view, const char*>>(
      {{"a", "1"}, {"an", "1"}, {"fifteen", "15"}, {"twenty", "20"}, {"thirty", "30"}});
  auto plain = text::lower(word);
  if (const auto* name = std::ranges::find(names, plain); name != names.end())
    return std::to_string(name - names.begin() + 1);
  for (const auto& [name, digits] : others) {
    if (name == plain) return digits;
  }
  return plain;
}

}  // namespace

GoalWords::GoalWords(std::string_view text) {
  for (auto start = text.find_first_not_of(blanks); start != std::string_view::npos;) {
    words_.push_back(text.substr(start, word_length(text.substr(start))));
    start = text.find_first_not_of(blanks, start + words_.back().size());
  }
}

void GoalWords::advance(std::size_t count) {
  next_ += count;
  furthest_ = std::max(furthest_, next_);
}

bool GoalWords::take(std::string_view phrases) {
  for (const auto& phrase : text::split(phrases, '|')) {
    const auto wanted = text::words(phrase);
    std::size_t same = 0;
    while (same < wanted.size() && next_ + same < words_.size() &&
           text::equal_ignoring_case(words_[next_ + same], wanted[same])) {
      ++same;
    }
    if (same < wanted.size()) continue;
    advance(same);
    return true;
  }
  return false;
}

std::optional<std::string> GoalWords::take_name() {
  if (at_end() || !text::made_of(words_[next_], "_-.@")) return std::nullopt;
  advance(1);
  return std::string(words_[next_ - 1]);
}

std::optional<double> GoalWords::take_number(std::string_view suffixes) {
  if (at_end()) return std::nullopt;
  const auto word = in_digits(words_[next_]);
  for (const auto& suffix : text::split(suffixes, '|')) {
    if (!word.ends_with(suffix)) continue;
    const auto digits = word.substr(0, word.size() - suffix.size());
    const auto count = parse_count(digits);
    const auto number = count ? static_cast<double>(*count) : parse_number(digits).value_or(-1);
    if (number < 0 || number > 1e12) continue;
    advance(1);
    return number;
  }
  return std::nullopt;
}

std::optional<double> GoalWords::take_percent() {
  const auto start = next_;
  auto number = take_number("%");
  if (!number && (number = take_number()) && !take("%|percent|per cent")) number.reset();
  if (number && *number > 0 && *number <= 100) return number;
  next_ = start;
  return std::nullopt;
}

std::optional<Duration> GoalWords::take_duration() {
  constexpr std::size_t most_words = 6;
  const auto start = next_;
  const int divisor = take("half") ? 2 : 1;
  for (auto count = std::min(most_words, words_.size() - next_); count > 0; --count) {
    std::vector<std::string> terms;
    terms.reserve(count);
    for (std::size_t i = 0; i < count; ++i) terms.push_back(in_digits(words_[next_ + i]));
    const auto duration = parse_duration(text::join(terms, " "));
    if (!duration || duration->is_unlimited() || duration->seconds < divisor) continue;
    advance(count);
    return Duration{duration->seconds / divisor};
  }
  next_ = start;
  return std::nullopt;
}

std::string GoalWords::text_between(std::size_t first, std::size_t end) const {
  if (first >= end) return "";
  return {words_[first].begin(), words_[end - 1].end()};
}

std::string GoalWords::text_since(std::size_t position) const {
  return text_between(position, next_);
}

std::string GoalWords::unread() const { return text_between(furthest_, words_.size()); }

}  // namespace cw::sched
