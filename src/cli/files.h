#pragma once

#include <string>

#include "cli/console.h"
#include "os/output_directory.h"

/// The files that a command line names.
namespace cw::cli {

/// "-" stands for standard input.
os::Path input_path(const std::string& file);

/// The same file, as a message calls it.
std::string input_name(const std::string& file);

/// A job script, unless it is larger than Slurm takes.
Result<std::string> read_job_script(const std::string& file);

/// `sign` is a file that this command always writes. A directory that holds our files and was not
/// given that one is another command's, and is refused, since they would be removed.
Result<> check_output(const os::Path& directory, const std::string& sign);

/// Checks that, writes `files`, and warns of hand edits, whose paths then begin with `directory`.
Result<os::TreeChanges> write_output(const os::Path& directory, const os::FileTree& files,
                                     const std::string& sign);

/// `written`, `unchanged`, `removed` and `saved_edits`.
Json json_of_changes(const os::TreeChanges& changes);

/// "config: 3 written, 40 unchanged, 0 removed".
std::string summary_of(const std::string& directory, const os::TreeChanges& changes);

}  // namespace cw::cli
