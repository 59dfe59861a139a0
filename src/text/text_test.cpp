#include "text/text.h"

#include <gtest/gtest.h>

#include "text/prose.h"
#include "text/shell.h"

namespace cw::text {
namespace {

using Strings = std::vector<std::string>;

TEST(Text, SplitKeepsEmptyFieldsAndWordsDropsThem) {
  EXPECT_EQ(split("a||b|", '|'), (Strings{"a", "", "b", ""}));
  EXPECT_EQ(words("a||b|", "|"), (Strings{"a", "b"}));
}

TEST(Text, WholeNumberTakesDigitsAlone) {
  EXPECT_EQ(whole_number("010"), 10);
  for (const auto* bad : {"", "-1", "+1", "1 ", "1.0", "99999999999999999999"})
    EXPECT_FALSE(whole_number(bad)) << bad;
}

TEST(Prose, PrintableEscapesControlsAndBrokenUtf8) {
  EXPECT_EQ(printable("2 \u00d7 a\n\x1b[0m\xff\xc3"), "2 \u00d7 a\\n\\x1b[0m\\xff\\xc3");
}

TEST(Prose, QuoteCutsLongText) {
  EXPECT_EQ(quote(std::string(1000, 'x')), "'" + std::string(64, 'x') + "...'");
}

TEST(Prose, WrapBreaksAtSpaces) {
  EXPECT_EQ(wrap("ab cd  efghijk l", 5), (Strings{"ab cd", "efghijk", "l"}));
}

TEST(Prose, CountsAndLists) {
  EXPECT_EQ(count(1, "node"), "1 node");
  EXPECT_EQ(count(1234567, "node"), "1,234,567 nodes");
  EXPECT_EQ(series({"a", "b", "c"}, "or"), "a, b or c");
  EXPECT_EQ(series(split("a b c d e f g h i j", ' ')), "a, b, c, d, e, f, g and 3 more");
}

TEST(Shell, PartsAScriptIntoCommandsAndWords) {
  const auto parts = [](std::string_view script) {
    std::string out;
    for (const auto& command : shell_commands(script)) {
      for (const auto& word : command) out += word.text + (word.expands ? "*," : ",");
      out += ';';
    }
    return out;
  };
  EXPECT_EQ(parts("a 'b c' \\\n d\\ e # f\r\ng#h"), "a,b c,d e,;g#h,;");
  EXPECT_EQ(parts("a >log 2>&1 && (b | c) <in"), "a,;b,;c,;");
  EXPECT_EQ(parts("$ a \"$x\" '$y' $(b)"), "$,a,$x*,$y,$*,;b,;");
  EXPECT_EQ(parts("a <<'END'\nb\nEND\nc \"d\ne\""), "a,;c,d\ne,;");
  EXPECT_EQ(parts("the site's list\nname=f(x)"), "the,site's,list,;name=f(x),;");
}

}  // namespace
}  // namespace cw::text
