#include "fabric/formats/stream.h"

#include "diag/limits/records.h"

namespace cw::fabric {

bool Lines::next_across_pieces() {
  text_ = std::exchange(rest_, {});
  if (source_) {
    joined_ = text_;
    for (auto piece = source_(); !piece.empty() && joined_.size() <= limits::record_line_bytes;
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
