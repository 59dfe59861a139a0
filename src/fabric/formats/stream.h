#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "diag/result.h"

/// Table files run to a gigabyte, so they are read and written a piece at a time.
namespace cw::fabric {

/// Gives a file's next piece, which lasts until the next call; an empty one at the end.
using Source = std::function<std::string_view()>;

/// Takes a file's next piece.
using Sink = std::function<Result<>(std::string_view)>;

inline Source source_of(std::string_view text) {
  return [text]() mutable { return std::exchange(text, {}); };
}

/// Walks over lines, and copies only those that straddle two pieces.
class Lines {
 public:
  /// The lines stay valid as long as the text.
  explicit Lines(std::string_view text) : rest_(text) {}
  /// A line stays valid until the next. One of absurd length ends the file.
  explicit Lines(Source source) : source_(std::move(source)) {}

  bool next() {
    const auto end = rest_.find('\n');
    if (end == std::string_view::npos) return next_across_pieces();
    text_ = rest_.substr(0, end);
    rest_.remove_prefix(end + 1);
    ++number_;
    return true;
  }

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] int number() const { return number_; }
  /// Whether the file ends on this line, without a newline.
  [[nodiscard]] bool unfinished() const { return unfinished_; }

 private:
  bool next_across_pieces();

  Source source_;
  std::string_view rest_;
  std::string_view text_;
  std::string joined_;
  int number_ = 0;
  bool unfinished_ = false;
};

}  // namespace cw::fabric
