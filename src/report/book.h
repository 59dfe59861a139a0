#pragma once

#include <string>
#include <vector>

#include "os/file_tree.h"
#include "report/page.h"

namespace cw::report {

struct Book {
  std::string title;
  std::vector<Page> pages;   ///< In reading order. The first is named "index".
  os::FileTree attachments;  ///< What the pages link to, by its path from them.
};

inline constexpr const char* mkdocs_file = "mkdocs.yml";
inline constexpr const char* markdown_folder = "docs/";
inline constexpr const char* html_folder = "html/";  ///< MkDocs would empty one named "site".

/// The book twice: as an MkDocs project, and as a site with search that needs no server and no
/// network.
os::FileTree publish(const Book& book);

/// One page as one file of HTML, which holds its style and whichever of `pictures` it shows. They
/// are SVG, by their paths.
std::string publish_alone(const Page& page, const os::FileTree& pictures);

}  // namespace cw::report
