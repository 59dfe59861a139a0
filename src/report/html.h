#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/page.h"

namespace cw::report {

/// Text made safe for an element or a quoted attribute, in HTML and in SVG.
std::string escape_xml(std::string_view text);

/// For an address. Letters, digits and the characters of `plain` stay as they are.
std::string percent_encoded(std::string_view text, std::string_view plain);

/// A heading, and the words between it and the next.
struct Section {
  int level = 1;
  std::string title;
  std::string anchor;
  std::string words;
};

struct Article {
  std::string html;
  std::vector<Section> sections;  ///< The first is the page's title.
};

/// The page in HTML. Its links to other pages' Markdown lead to their HTML.
Article to_html(const Page& page);

}  // namespace cw::report
