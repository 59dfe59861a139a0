#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/markdown.h"

namespace cw::report {

using Cells = std::vector<Markdown>;

/// A page of Markdown, written from top to bottom. Whatever is given empty is left out.
class Page {
 public:
  /// `name` is that of its file, without the extension.
  Page(std::string name, std::string title);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& title() const { return title_; }
  [[nodiscard]] bool empty() const { return body_.empty(); }
  [[nodiscard]] std::string markdown() const;

  /// A heading that nothing follows is left out too.
  void section(const Markdown& title) { heading(2, title); }
  void subsection(const Markdown& title) { heading(3, title); }

  void paragraph(const Markdown& text) { add(text.source()); }

  template <class... Args>
  void say(Pattern<Args...> pattern, const Args&... args) {
    paragraph(markup<Args...>(pattern, args...));
  }

  void note(const Markdown& text) { aside("Note", text); }
  void warning(const Markdown& text) { aside("Warning", text); }

  void bullets(const std::vector<Markdown>& items) { list("-", items); }
  void steps(const std::vector<Markdown>& items) { list("1.", items); }

  /// A column with nothing under its header is left out, and any other empty cell gets a dash.
  void table(const Cells& header, const std::vector<Cells>& rows);

  /// Two columns, of names and values, less the rows that have no value.
  void facts(const Cells& header, std::vector<Cells> rows);

  void listing(std::string_view text, std::string_view language = "bash");

  /// It links to its own file, for a reader who wants it larger.
  void picture(const Markdown& description, std::string_view path);

  /// Someone else's Markdown, made safe by `adopt` and set under the last heading.
  void prose(std::string_view markdown);

 private:
  struct Heading {
    int level;
    Markdown title;
  };

  void heading(int level, const Markdown& title);
  void aside(std::string_view label, const Markdown& text);
  void list(std::string_view marker, const std::vector<Markdown>& items);
  void add(std::string_view block);

  std::string name_;
  std::string title_;
  std::string body_;
  std::vector<Heading> waiting_;
  int level_ = 1;
};

/// The id that MkDocs gives a heading, and that we give it too.
std::string anchor_of(std::string_view heading);

}  // namespace cw::report
