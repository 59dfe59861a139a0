#pragma once

#include <optional>
#include <string>

#include "cli/console.h"
#include "cli/files.h"
#include "fabric/formats/capture.h"

/// What the `fabric` commands share.
namespace cw::cli {

struct FabricArguments : Arguments {
  std::string topology;
  std::string tables;
  std::string path_sls;
  int lanes = 1;
  int threads = 0;  ///< 0 for one on each core.
  bool all_lids = false;

  std::string design;  ///< A file, or a design in one word.
  std::string shape;   ///< More options for such a word: ",radix=8".
  std::string network;
  std::string speed;
  bool shuffle = false;
  int cut = 0;
  int lose = 0;
  std::uint64_t seed = 1;
};

struct Topology : fabric::Capture {
  std::string file;

  [[nodiscard]] bool sound() const { return !diagnostics.has_errors(); }
};

/// Reads a capture, and shows its diagnostics unless they go into JSON.
Result<Topology> load_topology(const std::string& file, const Arguments& arguments);

/// For a command whose JSON has no place for a capture's warnings, which are therefore always
/// shown. Nothing if it has errors, which have then been said.
Result<std::optional<fabric::Fabric>> load_capture(const std::string& file,
                                                   const Arguments& arguments);

/// For a command that needs a sound topology and was given one with errors.
Exit refuse(const Topology& topology, const Arguments& arguments);

void topology_option(Command command, FabricArguments& options);
void network_option(Command command, FabricArguments& options);
void lanes_option(Command command, FabricArguments& options);

}  // namespace cw::cli
