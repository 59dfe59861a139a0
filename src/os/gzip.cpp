#include "os/gzip.h"

#include <algorithm>
#include <memory>

#include <zlib.h>

#include "diag/limits/records.h"
#include "text/prose.h"
#include "units/quantity.h"

namespace cw::os {
namespace {

constexpr std::size_t small = 32 << 20;

/// Room that is never written costs nothing, while growing copies all and holds it twice. So what
/// is no longer small gets at once all the room that it may have.
std::size_t room_for(std::size_t size, std::size_t most) { return size < small ? size : most; }

}  // namespace

Result<std::string> read_unpacked(const Path& path, std::size_t most) {
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.c_str(), "rbe"), gzclose);
  if (!file) return system_failure("read " + path.string());
  std::error_code no_size;
  const auto size = std::filesystem::file_size(path, no_size);
  // Clearing a large piece would take longer than reading a small file.
  const unsigned piece = !no_size && size < (64 << 10) ? 4 << 10 : 128 << 10;
  gzbuffer(file.get(), piece / 2);  // zlib then unpacks straight into the piece.

  const bool is_plain = !no_size && gzdirect(file.get()) != 0;
  const auto bound = is_plain ? most : std::min<std::size_t>(most, limits::stream_bytes);
  const auto too_large = [&] {
    return failure(
        "{} is larger than {}{}", text::printable(path.string()),
        to_string(Bytes{static_cast<std::int64_t>(bound)}),
        bound < most ? ", the most that is read packed or piped; give it as a plain file" : "");
  };
  if (is_plain && size > bound) return too_large();

  constexpr std::size_t usual_packing = 12;
  std::string content;
  if (!no_size) content.reserve((is_plain ? size : room_for(size * usual_packing, bound)) + piece);
  for (int count = 1; count > 0;) {
    const auto filled = content.size();
    if (filled + piece > content.capacity()) content.reserve(room_for(filled, bound) + piece);
    content.resize(filled + piece);
    count = gzread(file.get(), &content[filled], piece);
    content.resize(filled + std::max(count, 0));
    if (content.size() > bound) return too_large();
    if (!no_size && content.size() > small &&
        std::ssize(content) / limits::packing_ratio > gzoffset(file.get())) {
      return failure("{} unpacks to more than {} times its size", text::printable(path.string()),
                     limits::packing_ratio);
    }
  }
  int status = Z_OK;
  const char* message = gzerror(file.get(), &status);
  if (status != Z_OK) return failure("cannot read {}", message);  // It starts with the path.
  return content;
}

}  // namespace cw::os
