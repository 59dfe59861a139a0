#include "hostlist/hostlist.h"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace cw::hostlist {
namespace {

using Strings = std::vector<std::string>;

TEST(Expand, KeepsOrderAndPadding) {
  EXPECT_EQ(*expand("login, n[08-10,3] r[1-2]n[1-2]x"),
            (Strings{"login", "n08", "n09", "n10", "n3", "r1n1x", "r1n2x", "r2n1x", "r2n2x"}));
}

TEST(Expand, NamesTheMistake) {
  EXPECT_EQ(expand("n[8-1]").error().fix, "write 1-8");
  EXPECT_EQ(expand("n[1-010]").error().fix, "write 001-010 or 1-10");
  for (const auto* text : {"n[1-", "n1]", "n[]", "n[a-c]", "n[[1]]", "n[1--2]"}) {
    EXPECT_EQ(expand(text).error().code.name(), "bad-host-range") << text;
  }
  for (const auto* text : {"a\nb", "a\"b", "a=b", "a#b", "-n", "n.", "a..b", "$(id)"})
    EXPECT_EQ(expand(text).error().code.name(), "bad-name") << text;
}

TEST(Expand, RefusesAHugeRangeWithoutMakingIt) {
  for (const auto* text :
       {"n[1-999999999]", "a[1-99999]b[1-99999]c[1-99999]d[1-99999]", "a[1-60000],b[1-60000]"}) {
    EXPECT_EQ(expand(text).error().code.name(), "over-limit") << text;
  }
}

TEST(Fold, JoinsNeighboursOnTheLastNumber) {
  EXPECT_EQ(fold(*expand("login,n8,n9,n10,n12,r[1-2]n[01-02],g1")),
            "login,n[8-10,12],r1n[01-02],r2n[01-02],g1");
}

TEST(Fold, IsUndoneByExpand) {
  const auto host = rc::gen::apply(
      [](const char* stem, int number, int width, const char* suffix) {
        return fmt::format("{}{:0{}}{}", stem, number, width, suffix);
      },
      rc::gen::element<const char*>("n", "n-", "r1n", ""), rc::gen::inRange(0, 14),
      rc::gen::inRange(1, 4), rc::gen::element<const char*>("", "", "x"));
  EXPECT_TRUE(rc::check([&] {
    const auto hosts = *rc::gen::container<Strings>(host);
    RC_ASSERT(expand(fold(hosts)).value() == hosts);
  }));
}

TEST(Hostlist, FoldsFullyOnEveryNumberAndReadsThatBack) {
  for (const auto* list :
       {"r[1-2]n[01-04]", "n[1-3]-ib,login", "x[1-2]c[0-1]s[0,4]b0", "r1n[1-4],r2n[1-3]"})
    EXPECT_EQ(fold_fully(expand(list).value()), list);
}

TEST(Hostlist, OrdersNumbersByValue) {
  std::vector<std::string> hosts{"n10", "n2", "n", "m3b", "m3a"};
  std::ranges::sort(hosts, precedes);
  EXPECT_EQ(fold(hosts), "m3a,m3b,n,n[2,10]");
}

}  // namespace
}  // namespace cw::hostlist
