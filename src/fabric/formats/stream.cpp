#include "fabric/formats/stream.h"

namespace cw::fabric {

bool Lines::next_across_pieces() {
  constexpr std::size_t longest_line = 1 << 20;
  text_ = std::exchange(rest_, {});
  if (source_) {
    joined_ = text_;
    for (auto piece = source_(); !piece.empty() && joined_.size() < longest_line;
         piece = source_()) {
      const auto end = piece.find('\n');
      text_ = joined_.append(piece.substr(0, end));
      if (end == std::string_view::npos) continue;
      rest_ = piece.substr(end + 1);
      ++number_;
      return true;
    }
    text_ = joined_;
    source_ = nullptr;
  }
  if (text_.empty()) return false;
  unfinished_ = true;
  ++number_;
  return true;
}

}  // namespace cw::fabric
