#include "import/notes.h"

namespace cw::import {

void Notes::add(Code code, Place place, std::string message, std::string fix) {
  has_error_ |= code.severity() == Severity::error;
  if (++counts_[code.index()] > Diagnostics::most_per_code) {
    ++omitted_;
  } else {
    kept_.push_back({{code, std::move(message), std::move(fix)}, std::move(place)});
  }
}

}  // namespace cw::import
