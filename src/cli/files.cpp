#include "cli/files.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "diag/limits/descriptions.h"
#include "text/prose.h"

namespace cw::cli {

os::Path input_path(const std::string& file) { return file == "-" ? "/dev/stdin" : file; }

std::string input_name(const std::string& file) {
  return file == "-" ? "standard input" : text::printable(file);
}

Result<std::string> read_job_script(const std::string& file) {
  constexpr auto longest = limits::job_script::bytes;
  auto script = os::read_file(input_path(file), longest);
  if (script && script->size() > longest)
    return failure("{} is larger than the {} that Slurm takes", input_name(file),
                   to_string(Bytes{longest}));
  return script;
}

Result<> check_output(const os::Path& directory, const std::string& sign) {
  const auto earlier = os::listed_files(directory);
  CW_TRY(earlier);
  const auto is_there = [&](const std::string& path) { return os::exists(directory / path); };
  if (!contains(*earlier, sign) && std::ranges::any_of(*earlier, is_there))
    return failure("{} holds the output of another command, which this would replace",
                   text::quote(directory.string()));
  return {};
}

Result<os::TreeChanges> write_output(const os::Path& directory, const os::FileTree& files,
                                     const std::string& sign) {
  CW_TRY(check_output(directory, sign));
  auto changes = os::write_tree(directory, files);
  CW_TRY(changes);
  for (auto& path : changes->saved_edits) path = directory / path;
  warn_of_saved_edits(changes->saved_edits);
  return changes;
}

Json json_of_changes(const os::TreeChanges& changes) {
  return {{"written", changes.written},
          {"unchanged", changes.unchanged},
          {"removed", changes.removed},
          {"saved_edits", changes.saved_edits}};
}

std::string summary_of(const std::string& directory, const os::TreeChanges& changes) {
  return fmt::format("{}: {} written, {} unchanged, {} removed", text::printable(directory),
                     changes.written.size(), changes.unchanged.size(), changes.removed.size());
}

}  // namespace cw::cli
