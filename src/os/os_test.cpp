#include <csignal>

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>

#include "os/output_directory.h"
#include "os/process.h"

namespace cw::os {
namespace {

namespace fs = std::filesystem;

class WriteTree : public testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(write_tree(directory, first)); }
  void TearDown() override { fs::remove_all(scratch); }

  Path scratch = fs::temp_directory_path() / fmt::format("clusterwright-test-{}", getpid());
  Path directory = scratch / "out";
  FileTree first{{"a/kept", {"1"}}, {"b/c/stale", {"2", 0600}}};
};

TEST_F(WriteTree, RemovesOnlyWhatItWrote) {
  ASSERT_TRUE(create_file(directory / "b/notes", "mine"));
  const auto changes = write_tree(directory, {{"a/kept", {"1"}}, {"new", {"3", 0755}}});
  EXPECT_EQ(changes->removed, Words{"b/c/stale"});
  EXPECT_EQ(changes->unchanged, Words{"a/kept"});
  EXPECT_EQ(*read_tree(directory),
            (FileTree{{"a/kept", {"1"}}, {"b/notes", {"mine"}}, {"new", {"3", 0755}}}));
  EXPECT_FALSE(os::exists(directory / "b/c"));
}

TEST_F(WriteTree, ChangesNothingIfAStrangersFileIsInTheWay) {
  ASSERT_TRUE(create_file(directory / "z", "mine"));
  const auto before = *read_tree(directory);
  EXPECT_FALSE(write_tree(directory, {{"a/kept", {"changed"}}, {"z", {"ours"}}}));
  EXPECT_EQ(*read_tree(directory), before);
}

TEST_F(WriteTree, ChangesNothingIfTheDiskFills) {
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{1000, usual.rlim_max};
  std::ignore = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const auto changes =
      write_tree(directory, {{"a/kept", {"changed"}}, {"z", {std::string(2000, 'x')}}});
  setrlimit(RLIMIT_FSIZE, &usual);
  EXPECT_FALSE(changes);
  EXPECT_EQ(*read_tree(directory), first);
}

TEST_F(WriteTree, KnowsItsOwnFileThoughItsNameHasASpace) {
  ASSERT_TRUE(write_tree(directory, {{"two words", {"1"}}}));
  EXPECT_TRUE(write_tree(directory, {{"two words", {"2"}}}));
  EXPECT_EQ(*listed_files(directory), Words{"two words"});
}

TEST_F(WriteTree, AnUpdateKeepsTheOtherFilesAsOurs) {
  ASSERT_TRUE(update_tree(directory, {{"new", {"3"}}}));
  EXPECT_EQ(read_tree(directory)->size(), 3);
  EXPECT_EQ(write_tree(directory, {})->removed, (Words{"a/kept", "b/c/stale", "new"}));
}

TEST_F(WriteTree, SeveralFoldersChangeTogetherOrNotAtAll) {
  ASSERT_TRUE(create_file(directory / "guide/z", "mine"));
  const auto before = *read_tree(directory);
  std::map<std::string, FileTree> trees{
      {"", {{"index", {"1"}}}}, {"config", {{"a", {"2"}}}}, {"guide", {{"z", {"ours"}}}}};
  EXPECT_FALSE(write_trees(directory, trees));
  EXPECT_EQ(*read_tree(directory), before);

  fs::remove(directory / "guide/z");
  EXPECT_EQ(write_trees(directory, trees)->written, (Words{"index", "config/a", "guide/z"}));
  EXPECT_EQ(*listed_files(directory), Words{"index"});
  EXPECT_EQ(write_tree(directory / "config", {})->removed, Words{"a"});
}

TEST_F(WriteTree, KeepsACopyOfAHandEdit) {
  ASSERT_TRUE(write_existing(directory / "a/kept", "edited"));
  const auto changes = write_tree(directory, first);
  ASSERT_EQ(changes->saved_edits.size(), 1);
  EXPECT_EQ(*read_file(directory / changes->saved_edits.front()), "edited");
  EXPECT_EQ(*read_file(directory / "a/kept"), "1");
}

TEST_F(WriteTree, FollowsNoLinkAndNoManifestOutOfTheDirectory) {
  ASSERT_TRUE(create_file(scratch / "elsewhere/kept", "1"));
  fs::remove_all(directory / "a");
  fs::create_directory_symlink(scratch / "elsewhere", directory / "a");
  EXPECT_FALSE(write_tree(directory, {{"a/kept", {"changed"}}}));

  const auto manifest = directory / manifest_name;
  ASSERT_TRUE(write_existing(manifest, *read_file(manifest) + "83dcefb7 ../elsewhere/kept\n"));
  EXPECT_TRUE(write_tree(directory, {}));
  EXPECT_EQ(read_file(scratch / "elsewhere/kept").value_or(""), "1");
}

TEST(Run, PassesArgumentsUntouchedAndKeepsTheStreamsApart) {
  const auto outcome =
      run({{"sh", "-c", R"(echo "$1$X"; echo bad >&2; exit 3)", "sh", "$(a) b"}, {"X=!"}},
          Duration{20});
  EXPECT_EQ(outcome->out, "$(a) b!\n");
  EXPECT_EQ(outcome->complaint(), "bad");
  EXPECT_EQ(outcome->status, 3);
}

TEST(Run, KillsWhatOverstays) { EXPECT_TRUE(run({{"sleep", "600"}}, Duration{1})->timed_out); }

TEST(Run, NamesAMissingProgram) {
  EXPECT_EQ(run({{"no-such-program"}}, Duration{1}).error().message,
            "no-such-program is not installed");
}

}  // namespace
}  // namespace cw::os
