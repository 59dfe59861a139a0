#include "campaign/results_folder.h"

#include "diag/limits/excess.h"
#include "diag/limits/records.h"
#include "os/gzip.h"
#include "text/prose.h"

namespace cw::campaign {

Result<std::string> read_output(const os::Path& file) {
  auto content = os::read_unpacked(file, limits::output_bytes);
  CW_TRY(content);
  if (const auto excess = limits::excess_of_lines(*content, limits::output_lines))
    return failure("{} {}", text::printable(file.string()), *excess);
  return content;
}

Result<judge::Folder> open_results(const os::Path& folder) {
  if (std::error_code absent; std::filesystem::is_regular_file(folder, absent)) {
    return judge::Folder{.files = {folder.filename()},
                         .read = [folder](const std::string&) { return read_output(folder); }};
  }
  judge::Folder results{
      .read = [folder](const std::string& file) { return read_output(folder / file); }};
  const auto prefix = (folder / "").native().size();
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry(folder, error), end;
       !error && entry != end; entry.increment(error)) {
    if (entry->path().filename().native().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (std::error_code dangling; entry->is_regular_file(dangling)) {
      results.files.push_back(entry->path().native().substr(prefix));
    }
  }
  if (error)
    return failure("cannot read {}: {}", text::printable(folder.string()), error.message());
  std::ranges::sort(results.files);
  return results;
}

}  // namespace cw::campaign
