#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "os/file.h"
#include "os/interrupt.h"

/// Files that are too large to hold in memory.
namespace cw::os {

class FileReader {
 public:
  static Result<FileReader> open(const Path& path);

  /// The next piece, valid until the next call. It is empty at the end, and after a failure.
  std::string_view next();
  [[nodiscard]] const Result<>& status() const { return status_; }

 private:
  FileReader(Descriptor file, Path path);

  Descriptor file_;
  Path path_;
  std::vector<char> buffer_;
  Result<> status_;
};

/// A file that takes the place of `path` at `commit`, whole and at once. Until then, and if that
/// never comes, `path` is as it was. A device or a pipe is simply written to.
class Replacement {
 public:
  static Result<Replacement> begin(const Path& path);

  Replacement(Replacement&& other) noexcept = default;
  Replacement& operator=(Replacement&&) = delete;
  ~Replacement();

  Result<> write(std::string_view piece);

  /// Does all of `commit` that a full disk can stop, for files that take their places together.
  Result<> prepare();
  Result<> commit();

 private:
  explicit Replacement(Path path) : path_(std::move(path)) {}
  Result<> create();
  [[nodiscard]] std::string hidden_name() const;
  void own_hidden_name();

  Path path_;
  Path target_;  ///< With symbolic links followed; empty for a device or a pipe.
  Descriptor file_;
  std::unique_ptr<LastWish> removal_;  ///< While it stands under its hidden name.
  bool is_prepared_ = false;
};

/// The whole of a `Replacement`, for content that is at hand.
Result<> write_whole(const Path& path, std::string_view content);

}  // namespace cw::os
