#include "spec/edit.h"

#include <gtest/gtest.h>

#include "text/text.h"

namespace cw::spec {
namespace {

std::string with(const std::string& source, const std::string& path, const std::string& value = "9",
                 const std::string& option = "") {
  const auto result = edited(source, {text::split(path, '.'), value, option});
  return result ? *result : result.error().message;
}

TEST(Edit, ReplacesAValueAndNothingElse) {
  EXPECT_EQ(with("a:\n  b:   1   # why\n", "a.b"), "a:\n  b:   9   # why\n");
  EXPECT_EQ(with("a: {b: \"1\", c: 2}\n", "a.b"), "a: {b: 9, c: 2}\n");
  EXPECT_EQ(with("A: {Max-Age: 1d}\n", "a.max_age"), "A: {Max-Age: 9}\n");
  EXPECT_EQ(with("{\"a\": {\"b\": 1}}", "a.b"), "{\"a\": {\"b\": 9}}");
}

TEST(Edit, CountsColumnsInCharacters) {
  EXPECT_EQ(with("a: {n: 北京,\u00a0b: 1}\n", "a.b"), "a: {n: 北京,\u00a0b: 9}\n");
  EXPECT_EQ(with("\ufeffa: 1\n", "a"), "\ufeffa: 9\n");
}

TEST(Edit, AddsToABlockBeforeTheCommentsOfWhatFollows) {
  EXPECT_EQ(with("a:\n    b: |\n      text\n      # more\n\n# On c.\nc: 1\n", "a.d.e"),
            "a:\n    b: |\n      text\n      # more\n    d: {e: 9}\n\n# On c.\nc: 1\n");
  EXPECT_EQ(with("a:\n  b:\n  - 1\nc: 1\n", "a.d"), "a:\n  b:\n  - 1\n  d: 9\nc: 1\n");
  EXPECT_EQ(with("---\na: 1\n...\n", "b"), "---\na: 1\nb: 9\n...\n");
  EXPECT_EQ(with("a:\n  b: {\n    c: 1\n}\n", "a.d"), "a:\n  b: {\n    c: 1\n}\n  d: 9\n");
}

TEST(Edit, KeepsLineEnds) {
  EXPECT_EQ(with("a:\r\n  b: 1\r\nc: 1\r\n", "a.d"), "a:\r\n  b: 1\r\n  d: 9\r\nc: 1\r\n");
  EXPECT_EQ(with("a: 1", "b"), "a: 1\nb: 9\n");
}

TEST(Edit, AddsToAFlowMapping) {
  EXPECT_EQ(with("a: {b: 1}  # {c}\n", "a.c"), "a: {b: 1, c: 9}  # {c}\n");
  EXPECT_EQ(with("a: {b: [1]}\n", "a.c"), "a: {c: 9, b: [1]}\n");
  EXPECT_EQ(with("a: {}\n", "a.c"), "a: {c: 9}\n");
}

TEST(Edit, MakesAMappingOfAShorthandOrOfNothing) {
  EXPECT_EQ(with("a: true # on\n", "a.b.c"), "a: {b: {c: 9}} # on\n");
  EXPECT_EQ(with("a:  # later\nd: 1\n", "a.b"), "a: {b: 9}  # later\nd: 1\n");
  EXPECT_EQ(with("a: ~\n", "a.b"), "a: {b: 9}\n");
}

TEST(Edit, LeavesTheSourceOfAnAliasOrAMergeAlone) {
  const std::string anchor = "x: &x {b: {c: 1}, h: \"n[1-2]\"}\n";
  EXPECT_EQ(with(anchor + "a: *x\n", "a.b.c"), anchor + "a: {b: {c: 9}, h: \"n[1-2]\"}\n");
  EXPECT_EQ(with(anchor + "a:\n  <<: *x\n", "a.b.d"), anchor + "a:\n  <<: *x\n  b: {c: 1, d: 9}\n");
  EXPECT_EQ(with("x: &x 1\na: {b: *x}\n", "a.b"), "x: &x 1\na: {b: 9}\n");
}

TEST(Edit, ChangesOneOptionOfAList) {
  EXPECT_EQ(with("p: \"defer,BF_window=60,x=1\"\n", "p", "9", "bf_window"),
            "p: \"defer,BF_window=9,x=1\"\n");
  EXPECT_EQ(with("p:\n  - defer  # not w=1\n  - w=60\n", "p", "9", "w"),
            "p:\n  - defer  # not w=1\n  - w=9\n");
}

TEST(Edit, SaysWhatItCannotDo) {
  EXPECT_EQ(with("a: [1]\n", "a.b"), "'a.b' is written in a way that cannot be edited");
  EXPECT_EQ(with("a: {b: 1}\n", "a"), "'a' is written in a way that cannot be edited");
}

}  // namespace
}  // namespace cw::spec
