#pragma once

#include <map>

#include "deploy/blueprint.h"
#include "os/file.h"

namespace cw::deploy {

/// Our program or plugin, as a file on this machine.
struct Binary {
  os::Path path;
  std::string fault;  ///< Why it cannot be installed; empty if it can.
  std::string signature;
  std::string architecture;
  std::string libc;    ///< The oldest glibc that will load it: "2.34".
  std::string opensm;  ///< The release that a plugin was built for.
};

Binary describe_binary(const os::Path& path, const Result<std::string>& content);

/// The files that hosts can be given.
struct Builds {
  struct Pair {
    Binary program;
    Binary plugin;
  };

  /// The program that is running with its own plugin, and those that the cluster file names.
  static Builds read(const Cluster& cluster, const os::Path& own_program);

  /// Where that host has them.
  [[nodiscard]] Names paths_on(const Machine& machine) const;

  /// What belongs at one of those paths on a host of that architecture.
  [[nodiscard]] const Binary& at(const std::string& path, const std::string& architecture) const;

  OsFamily family = OsFamily::debian;
  Pair own;
  std::map<std::string, Pair> named;
};

/// Whether one release, such as "2.34", precedes another.
bool is_older(std::string_view a, std::string_view b);

}  // namespace cw::deploy
