#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "report/markdown.h"

/// HTML that is written directly, for a page that needs more than Markdown can say.
namespace cw::report {

/// Markup, as opposed to text. Text and numbers convert to it by being escaped, so that nothing
/// becomes markup by accident.
class Html {
 public:
  Html() = default;
  Html(std::string_view text);
  Html(const std::string& text) : Html(std::string_view(text)) {}
  Html(const char* text) : Html(std::string_view(text)) {}
  Html(std::int64_t number);

  static Html from_source(std::string source);

  [[nodiscard]] const std::string& source() const { return source_; }
  [[nodiscard]] bool empty() const { return source_.empty(); }

  Html& operator+=(const Html& more);

 private:
  std::string source_;
};

/// `pattern` is a literal in HTML.
template <std::convertible_to<Html>... Args>
Html html(Pattern<Args...> pattern, const Args&... args) {
  return Html::from_source(fmt::format(pattern, std::string(Html(args).source())...));
}

/// A link to a file or folder under the page's own. Any other path gives the label alone.
Html file_link(const Html& label, std::string_view path);

/// SVG from anywhere, as an image: it can then run nothing, fetch nothing and restyle nothing.
Html image(std::string_view svg, std::string_view description);

/// Nothing, if there are no items or rows. A column with nothing under its header is left out.
Html html_list(const std::vector<Html>& items);
Html html_table(std::string_view label, const std::vector<Html>& header,
                const std::vector<std::vector<Html>>& rows);

/// The style of all our pages.
std::string_view site_style();

/// A whole file, which is allowed no script and no network.
std::string lone_page(std::string_view title, const Html& body, std::string_view more_style = "");

}  // namespace cw::report
