#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "units/duration.h"

namespace cw::sched {

/// The words of a goal, taken from the front. What is asked for and is not there takes nothing.
class GoalWords {
 public:
  /// The text must outlive this.
  explicit GoalWords(std::string_view text);

  /// Takes the first of the phrases, with `|` between them, that comes next. Case is ignored.
  bool take(std::string_view phrases);

  std::optional<std::string> take_name();

  /// "12", "1,024", "2.5" or "two"; with a suffix, such as "%" or "th|st", the number before it.
  std::optional<double> take_number(std::string_view suffixes = "");

  /// "95%" or "95 percent", above 0 and at most 100.
  std::optional<double> take_percent();

  /// "1h30m", "90 minutes", "two days" or "half an hour"; finite, and above zero.
  std::optional<Duration> take_duration();

  [[nodiscard]] bool at_end() const { return next_ == words_.size(); }
  [[nodiscard]] std::size_t position() const { return next_; }
  void go_back(std::size_t position) { next_ = position; }

  /// As written, from that position to this.
  [[nodiscard]] std::string text_since(std::size_t position) const;

  /// As written, from the first word that no attempt got past.
  [[nodiscard]] std::string unread() const;

 private:
  void advance(std::size_t count);
  [[nodiscard]] std::string text_between(std::size_t first, std::size_t end) const;

  std::vector<std::string_view> words_;
  std::size_t next_ = 0;
  std::size_t furthest_ = 0;
};

}  // namespace cw::sched
