#include "os/large_file.h"

#include <csignal>

#include <gtest/gtest.h>
#include <unistd.h>

namespace cw::os {
namespace {

namespace fs = std::filesystem;

class LargeFile : public testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(create_file(path, "old", 0640)); }
  void TearDown() override { fs::remove_all(scratch); }
  [[nodiscard]] auto files() const { return std::distance(fs::directory_iterator(scratch), {}); }

  Path scratch = fs::temp_directory_path() / fmt::format("clusterwright-test-{}", getpid());
  Path path = scratch / "tables";
};

TEST_F(LargeFile, IsReplacedOnlyAtTheCommit) {
  fs::create_symlink("tables", scratch / "link");
  auto file = Replacement::begin(scratch / "link");
  ASSERT_TRUE(file && file->write("new ") && file->write("text"));
  EXPECT_EQ(*read_file(path), "old");
  ASSERT_TRUE(file->commit());
  EXPECT_EQ(*read_file(path), "new text");
  EXPECT_EQ(fs::status(path).permissions(), fs::perms{0640});
  EXPECT_TRUE(fs::is_symlink(scratch / "link"));
  EXPECT_EQ(files(), 2);
}

TEST_F(LargeFile, LeavesNothingIfGivenUp) {
  ASSERT_TRUE(Replacement::begin(path)->write("half"));
  ASSERT_TRUE(Replacement::begin(scratch / "other")->write("half"));
  EXPECT_EQ(*read_file(path), "old");
  EXPECT_EQ(files(), 1);
}

TEST_F(LargeFile, LeavesNothingIfInterruptedUnderItsHiddenName) {
  const auto work = [&] {
    end_tidily_on_signals();
    auto file = Replacement::begin(path);
    if (file->write("new") && file->prepare() && files() == 2) std::ignore = std::raise(SIGTERM);
  };
  EXPECT_EXIT(work(), testing::KilledBySignal(SIGTERM), "");
  EXPECT_EQ(*read_file(path), "old");
  EXPECT_EQ(files(), 1);
}

TEST_F(LargeFile, IsReadInPieces) {
  const std::string content(300'000, 'x');
  ASSERT_TRUE(write_existing(path, content));
  auto reader = FileReader::open(path);
  std::string read;
  for (auto piece = reader->next(); !piece.empty(); piece = reader->next()) read += piece;
  EXPECT_EQ(read, content);
  EXPECT_TRUE(reader->status());

  auto directory = FileReader::open(scratch);
  EXPECT_EQ(directory->next(), "");
  EXPECT_FALSE(directory->status());
}

}  // namespace
}  // namespace cw::os
