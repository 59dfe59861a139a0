#include "os/file.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <span>

#include <fcntl.h>
#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/interrupt.h"

namespace cw::os {

tl::unexpected<Error> system_failure(std::string_view what) {
  return failure("cannot {}: {}", what, std::generic_category().message(errno));
}

Result<> succeeded(long status, std::string_view what) {
  if (status < 0) return system_failure(what);
  return {};
}

void Descriptor::close() {
  if (number_ >= 0) ::close(std::exchange(number_, -1));
}

Result<Pipe> make_pipe() {
  std::array<int, 2> ends{};
  CW_TRY(succeeded(pipe2(ends.data(), O_CLOEXEC), "make a pipe"));
  return Pipe{Descriptor(ends[0]), Descriptor(ends[1])};
}

bool read_some(const Descriptor& from, std::string& out) {
  std::array<char, 16384> buffer{};
  errno = 0;
  const auto count = ::read(from.get(), buffer.data(), buffer.size());
  if (count > 0) out.append(buffer.data(), count);
  return count > 0 || errno == EINTR;
}

Result<> write_all(const Descriptor& to, std::string_view content, std::string_view name) {
  while (!content.empty()) {
    const auto count = ::write(to.get(), content.data(), content.size());
    if (count < 0 && errno != EINTR) return system_failure(fmt::format("write {}", name));
    if (count > 0) content.remove_prefix(count);
  }
  return {};
}

Result<std::string> read_file(const Path& path, std::size_t most) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string content;
  // Growing would copy a large file again and again.
  if (struct stat status{}; file && fstat(file.get(), &status) == 0 && status.st_size > 1 << 20)
    content.reserve(std::min<std::size_t>(status.st_size, most) + (1 << 20));
  while (file && content.size() <= most && read_some(file, content)) {
  }
  if (!file || errno != 0) return system_failure("read " + path.string());
  return content;
}

Result<> create_file(const Path& path, std::string_view content, unsigned mode) {
  const Uninterrupted whole;
  if (path.has_parent_path()) CW_TRY(make_directories(path.parent_path()));
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
  if (!file) return system_failure("create " + path.string());
  auto written = write_all(file, content, path.string());
  if (written) written = succeeded(fchmod(file.get(), mode), "set the mode of " + path.string());
  // NFS may tell of a full disk only when the file is closed.
  if (written)
    written = succeeded(::close(fcntl(file.get(), F_DUPFD_CLOEXEC, 0)), "write " + path.string());
  if (!written) unlink(path.c_str());
  return written;
}

Result<> write_existing(const Path& path, std::string_view content) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CLOEXEC));
  if (!file) return system_failure("open " + path.string());
  return write_all(file, content, path.string());
}

Result<> make_directories(const Path& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) return failure("cannot make the directory {}: {}", path.string(), error.message());
  return {};
}

bool exists(const Path& path) {
  struct stat status{};
  return lstat(path.c_str(), &status) == 0;
}

std::vector<std::string> find_files(const std::string& pattern) {
  glob_t found{};
  glob(pattern.c_str(), 0, nullptr, &found);
  const std::span paths(found.gl_pathv, found.gl_pathc);
  std::vector<std::string> files(paths.begin(), paths.end());
  globfree(&found);
  std::erase_if(files, [](const std::string& path) {
    std::error_code error;
    return !std::filesystem::is_regular_file(path, error);
  });
  return files;
}

}  // namespace cw::os
