// cmark can write Markdown too, but Python-Markdown reads its "\<" as a backslash and a live tag,
// and does not nest lists at its two-space indents.
#include <algorithm>

#include "report/markdown.h"
#include "report/syntax_tree.h"
#include "text/text.h"

namespace cw::report {
namespace {

/// Anything nested deeper is kept as its words alone, which bounds the recursion.
constexpr int deepest = 16;

constexpr std::string_view line_break = "  \n";

/// `first` before the first line, and `rest` before each of the others.
std::string prefixed(std::string_view lines, std::string_view first, std::string_view rest) {
  return fmt::format("{}{}", first, text::replace_all(lines, "\n", fmt::format("\n{}", rest)));
}

Markdown spans(cmark_node* parent, int depth);

Markdown span(cmark_node* node, int depth) {
  const auto kind = kind_of(node);
  if (kind == "text" || kind == "html_inline") return literal_of(node);
  if (kind == "code") return code(literal_of(node));
  if (kind == "softbreak") return " ";
  if (kind == "linebreak") return Markdown::from_source(std::string(line_break));
  if (depth > deepest) return plain_text(node);

  const auto inner = spans(node, depth + 1);
  if (kind == "emph") return markup("*{}*", inner);
  if (kind == "strong") return markup("**{}**", inner);
  const std::string_view target = cmark_node_get_url(node);
  return link(inner.empty() ? Markdown(target) : inner, target);
}

Markdown spans(cmark_node* parent, int depth) {
  std::vector<Markdown> parts;
  for (auto* child : children(parent)) parts.push_back(span(child, depth));
  return join(parts, "");
}

/// Leading spaces, which an entity can bring, would turn a paragraph into code.
std::string line_of(const Markdown& content) { return std::string(text::trim(content.source())); }

std::string table_of(cmark_node* table) {
  std::vector<std::vector<Markdown>> rows;
  for (auto* row : children(table)) {
    auto& cells = rows.emplace_back();
    for (auto* cell : children(row)) cells.push_back(spans(cell, 0));
  }
  return table_block(rows.front(), {rows.begin() + 1, rows.end()});
}

/// Python-Markdown knows no fence inside a list or a quotation, and the two dialects agree on
/// indented code there only after a paragraph.
std::string nested_code(cmark_node* node) {
  auto lines = text::split(literal_of(node), '\n');
  lines.pop_back();
  auto* before = cmark_node_previous(node);
  if (before != nullptr && kind_of(before) == "paragraph" && !plain_text(before).empty())
    return prefixed(text::join(lines, "\n"), "    ", "    ");
  for (auto& line : lines) line = code(line).source();
  return text::join(lines, line_break);
}

class Rewriter {
 public:
  explicit Rewriter(int top_level) : top_level_(top_level) {}

  [[nodiscard]] std::string blocks(cmark_node* parent, int depth) const {
    std::vector<std::string> parts;
    for (auto* child : children(parent)) parts.push_back(block(child, depth));
    return text::join(parts, "\n\n");
  }

 private:
  [[nodiscard]] std::string block(cmark_node* node, int depth) const {
    const auto kind = kind_of(node);
    if (kind == "html_block" || depth > deepest) return line_of(plain_text(node));
    if (kind == "heading") return heading(node);
    if (kind == "list") return list(node, depth);
    if (kind == "block_quote") return prefixed(blocks(node, depth + 1), "> ", "> ");
    if (kind == "table") return table_of(node);
    if (kind == "thematic_break") return "***";
    if (kind != "code_block") return line_of(spans(node, 0));
    return depth > 0 ? nested_code(node)
                     : code_block(literal_of(node), cmark_node_get_fence_info(node));
  }

  [[nodiscard]] std::string heading(cmark_node* node) const {
    const int level = std::max(cmark_node_get_heading_level(node), top_level_);
    return fmt::format("{} {}", std::string(level, '#'),
                       text::replace_all(line_of(spans(node, 0)), line_break, " "));
  }

  [[nodiscard]] std::string list(cmark_node* node, int depth) const {
    const bool numbered = cmark_node_get_list_type(node) == CMARK_ORDERED_LIST;
    std::vector<std::string> items;
    bool simple = true;
    for (auto* item : children(node)) {
      items.push_back(prefixed(blocks(item, depth + 1), numbered ? "1.  " : "-   ", "    "));
      simple &= children(item).size() <= 1;
    }
    return text::join(items, simple ? "\n" : "\n\n");
  }

  int top_level_;
};

}  // namespace

std::string adopt(std::string_view markdown, int top_level) {
  const SyntaxTree tree(markdown, {"table", "autolink"});
  return Rewriter(top_level).blocks(tree.root(), 0);
}

}  // namespace cw::report
