#pragma once

#include <optional>
#include <span>
#include <string>

#include "model/settings.h"
#include "os/file.h"

namespace cw::lab {

struct Need {
  std::string_view program;
  std::string_view package;
};

/// A PATH that gives those programs, and then the system's. An error names what is missing.
Result<std::string> find_programs(std::span<const Need> programs);

/// Where this program is.
os::Path own_path();

/// A file that came with this program, in its build tree or under its prefix.
std::optional<os::Path> find_beside_us(std::string_view name);

/// What this machine offers a lab.
struct Installation {
  std::string slurm_release;  ///< "22.05.8".
  SlurmVersion slurm_version;
  std::string search_path;
  std::optional<os::Path> mpi_probe;

  /// Without root, the lab has one user, who is root inside it.
  bool single_user = false;
};

/// Finds the programs in PATH and tries the namespaces. An error says why no lab can run here.
Result<Installation> find_installation();

}  // namespace cw::lab
