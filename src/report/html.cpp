#include "report/html.h"

#include <set>

#include "report/syntax_tree.h"
#include "text/text.h"

namespace cw::report {
namespace {

void relink(cmark_node* node) {
  if (kind_of(node) != "link") return;
  std::string target = cmark_node_get_url(node);
  const auto path = target.substr(0, target.find('#'));
  if (!path.ends_with(".md") || path.find_first_of(":/") != std::string::npos) return;
  cmark_node_set_url(node, target.replace(path.size() - 2, 2, "html").c_str());
}

class Writer {
 public:
  explicit Writer(const Page& page) : tree_(page.markdown(), {"table"}) {}

  Article write() && {
    for (auto* node : subtree(tree_.root())) relink(node);
    for (auto* node : children(tree_.root()))
      article_.html += kind_of(node) == "heading" ? heading(node) : block(node);
    return std::move(article_);
  }

 private:
  /// Repeats are numbered as MkDocs numbers them.
  std::string free_anchor(std::string_view title) {
    const auto stem = anchor_of(title);
    auto anchor = stem;
    for (int n = 1; anchor.empty() || !anchors_.insert(anchor).second; ++n)
      anchor = fmt::format("{}_{}", stem, n);
    return anchor;
  }

  std::string heading(cmark_node* node) {
    const auto title = plain_text(node);
    const auto anchor = free_anchor(title);
    article_.sections.push_back({cmark_node_get_heading_level(node), title, anchor});
    return tree_.html(node).insert(std::string_view("<h1").size(),
                                   fmt::format(" id=\"{}\"", anchor));
  }

  std::string block(cmark_node* node) {
    auto& section = article_.sections.back();
    const auto words = plain_text(node);
    section.words += (section.words.empty() ? "" : " ") + words;

    auto html = tree_.html(node);
    if (kind_of(node) == "block_quote" && words.starts_with("Warning"))
      return html.insert(std::string_view("<blockquote").size(), " class=\"warning\"");
    if (kind_of(node) != "table") return html;
    // A wide table scrolls by itself, and the keyboard must be able to reach it for that.
    return fmt::format(
        "<div class=\"table\" role=\"group\" aria-label=\"Table: {}\" tabindex=\"0\">\n{}</div>\n",
        escape_xml(section.title), html);
  }

  SyntaxTree tree_;
  Article article_;
  std::set<std::string> anchors_;
};

}  // namespace

std::string escape_xml(std::string_view text) {
  std::string safe;
  for (const char c : text) {
    const bool special = std::string_view("<>&\"'").find(c) != std::string_view::npos;
    safe += special ? fmt::format("&#{};", static_cast<int>(c)) : std::string{c};
  }
  return safe;
}

std::string percent_encoded(std::string_view text, std::string_view plain) {
  std::string encoded;
  for (const char c : text) {
    encoded += text::made_of({&c, 1}, plain)
                   ? std::string{c}
                   : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return encoded;
}

Article to_html(const Page& page) { return Writer(page).write(); }

}  // namespace cw::report
