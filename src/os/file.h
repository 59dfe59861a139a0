#pragma once

#include <filesystem>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "diag/result.h"

namespace cw::os {

using Path = std::filesystem::path;

/// "cannot WHAT: REASON", with the reason from errno.
tl::unexpected<Error> system_failure(std::string_view what);

/// Success if a system call returned 0 or more, and otherwise `system_failure(what)`.
Result<> succeeded(long status, std::string_view what);

/// An open file descriptor, closed with its owner.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  [[nodiscard]] int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }
  void close();

 private:
  int number_;
};

struct Pipe {
  Descriptor read;
  Descriptor write;
};

Result<Pipe> make_pipe();

/// Appends what one read gives. Returns false at the end of the file, or on an error.
bool read_some(const Descriptor& from, std::string& out);

Result<> write_all(const Descriptor& to, std::string_view content, std::string_view name);

/// Stops soon after `most` bytes, so that the caller can refuse a file without holding all of it.
Result<std::string> read_file(const Path& path,
                              std::size_t most = std::numeric_limits<std::size_t>::max());

/// Makes a file that must not exist yet, and its directories. It leaves none behind if it fails.
Result<> create_file(const Path& path, std::string_view content, unsigned mode = 0644);

/// Writes to a file that exists, such as one under /proc.
Result<> write_existing(const Path& path, std::string_view content);

Result<> make_directories(const Path& path);
bool exists(const Path& path);

/// The regular files that match a shell pattern, sorted.
std::vector<std::string> find_files(const std::string& pattern);

}  // namespace cw::os
