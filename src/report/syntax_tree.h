#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <cmark-gfm.h>

namespace cw::report {

/// Markdown as cmark-gfm parses it.
class SyntaxTree {
 public:
  SyntaxTree(std::string_view markdown, std::initializer_list<const char*> extensions);

  [[nodiscard]] cmark_node* root() const { return root_.get(); }

  /// A node of this tree and all beneath it, without any raw HTML or unsafe link.
  [[nodiscard]] std::string html(cmark_node* node) const;

 private:
  std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser_;
  std::unique_ptr<cmark_node, decltype(&cmark_node_free)> root_;
};

std::vector<cmark_node*> children(cmark_node* node);

/// The node and all beneath it, in reading order.
std::vector<cmark_node*> subtree(cmark_node* node);

/// "paragraph", "table".
std::string_view kind_of(cmark_node* node);

/// What the node itself holds: the text of a text node, of code or of raw HTML.
std::string_view literal_of(cmark_node* node);

/// The words in and beneath the node, on one line.
std::string plain_text(cmark_node* node);

}  // namespace cw::report
