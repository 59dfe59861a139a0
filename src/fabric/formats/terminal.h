#pragma once

#include <string>
#include <string_view>

#include "fabric/formats/stream.h"

namespace cw::fabric {

/// Whether `as_displayed` would change anything.
bool has_terminal_codes(std::string_view text);

/// What a terminal shows of a recorded session: no byte order mark, colours, window titles or
/// carriage returns, nor what was written over. All spaces are plain, and lines keep their numbers.
std::string as_displayed(std::string_view text);

/// The same for one line. It is kept in `scratch` if it differs.
std::string_view displayed_line(std::string_view line, std::string& scratch);

/// Makes newlines of the carriage returns of a file that ends its lines with those alone.
Source with_newlines(Source source);

}  // namespace cw::fabric
