#pragma once

#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

#include "os/file.h"

/// How labs are found. Each holds an abstract Unix socket named for its user and itself, which the
/// kernel frees when the lab ends, so there is no file to go stale and no process id to be reused.
namespace cw::lab::registry {

/// Fails if this user has a lab of that name. The lab's PID 1 must then call `announce`.
Result<os::Descriptor> claim(const std::string& name);
Result<> announce(const os::Descriptor& claim);

/// Closes the connections that `find` has left waiting.
void dismiss_callers(const os::Descriptor& claim);

/// The names of this user's labs, sorted. One that `deliver` started for itself, "deliver-PID", is
/// left out, so that nothing comes upon it unasked.
std::vector<std::string> names();

/// The lab's PID 1, as this process sees it.
std::optional<pid_t> find(const std::string& name);

}  // namespace cw::lab::registry
