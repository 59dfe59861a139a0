#include "import/shell_words.h"

#include <algorithm>
#include <optional>

#include "text/text.h"

namespace cw::import {
namespace {

class Splitter {
 public:
  explicit Splitter(std::string_view text) : rest_(text) {}

  std::vector<ShellCommand> commands() && {
    while (!rest_.empty()) step(next());
    end_command();
    return std::move(commands_);
  }

 private:
  char next() {
    const char c = rest_.front();
    rest_.remove_prefix(1);
    return c;
  }

  void step(char c) {
    if (c == '\\' && !rest_.empty()) {
      escaped(next());
    } else if (c == '\'' || c == '"') {
      quoted(c);
    } else if (c == '#' && !word_) {
      skip_to("\n");
    } else if (c == '>' || c == '<') {
      if (word_ && text::whole_number(*word_)) word_.reset();
      skip_to("\n;|");
    } else if (c == '\n' || c == ';' || c == '&' || c == '|') {
      end_command();
      line_ += c == '\n' ? 1 : 0;
    } else if (c == ' ' || c == '\t') {
      end_word();
    } else {
      append({&c, 1}, true);
    }
  }

  void escaped(char c) {
    if (c == '\n') {
      ++line_;
    } else {
      append({&c, 1}, false);
    }
  }

  /// A quote that is not closed on its line is a plain character, as in a title's apostrophe.
  void quoted(char quote) {
    const auto close = rest_.find_first_of(std::string{quote, '\n'});
    if (close == std::string_view::npos || rest_[close] != quote) return append({&quote, 1}, false);
    append(rest_.substr(0, close), quote == '"');
    rest_.remove_prefix(close + 1);
  }

  void append(std::string_view part, bool expands) {
    if (current_.words.empty() && !word_) current_.line = line_;
    const bool is_prompt = part == "$" && (rest_.empty() || rest_.front() == ' ');
    current_.has_expansion |=
        expands && !is_prompt && part.find_first_of("$`") != std::string_view::npos;
    if (!word_) word_.emplace();
    word_->append(part);
  }

  void skip_to(std::string_view ends) {
    rest_.remove_prefix(std::min(rest_.find_first_of(ends), rest_.size()));
  }

  void end_word() {
    if (word_) current_.words.push_back(std::move(*word_));
    word_.reset();
  }

  void end_command() {
    end_word();
    if (!current_.words.empty()) commands_.push_back(std::move(current_));
    current_ = {};
  }

  std::string_view rest_;
  int line_ = 1;
  std::optional<std::string> word_;
  ShellCommand current_;
  std::vector<ShellCommand> commands_;
};

}  // namespace

std::vector<ShellCommand> shell_commands(std::string_view text) {
  return Splitter(text).commands();
}

}  // namespace cw::import
