#pragma once

#include <string>
#include <vector>

#include "os/file.h"
#include "os/file_tree.h"

namespace cw::os {

/// Lists the files that we wrote, with their checksums.
inline constexpr std::string_view manifest_name = ".clusterwright";

/// Where a file of ours that was edited by hand goes when it is replaced.
inline constexpr std::string_view edits_directory = ".edited";

struct TreeChanges {
  std::vector<std::string> written;
  std::vector<std::string> unchanged;
  std::vector<std::string> removed;
  std::vector<std::string> saved_edits;  ///< Their paths under `edits_directory`.
};

/// Makes `directory` hold `files`, and no longer hold what an earlier call wrote and `files` lacks.
/// All or nothing: after a failure the directory is as it was, and Ctrl-C waits for the end. A file
/// that we did not write is never removed or replaced, and no symbolic link inside is followed.
Result<TreeChanges> write_tree(const Path& directory, const FileTree& files);

/// The same, but what an earlier call wrote and `files` lacks stays, and stays ours.
Result<TreeChanges> update_tree(const Path& directory, const FileTree& files);

/// `write_tree` in each folder that a key names, "" being `directory` itself, all or nothing
/// together. Each has its own manifest. The paths given back are relative to `directory`.
Result<TreeChanges> write_trees(const Path& directory,
                                const std::map<std::string, FileTree>& trees);

/// What the last write to `directory` put there, whether or not it is still there.
Result<std::vector<std::string>> listed_files(const Path& directory);

/// Every file under `directory`, apart from hidden ones at its top.
Result<FileTree> read_tree(const Path& directory);

}  // namespace cw::os
