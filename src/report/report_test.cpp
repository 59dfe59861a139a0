#include <algorithm>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "report/book.h"
#include "report/diagram.h"
#include "report/html.h"
#include "text/text.h"

namespace cw::report {
namespace {

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string html_of_prose(std::string_view markdown) {
  Page page("p", "T");
  page.prose(markdown);
  return text::replace_all(to_html(page).html, "<h1 id=\"t\">T</h1>\n", "");
}

/// Words made of all that Markdown and HTML give a meaning to.
std::string awkward_text() {
  const auto letter = rc::gen::elementOf(std::string("a1. *_`[]()<>&#|\\!-+=~:{};\"'"));
  return text::join(text::words(*rc::gen::container<std::string>(letter)), " ");
}

RC_GTEST_PROP(Markdown, TextStaysTextInEveryPlace, ()) {
  const auto words = awkward_text();
  RC_PRE(!words.empty());
  Page page("p", words);
  page.paragraph(words);
  page.paragraph(code(words));
  page.bullets({words});
  page.table({words}, {{words}});
  page.listing(words);
  const auto sections = to_html(page).sections;
  RC_ASSERT(sections.size() == 1U);
  RC_ASSERT(sections[0].title == words);
  RC_ASSERT(sections[0].words == text::join(std::vector(6, words), " "));
}

TEST(Markdown, EscapesItsArgumentsButNotItsPattern) {
  EXPECT_EQ(markup("**{}** has {} {}", "<a_b> _c", 1792, code("x`y")).source(),
            "**&lt;a_b&gt; \\_c** has 1,792 `` x`y ``");
}

TEST(Markdown, LinksOnlyToWhatIsSafe) {
  EXPECT_EQ(link("a", "https://e.org/x (1)").source(), "[a](https://e.org/x%20%281%29)");
  EXPECT_EQ(link("a", "jobs.md#one").source(), "[a](jobs.md#one)");
  for (const auto* target : {"javascript:f()", " JavaScript:f()", "data:,x", "&#106;avascript:f()"})
    EXPECT_EQ(link("a", target).source(), "a") << target;
}

TEST(Adopt, KeepsStructureAtIndentsThatMkDocsReads) {
  EXPECT_EQ(adopt("# Top\n\n1) one\n   * *in*\n2) two\n\n   ```\n   ls\n   ```\n", 2),
            "## Top\n\n1.  one\n    \n    -   *in*\n\n1.  two\n    \n        ls");
  EXPECT_EQ(adopt("a | b\n-|-\n`c` | see www.e.org\n", 2),
            "| a | b |\n| --- | --- |\n| `c` | see [www.e.org](http://www.e.org) |");
}

TEST(Adopt, LeavesNothingActive) {
  EXPECT_EQ(adopt("<script>f()</script>\n\na <b onclick=f()> [l](javascript:f()) {: id=x}", 2),
            "&lt;script&gt;f()&lt;/script&gt;\n\na &lt;b onclick=f()&gt; l \\{: id=x\\}");
  EXPECT_EQ(html_of_prose("![map](https://e.org/m.png)"),
            "<p><a href=\"https://e.org/m.png\">map</a></p>\n");
  EXPECT_EQ(adopt("- ```\n  <script>\n  ```", 2), "-   `<script>`");
}

TEST(Adopt, BearsAnyDepth) {
  EXPECT_TRUE(has(html_of_prose(std::string(50'000, '>') + " deep"), "deep"));
}

TEST(Page, LeavesOutWhatIsEmpty) {
  Page page("p", "T");
  page.section("Gone");
  page.bullets({""});
  page.table({"a"}, {});
  EXPECT_TRUE(page.empty());
  page.section("Kept");
  page.table({"a", "b", "c"}, {{"1", "", ""}, {"2", "", "3"}});
  EXPECT_EQ(page.markdown(), "# T\n\n## Kept\n\n| a | c |\n| --- | --- |\n| 1 | – |\n| 2 | 3 |\n");
}

TEST(Html, GivesHeadingsTheIdsThatMkDocsDoes) {
  EXPECT_EQ(html_of_prose("## The driver's `a_b` - 1\n## Same\n## Same"),
            "<h2 id=\"the-drivers-a_b-1\">The driver's <code>a_b</code> - 1</h2>\n"
            "<h2 id=\"same\">Same</h2>\n<h2 id=\"same_1\">Same</h2>\n");
}

TEST(Html, LeadsOnlyOurOwnLinksToHtml) {
  EXPECT_EQ(html_of_prose("[a](b.md#c) [d](https://e.org/f.md)"),
            "<p><a href=\"b.html#c\">a</a> <a href=\"https://e.org/f.md\">d</a></p>\n");
}

TEST(Book, IsPublishedTwiceWithItsTitleAsText) {
  Page page("index", "First");
  page.paragraph("say \"hi\"");
  const auto files = publish({"<b>: {x}", {page}, {{"a.svg", {"picture"}}}});
  EXPECT_TRUE(has(files.at("mkdocs.yml").content, "site_name: \"&#60;b&#62;: {x}\"\n"));
  EXPECT_FALSE(has(files.at("html/index.html").content, "<b>"));
  EXPECT_TRUE(has(files.at("html/search-index.js").content, R"("text":"say \"hi\"")"));
  EXPECT_EQ(files.at("docs/a.svg"), files.at("html/a.svg"));
}

TEST(Diagram, EscapesTextAndStaysSmall) {
  const auto svg = to_svg(
      {"t", {"<bus>"}, {{.title = "<a>&", .lines = {std::string(9000, 'x')}, .units = 20'000}}});
  EXPECT_TRUE(has(svg, "&#60;a&#62;&#38;"));
  EXPECT_FALSE(has(svg, "<bus>"));
  EXPECT_LT(svg.size(), 12'000U);
}

}  // namespace
}  // namespace cw::report
