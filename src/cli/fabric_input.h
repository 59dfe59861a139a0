#pragma once

#include <optional>
#include <string>

#include "cli/console.h"
#include "compute/workers.h"
#include "fabric/formats/capture.h"
#include "os/file_tree.h"

/// What the `fabric` commands share.
namespace cw::cli {

struct Topology : fabric::Capture {
  std::string file;

  [[nodiscard]] bool sound() const { return !diagnostics.has_errors(); }
};

/// "-" stands for standard input.
os::Path input_path(const std::string& file);

/// Reads a capture, and shows its diagnostics unless they go into JSON.
Result<Topology> load_topology(const std::string& file, const Arguments& arguments);

/// For a command whose JSON has no place for a capture's warnings, which are therefore always
/// shown. Nothing if it has errors, which have then been said.
Result<std::optional<fabric::Fabric>> load_capture(const std::string& file,
                                                   const Arguments& arguments);

/// For a command that needs a sound topology and was given one with errors.
Exit refuse(const Topology& topology, const Arguments& arguments);

/// Writes `files`, unless the directory holds our output and lacks `sign`: it is then another
/// command's, and would be removed.
Result<> write_output(const os::Path& directory, const os::FileTree& files,
                      const std::string& sign);

/// As many as `--threads` says, or else one for each core.
Workers workers_for(const Arguments& arguments);

}  // namespace cw::cli
