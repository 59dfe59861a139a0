#pragma once

#include <string>
#include <vector>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "diag/diagnostic.h"
#include "os/file.h"
#include "text/text.h"

namespace cw::fabric {

inline const std::string real_fabrics = "../shared/data/fabrics/";

inline std::string recording(const std::string& name) {
  return os::read_file("tests/fabrics/" + name).value();
}

/// Replaces the first `from`, which must be there.
inline std::string edited(std::string text, std::string_view from, std::string_view to) {
  const auto at = text.find(from);
  EXPECT_NE(at, std::string::npos) << from;
  return at == std::string::npos ? text : text.replace(at, from.size(), to);
}

/// "12 code: message", a line for each.
inline std::string said(const Diagnostics& diagnostics) {
  std::vector<std::string> lines;
  for (const auto& each : diagnostics.sorted())
    lines.push_back(fmt::format("{} {}: {}", each.span.line, each.code.name(), each.message));
  return text::join(lines, "\n");
}

inline std::string codes(const Diagnostics& diagnostics) {
  std::vector<std::string> names;
  for (const auto& each : diagnostics.sorted()) names.emplace_back(each.code.name());
  return text::join(names, " ");
}

}  // namespace cw::fabric
