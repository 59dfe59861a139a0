#include "lab/log_excerpt.h"

#include <algorithm>

#include "model/cluster.h"
#include "text/mentions.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::lab {
namespace {

/// Errors that a healthy lab logs too. `line` is in lower case.
bool is_noise(const std::string& line) {
  return text::mentions(line, {"recommended values", "could not open", "information may be lost",
                               "no job state file", "no node state file", "no reservation state",
                               "no trigger state", "node configuration differs"});
}

}  // namespace

std::string log_excerpt(std::string_view log) {
  constexpr std::size_t most = 6;
  const auto lines = text::words(log, "\n");
  std::vector<std::string> fatal;
  std::vector<std::string> errors;
  for (const auto& line : lines) {
    const auto lower = text::lower(line);
    const bool is_fatal = text::mentions(lower, {"fatal"});
    const bool is_error = text::mentions(lower, {"error"}) && !is_noise(lower);
    auto& kind = is_fatal ? fatal : errors;
    if ((is_fatal || is_error) && !contains(kind, line)) kind.push_back(line);
  }
  if (fatal.empty() && errors.empty()) errors = lines;

  std::string excerpt;
  for (const auto* kind : {&fatal, &errors}) {
    for (auto i = kind->size() - std::min(most, kind->size()); i < kind->size(); ++i)
      excerpt += "\n    " + text::printable((*kind)[i]);
  }
  return excerpt;
}

}  // namespace cw::lab
