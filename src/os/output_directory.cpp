#include "os/output_directory.h"

#include <algorithm>
#include <optional>
#include <set>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#include <zlib.h>

#include "os/interrupt.h"
#include "text/text.h"

namespace cw::os {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view manifest_header =
    "# The files that Clusterwright wrote here. It removes no others.\n";
constexpr std::string_view staging_name = ".clusterwright.new";

/// Checksums by path.
using Manifest = std::map<std::string, std::string>;

std::string checksum(const std::string& content) {
  return fmt::format("{:08x}",
                     crc32_z(0, reinterpret_cast<const Bytef*>(content.data()), content.size()));
}

Result<Manifest> read_manifest(const Path& directory) {
  const auto path = directory / manifest_name;
  if (!os::exists(path)) return {};
  const auto content = read_file(path);
  CW_TRY(content);
  if (!content->starts_with(manifest_header.substr(0, manifest_header.size() - 1))) {
    return failure("{} was not written by Clusterwright; move it away", path.string());
  }
  Manifest manifest;
  for (const auto& line : text::words(*content, "\r\n")) {
    const auto space = line.find(' ');
    if (line.starts_with('#') || space == std::string::npos) continue;
    const auto name = line.substr(space + 1);
    if (!name.starts_with('/') && std::ranges::count(text::split(name, '/'), "..") == 0)
      manifest[name] = line.substr(0, space);
  }
  return manifest;
}

/// The file at `relative`, if there is one; an error if anything else is there or on the way.
Result<std::optional<File>> present_file(const Path& directory, const Path& relative) {
  auto path = directory;
  for (const auto& part : relative) {
    path /= part;
    std::error_code error;
    const auto status = fs::symlink_status(path, error);
    if (status.type() == fs::file_type::not_found) return std::nullopt;
    if (error) return failure("cannot examine {}: {}", path.string(), error.message());
    if (path != directory / relative && fs::is_directory(status)) continue;
    if (path != directory / relative || !fs::is_regular_file(status)) break;
    return read_file(path).map([&](std::string content) {
      return std::optional(File{std::move(content), static_cast<unsigned>(status.permissions())});
    });
  }
  return failure("{} is in the way; move it, or choose another directory", path.string());
}

/// Renames that are all done or all undone. New files wait in a staging directory, and the files
/// that they replace go there, so nothing is lost before the last rename has worked.
class Transaction {
 public:
  explicit Transaction(Path directory)
      : directory_(std::move(directory)), staging_(directory_ / staging_name) {
    fs::remove_all(staging_, ignored_);
  }
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction() { fs::remove_all(staging_, ignored_); }

  Result<> put(const std::string& path, const File& file) {
    const auto staged = staging_ / "new" / path;
    if (const auto made = create_file(staged, file.content, file.mode); !made) {
      const auto& message = made.error().message;  // The user knows nothing of our staging.
      return failure("cannot write {}{}", (directory_ / path).string(),
                     message.substr(message.rfind(": ")));
    }
    if (is_in_new_directory(path)) return {};
    // A directory that is new moves in one piece.
    Path moved;
    for (const auto& part : Path(path)) {
      if (!os::exists(directory_ / (moved /= part))) break;
    }
    if (os::exists(directory_ / moved)) remove(path);
    if (arriving_.insert(moved).second)
      moves_.emplace_back(staging_ / "new" / moved, directory_ / moved);
    return {};
  }

  /// If so, the disk need not be asked what is there.
  [[nodiscard]] bool is_in_new_directory(const std::string& path) const {
    for (auto end = path.find('/'); end != std::string::npos; end = path.find('/', end + 1)) {
      if (arriving_.contains(path.substr(0, end))) return true;
    }
    return false;
  }

  void remove(const std::string& path) {
    moves_.emplace_back(directory_ / path, staging_ / "old" / path);
  }

  Result<> commit() {
    for (std::size_t done = 0; done < moves_.size(); ++done) {
      const auto& [from, to] = moves_[done];
      auto moved = make_directories(to.parent_path());
      if (moved)
        moved = succeeded(std::rename(from.c_str(), to.c_str()),
                          fmt::format("move {} to {}", from.string(), to.string()));
      if (moved) continue;
      while (done-- > 0) fs::rename(moves_[done].second, moves_[done].first, ignored_);
      return moved;
    }
    for (const auto& [from, to] : moves_) prune(from);
    return {};
  }

 private:
  /// Removes the directories that taking `file` away has left empty.
  void prune(const Path& file) const {
    for (auto parent = file.parent_path();
         parent / "" != directory_ / "" && rmdir(parent.c_str()) == 0;) {
      parent = parent.parent_path();
    }
  }

  Path directory_;
  Path staging_;
  std::vector<std::pair<Path, Path>> moves_;
  std::set<std::string> arriving_;
  std::error_code ignored_;
};

/// What becomes of a file that an earlier call wrote, and this one does not.
enum class Leftovers : std::uint8_t { removed, kept };

/// Adds the changes of one folder to a transaction.
class TreeWriter {
 public:
  TreeWriter(Path top, const std::string& folder, Transaction& transaction, TreeChanges& changes)
      : top_(std::move(top)),
        prefix_(folder.empty() ? "" : folder + '/'),
        transaction_(&transaction),
        changes_(&changes) {}

  Result<> write(const FileTree& files, Leftovers leftovers) {
    auto earlier = read_manifest(top_ / prefix_);
    CW_TRY(earlier);
    earlier_ = std::move(*earlier);
    auto listed = leftovers == Leftovers::kept ? earlier_ : Manifest();
    for (const auto& [path, file] : files) {
      CW_TRY(update(path, file));
      listed[path] = checksum(file.content);
    }
    for (const auto& [path, sum] : earlier_) {
      if (!listed.contains(path)) CW_TRY(remove(path));
    }
    File manifest{std::string(manifest_header)};
    for (const auto& [path, sum] : listed) manifest.content += fmt::format("{} {}\n", sum, path);
    return transaction_->put(prefix_ + std::string(manifest_name), manifest);
  }

 private:
  Result<> update(const std::string& path, const File& file) {
    const auto place = prefix_ + path;
    const auto found =
        transaction_->is_in_new_directory(place) ? std::nullopt : present_file(top_, place);
    CW_TRY(found);
    const auto& present = *found;
    if (present == file) {
      changes_->unchanged.push_back(place);
      return {};
    }
    if (present && present->content != file.content) {
      if (!earlier_.contains(path)) {
        return failure(
            "{} exists and was not written by Clusterwright; move it, or choose another directory",
            (top_ / place).string());
      }
      CW_TRY(save_if_edited(path, *present));
    }
    changes_->written.push_back(place);
    return transaction_->put(place, file);
  }

  Result<> remove(const std::string& path) {
    const auto place = prefix_ + path;
    const auto present = present_file(top_, place);
    if (!present || !*present) return {};
    CW_TRY(save_if_edited(path, **present));
    transaction_->remove(place);
    changes_->removed.push_back(place);
    return {};
  }

  Result<> save_if_edited(const std::string& path, const File& present) {
    const auto sum = checksum(present.content);
    if (sum == earlier_.at(path)) return {};
    const auto copy = fmt::format("{}{}/{}.{}", prefix_, edits_directory, path, sum);
    CW_TRY(present_file(top_, copy));
    changes_->saved_edits.push_back(copy);
    return transaction_->put(copy, present);
  }

  Path top_;
  std::string prefix_;
  Manifest earlier_;
  Transaction* transaction_;
  TreeChanges* changes_;
};

using Folders = std::map<std::string, const FileTree*>;

Result<TreeChanges> transact(const Path& directory, const Folders& folders, Leftovers leftovers) {
  const Uninterrupted whole;
  Transaction transaction(directory);
  TreeChanges changes;
  for (const auto& [folder, files] : folders)
    CW_TRY(TreeWriter(directory, folder, transaction, changes).write(*files, leftovers));
  CW_TRY(transaction.commit());
  return changes;
}

Result<TreeChanges> write_folders(const Path& directory, const Folders& folders,
                                  Leftovers leftovers) {
  const bool is_new = !os::exists(directory);
  CW_TRY(make_directories(directory));
  const Descriptor lock(open(directory.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!lock) return system_failure("open " + directory.string());
  flock(lock.get(), LOCK_EX);  // Two runs take turns, on the file systems that have locks.
  auto changes = transact(directory, folders, leftovers);
  if (!changes && is_new) rmdir(directory.c_str());
  return changes;
}

}  // namespace

Result<TreeChanges> write_tree(const Path& directory, const FileTree& files) {
  return write_folders(directory, {{"", &files}}, Leftovers::removed);
}

Result<TreeChanges> update_tree(const Path& directory, const FileTree& files) {
  return write_folders(directory, {{"", &files}}, Leftovers::kept);
}

Result<TreeChanges> write_trees(const Path& directory,
                                const std::map<std::string, FileTree>& trees) {
  Folders folders;
  for (const auto& [folder, files] : trees) folders[folder] = &files;
  return write_folders(directory, folders, Leftovers::removed);
}

Result<std::vector<std::string>> listed_files(const Path& directory) {
  const auto manifest = read_manifest(directory);
  CW_TRY(manifest);
  std::vector<std::string> paths;
  for (const auto& [path, sum] : *manifest) paths.push_back(path);
  return paths;
}

Result<FileTree> read_tree(const Path& directory) {
  FileTree files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(directory, error), end; !error && entry != end;
       entry.increment(error)) {
    const auto relative = entry->path().lexically_relative(directory).string();
    if (relative.starts_with('.') || !entry->is_regular_file(error)) continue;
    auto content = read_file(entry->path());
    CW_TRY(content);
    files[relative] = {std::move(*content),
                       static_cast<unsigned>(entry->status(error).permissions())};
  }
  if (error) return failure("cannot read {}: {}", directory.string(), error.message());
  return files;
}

}  // namespace cw::os
