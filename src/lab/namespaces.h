#pragma once

#include <string>

#include "os/file.h"

namespace cw::lab {

/// Moves this process into new network, mount, host-name and IPC namespaces, and makes its next
/// child PID 1 of a new one. For a single user it first becomes root of a user namespace.
Result<> enter_namespaces(bool single_user);

/// Tries that in a child. An error says what to do about it.
Result<> try_namespaces(bool single_user);

Result<> mount(const std::string& source, const os::Path& target, const char* type,
               unsigned long flags = 0, const char* options = nullptr);

/// Makes `target`, with any parents, and mounts an empty file system in memory on it.
Result<> mount_tmpfs(const os::Path& target, const char* options = "mode=755");

/// Shows `source`, a directory or a file, at `target`, which is made if it does not exist.
Result<> bind(const os::Path& source, const os::Path& target);

/// A path of that process's mount namespace, as this process reaches it.
os::Path seen_by(pid_t process, const os::Path& path);

}  // namespace cw::lab
