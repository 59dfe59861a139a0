#include "os/gzip.h"

#include <gtest/gtest.h>
#include <unistd.h>
#include <zlib.h>

namespace cw::os {
namespace {

TEST(Gzip, UnpacksWhatIsPackedAndNoticesALostEnd) {
  const Path path = fmt::format("{}gzip-test-{}", testing::TempDir(), getpid());
  const std::string text(1 << 20, 'x');
  ASSERT_TRUE(create_file(path, text));
  EXPECT_EQ(read_unpacked(path, text.size()).value(), text);

  auto* const file = gzopen(path.c_str(), "wb");
  gzwrite(file, text.data(), static_cast<unsigned>(text.size()));
  gzclose(file);
  EXPECT_EQ(read_unpacked(path, text.size()).value(), text);
  EXPECT_EQ(read_unpacked(path, 8192).error().message, path.string() + " is larger than 8 KiB");

  std::filesystem::resize_file(path, 500);
  EXPECT_EQ(read_unpacked(path, text.size()).error().message,
            fmt::format("cannot read {}: unexpected end of file", path.string()));
  std::filesystem::remove(path);
}

}  // namespace
}  // namespace cw::os
