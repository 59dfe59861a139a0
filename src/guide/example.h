#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "slurm/directory.h"
#include "units/duration.h"

namespace cw::guide {

/// What the request rules say that a job gets on an idle cluster; for an array, each task.
struct Promise {
  std::string partition;
  std::int64_t nodes = 0;
  std::int64_t cpus = 0;
  std::optional<std::int64_t> memory_mib;  ///< Absent where Slurm does not book memory.
  std::int64_t gpus = 0;
  Duration time;
};

/// Something that the guide tells its reader to type.
struct Example {
  std::string page;
  std::string command;

  /// The file that `command` submits, if it submits one.
  std::string script_name;
  std::string script;

  std::optional<Promise> promise;  ///< Absent if it starts no job.
  slurm::Ticket ticket;            ///< Whose job the promise is for.
  std::vector<std::string> hosts;  ///< The nodes that it was planned on, or asks about.
};

/// Where the example's script is, from the pages.
inline std::string script_path(const Example& example) { return "scripts/" + example.script_name; }

/// What stands for the reader's own program.
inline constexpr const char* program = "./my_program";

}  // namespace cw::guide
