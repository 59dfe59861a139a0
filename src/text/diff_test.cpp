#include "text/diff.h"

#include <gtest/gtest.h>

namespace cw::text {
namespace {

std::string numbered_lines(int first, int last, const std::string& sign = "") {
  std::string lines;
  for (int number = first; number <= last; ++number) lines += sign + std::to_string(number) + "\n";
  return lines;
}

TEST(Diff, IsEmptyForTheSameText) { EXPECT_EQ(unified_diff("a\n", "a\n", "f"), ""); }

TEST(Diff, GivesThreeLinesOfContextAndPartsDistantChanges) {
  const auto after = "one\n" + numbered_lines(2, 8) + "new\n" + numbered_lines(9, 20);
  EXPECT_EQ(unified_diff(numbered_lines(1, 20), after, "f"),
            "--- f\n+++ f\n@@ -1,4 +1,4 @@\n-1\n+one\n" + numbered_lines(2, 4, " ") +
                "@@ -6,6 +6,7 @@\n" + numbered_lines(6, 8, " ") + "+new\n" +
                numbered_lines(9, 11, " "));
}

TEST(Diff, JoinsChangesWhoseContextsMeet) {
  EXPECT_EQ(unified_diff(numbered_lines(1, 8), numbered_lines(2, 7), "f"),
            "--- f\n+++ f\n@@ -1,8 +1,6 @@\n-1\n" + numbered_lines(2, 7, " ") + "-8\n");
}

TEST(Diff, KeepsLineEndsAndSaysWhereOneIsMissing) {
  EXPECT_EQ(unified_diff("a\r\nb", "a\r\nb\r\n", "my file"),
            "--- my file\t\n+++ my file\t\n@@ -1,2 +1,2 @@\n a\r\n-b\n"
            "\\ No newline at end of file\n+b\r\n");
  EXPECT_EQ(unified_diff("", "a\n", "f"), "--- f\n+++ f\n@@ -0,0 +1,1 @@\n+a\n");
}

}  // namespace
}  // namespace cw::text
