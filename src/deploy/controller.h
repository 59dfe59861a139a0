#pragma once

#include <optional>

#include "deploy/reach.h"
#include "os/child.h"

/// What a deploy keeps on the controller, so that every administrator sees the same.
namespace cw::deploy {

/// Held for as long as the child lives. A connection holds it, so one that is cut leaves no stale
/// lock.
Result<os::Child> take_lock(const Reach& reach, const std::string& controller);

/// A cluster file that was deployed.
struct Release {
  int number = 0;
  std::string source;
};

/// Makes the file the current release, and gives its number. One that is the same as the current
/// makes no new release.
Result<int> save_release(const Reach& reach, const std::string& controller,
                         const std::string& source);

/// Without a number, the one that was current when the current one came.
Result<Release> find_release(const Reach& reach, const std::string& controller,
                             std::optional<int> number);

/// For a restore that is complete. Until then, a restore that is run again finds the same release.
Result<> make_current(const Reach& reach, const std::string& controller, int number);

}  // namespace cw::deploy
