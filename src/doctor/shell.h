#pragma once

#include <functional>
#include <string>
#include <vector>

#include "os/process.h"
#include "text/mentions.h"

namespace cw::doctor {

/// Where jobs are submitted. All that the doctor learns, it learns through this.
struct Shell {
  /// Several threads may call it at once.
  std::function<os::Outcome(const os::Words&, Duration timeout)> run;
  bool in_lab = false;

  /// The standard output of a command that must succeed.
  [[nodiscard]] Result<std::string> ask(const os::Words& words) const;

  /// The lines that a command prints, whether or not it succeeds.
  [[nodiscard]] std::vector<std::string> lines(const os::Words& words) const;
};

using text::mentions;

}  // namespace cw::doctor
