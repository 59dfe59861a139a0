#include "node/purge.h"

#include <algorithm>
#include <optional>

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include "diag/limits/records.h"
#include "model/storage.h"
#include "text/prose.h"

namespace cw::node {
namespace {

using Status = struct statx;

/// With an empty name, of the directory itself.
std::optional<Status> status_of(int directory, const char* name) {
  Status status;
  constexpr int flags = AT_SYMLINK_NOFOLLOW | AT_NO_AUTOMOUNT | AT_EMPTY_PATH;
  if (statx(directory, name, flags, STATX_BASIC_STATS, &status) != 0) return std::nullopt;
  return status;
}

bool shares_device(const Status& a, const Status& b) {
  return a.stx_dev_major == b.stx_dev_major && a.stx_dev_minor == b.stx_dev_minor;
}

bool is_same(const std::optional<Status>& a, const Status& b) {
  return a && shares_device(*a, b) && a->stx_ino == b.stx_ino;
}

/// Without changing its time of access, where the kernel lets us.
os::Descriptor open_directory(int parent, const char* name) {
  constexpr int flags = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;
  os::Descriptor directory(openat(parent, name, flags | O_NOATIME));
  return directory || errno != EPERM ? std::move(directory)
                                     : os::Descriptor(openat(parent, name, flags));
}

class Walk {
 public:
  explicit Walk(const PurgeRequest& request) : request_(&request) {}

  PurgeTally from(const os::Descriptor& root, const Status& status) && {
    enter({root.get(), status});
    return std::move(tally_);
  }

 private:
  struct Level {
    int descriptor;
    Status status;
  };

  void enter(const Level& level) {
    levels_.push_back(level);
    std::vector<char> buffer(1 << 15);
    ssize_t size = 0;
    while ((size = getdents64(level.descriptor, buffer.data(), buffer.size())) > 0) {
      for (ssize_t at = 0; at < size;) {
        const auto* entry = reinterpret_cast<const dirent64*>(&buffer[at]);
        at += entry->d_reclen;
        if (const std::string_view name = entry->d_name; name != "." && name != "..")
          visit(entry->d_name);
      }
    }
    if (size < 0) fail("list");
    levels_.pop_back();
  }

  void visit(const char* name) {
    const auto length = path_.size();
    (path_ += length == 0 ? "" : "/") += name;
    if (!is_kept(name)) examine(name);
    path_.resize(length);
  }

  void examine(const char* name) {
    const auto status = status_of(here(), name);
    if (!status) return fail("look at");
    if (is_elsewhere(*status)) {
      ++tally_.mounts;
    } else if (S_ISDIR(status->stx_mode)) {
      descend(name, *status);
    } else if (S_ISREG(status->stx_mode) || S_ISLNK(status->stx_mode)) {
      consider(name, *status);
    }
  }

  void descend(const char* name, const Status& status) {
    if (levels_.size() >= limits::purge_depth) {
      return note(fmt::format("{} is more than {} directories deep", text::quote(path_),
                              limits::purge_depth));
    }
    const auto directory = open_directory(here(), name);
    if (!directory) return fail("open");
    const auto opened = status_of(directory.get(), "");
    if (!is_same(opened, status) || is_elsewhere(opened.value_or(status))) return;
    enter({directory.get(), status});
    // Its age is from before the walk, which changes it. Listing a directory is not using it.
    const bool is_idle = is_old(status, {true, false, request_->by.changed});
    if (request_->deletes && is_idle && levels_.size() > 1 && is_under_root() &&
        is_same(status_of(here(), name), status) && unlinkat(here(), name, AT_REMOVEDIR) == 0)
      ++tally_.directories_deleted;
  }

  void consider(const char* name, const Status& status) {
    ++tally_.scanned;
    const auto& by = request_->by;
    if (!is_old(status, by)) {
      if (by.changed && (by.modified || by.accessed) &&
          is_old(status, {by.modified, by.accessed, false}))
        ++tally_.only_changed;
      return;
    }
    ++tally_.old;
    tally_.bytes += static_cast<std::int64_t>(status.stx_size);
    if (request_->found) request_->found(path_, static_cast<std::int64_t>(status.stx_size));
    if (!request_->deletes || !is_under_root()) return;
    const auto again = status_of(here(), name);
    if (!is_same(again, status) || !is_old(again.value_or(status), by)) return;
    if (unlinkat(here(), name, 0) != 0) return fail("delete");
    ++tally_.deleted;
  }

  [[nodiscard]] int here() const { return levels_.back().descriptor; }

  /// A bind mount can be of the same device.
  [[nodiscard]] bool is_elsewhere(const Status& status) const {
    return (status.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0 ||
           (S_ISDIR(status.stx_mode) && !shares_device(status, levels_.front().status));
  }

  /// A descriptor follows its directory wherever someone moves it.
  [[nodiscard]] bool is_under_root() const {
    for (auto level = levels_.size() - 1; level > 0; --level) {
      if (!is_same(status_of(levels_[level].descriptor, ".."), levels_[level - 1].status))
        return false;
    }
    return true;
  }

  [[nodiscard]] bool is_old(const Status& status, FileTimes by) const {
    const auto passes = [&](bool counts, const statx_timestamp& time) {
      return !counts || time.tv_sec < request_->before;
    };
    return passes(by.modified, status.stx_mtime) && passes(by.accessed, status.stx_atime) &&
           passes(by.changed, status.stx_ctime);
  }

  [[nodiscard]] bool is_kept(const char* name) const {
    return std::ranges::any_of(request_->keep, [&](const std::string& pattern) {
      if (pattern.find('/') == std::string::npos) return fnmatch(pattern.c_str(), name, 0) == 0;
      return fnmatch(pattern.c_str() + (pattern.starts_with("./") ? 2 : 0), path_.c_str(),
                     FNM_PATHNAME) == 0;
    });
  }

  /// What has gone, or has been replaced, is no failure.
  void fail(std::string_view verb) {
    if (errno == ENOENT || errno == ENOTDIR || errno == ELOOP || errno == ESTALE || errno == EISDIR)
      return;
    note(os::system_failure(fmt::format("{} {}", verb, text::quote(path_))).value().message);
  }

  void note(std::string message) {
    constexpr std::int64_t most_told = 20;
    if (++tally_.failures <= most_told) tally_.first_failures.push_back(std::move(message));
  }

  const PurgeRequest* request_;
  std::vector<Level> levels_;
  std::string path_;
  PurgeTally tally_;
};

/// A pattern that could match nothing would delete what it was meant to keep.
Result<std::string> from_root(std::string pattern, const os::Path& given, const os::Path& real) {
  while (pattern.size() > 1 && pattern.ends_with('/')) pattern.pop_back();
  if (!pattern.starts_with('/')) return pattern;
  for (const auto& root : {given.string(), real.string()}) {
    if (is_within(pattern, root) && pattern.size() > root.size())
      return "." + pattern.substr(root.size());
  }
  return failure("cannot keep {}: it is not below {}", text::quote(pattern),
                 text::quote(given.string()));
}

}  // namespace

Result<PurgeTally> purge(const PurgeRequest& request) {
  auto given = request.root.lexically_normal();
  if (!given.has_filename()) given = given.parent_path();
  const auto name = text::quote(given.string());
  std::error_code error;
  const auto real = std::filesystem::canonical(given, error);
  if (error) return failure("cannot open {}: {}", name, error.message());
  if (std::filesystem::is_symlink(given, error))
    return failure("{} is a link, and none is followed; name {} if you mean that", name,
                   text::quote(real.string()));
  if (is_system_directory(real.string()))
    return failure("{} belongs to the operating system, and is not purged", name);

  auto settled = request;
  for (auto& pattern : settled.keep) {
    const auto relative = from_root(pattern, given, real);
    CW_TRY(relative);
    pattern = *relative;
  }
  const auto root = open_directory(AT_FDCWD, real.c_str());
  const auto status = root ? status_of(root.get(), "") : std::nullopt;
  if (!status) return os::system_failure("open " + name);
  return Walk(settled).from(root, *status);
}

}  // namespace cw::node
