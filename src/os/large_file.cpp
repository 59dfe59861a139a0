#include "os/large_file.h"

#include <cerrno>
#include <cstdio>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace cw::os {

// Small enough to stay in the processor's cache between the kernel's copy and our reading.
FileReader::FileReader(Descriptor file, Path path)
    : file_(std::move(file)), path_(std::move(path)), buffer_(std::size_t{128} << 10) {}

Result<FileReader> FileReader::open(const Path& path) {
  Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) return system_failure("read " + path.string());
  return FileReader(std::move(file), path);
}

std::string_view FileReader::next() {
  while (status_) {
    const auto count = ::read(file_.get(), buffer_.data(), buffer_.size());
    if (count >= 0) return {buffer_.data(), static_cast<std::size_t>(count)};
    if (errno != EINTR) status_ = system_failure("read " + path_.string());
  }
  return {};
}

Result<Replacement> Replacement::begin(const Path& path) {
  Replacement replacement(path);
  CW_TRY(replacement.create());
  return replacement;
}

Replacement::~Replacement() {
  if (removal_) unlink(hidden_name().c_str());
}

std::string Replacement::hidden_name() const {
  return target_.parent_path() / fmt::format(".{}.{}", target_.filename().string(), getpid());
}

void Replacement::own_hidden_name() {
  removal_ = std::make_unique<LastWish>([name = hidden_name()] { unlink(name.c_str()); });
}

Result<> Replacement::create() {
  const auto what = "write " + path_.string();
  struct stat old{};
  const bool exists = stat(path_.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    file_ = Descriptor(open(path_.c_str(), O_WRONLY | O_CLOEXEC));
    return succeeded(file_.get(), what);
  }
  std::error_code error;
  target_ = std::filesystem::weakly_canonical(std::filesystem::absolute(path_, error), error);
  if (error) return failure("cannot {}: {}", what, error.message());
  CW_TRY(make_directories(target_.parent_path()));

  // A file without a name vanishes even if we are killed. NFS has none such.
  file_ = Descriptor(open(target_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
  if (!file_) {
    const Uninterrupted until_owned;
    file_ = Descriptor(open(hidden_name().c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666));
    if (file_) own_hidden_name();
  }
  CW_TRY(succeeded(file_.get(), what));
  return succeeded(exists ? fchmod(file_.get(), old.st_mode & 0777) : 0, what);
}

Result<> Replacement::write(std::string_view piece) {
  return write_all(file_, piece, path_.native());
}

Result<> Replacement::prepare() {
  if (target_.empty() || is_prepared_) return {};
  const auto what = "write " + path_.string();
  if (removal_) {
    CW_TRY(succeeded(fsync(file_.get()), what));  // NFS may tell of a full disk only now.
  } else {
    const Uninterrupted until_owned;
    const auto itself = fmt::format("/proc/self/fd/{}", file_.get());
    CW_TRY(succeeded(
        linkat(AT_FDCWD, itself.c_str(), AT_FDCWD, hidden_name().c_str(), AT_SYMLINK_FOLLOW),
        what));
    own_hidden_name();
  }
  is_prepared_ = true;
  return {};
}

Result<> Replacement::commit() {
  if (target_.empty()) return {};
  CW_TRY(prepare());
  CW_TRY(succeeded(std::rename(hidden_name().c_str(), target_.c_str()), "write " + path_.string()));
  removal_.reset();
  return {};
}

Result<> write_whole(const Path& path, std::string_view content) {
  auto file = Replacement::begin(path);
  CW_TRY(file);
  CW_TRY(file->write(content));
  return file->commit();
}

}  // namespace cw::os
