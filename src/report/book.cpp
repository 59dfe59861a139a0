#include "report/book.h"

#include <nlohmann/json.hpp>

#include "report/html.h"
#include "report/hypertext.h"

namespace cw::report {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view frame =
#include "page.html.inc"
    ;
constexpr std::string_view script =
#include "site.js.inc"
    ;

/// It is valid JavaScript too, and a string in it is valid YAML.
std::string dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string mkdocs_settings(const Book& book) {
  // MkDocs's themes print these names unescaped.
  const auto label = [](const std::string& text) { return dump(escape_xml(text)); };
  auto settings = fmt::format(
      "site_name: {}\n"
      "theme: {{name: mkdocs, highlightjs: false}}\n"
      "use_directory_urls: false\n"
      "nav:\n",
      label(book.title));
  // The theme's bar has room for few names, so all but the first page go into a menu.
  for (std::size_t i = 0; const auto& page : book.pages) {
    if (i == 1) settings += "  - Contents:\n";
    settings += fmt::format("{}- {}: {}.md\n", i++ == 0 ? "  " : "      ", label(page.title()),
                            page.name());
  }
  return settings;
}

std::string link_to(const Page& page, std::string_view attributes) {
  return fmt::format("<a href=\"{}.html\"{}>{}</a>", page.name(), attributes,
                     escape_xml(page.title()));
}

std::string outline(const Article& article) {
  std::string items;
  for (const auto& section : article.sections) {
    if (section.level == 2) {
      items += fmt::format("<li><a href=\"#{}\">{}</a></li>\n", section.anchor,
                           escape_xml(section.title));
    }
  }
  return items.empty() ? "" : fmt::format("\n<ul>\n{}</ul>", items);
}

std::string contents(const Book& book, const Page& current, const Article& article) {
  std::string items;
  for (const auto& page : book.pages) {
    items +=
        fmt::format("<li>{}</li>\n",
                    &page == &current ? link_to(page, " aria-current=\"page\"") + outline(article)
                                      : link_to(page, ""));
  }
  return items;
}

std::string neighbours(const Book& book, std::size_t index) {
  std::string links;
  if (index > 0) links += link_to(book.pages[index - 1], " rel=\"prev\"");
  if (index + 1 < book.pages.size()) links += link_to(book.pages[index + 1], " rel=\"next\"");
  return links;
}

std::string framed(const Book& book, std::size_t index, const Article& article) {
  const auto& page = book.pages[index];
  return fmt::format(
      frame, fmt::arg("book", escape_xml(book.title)), fmt::arg("title", escape_xml(page.title())),
      fmt::arg("contents", contents(book, page, article)), fmt::arg("article", article.html),
      fmt::arg("neighbours", neighbours(book, index)));
}

os::FileTree site_of(const Book& book) {
  os::FileTree files{{"site.css", {std::string(site_style())}}, {"site.js", {std::string(script)}}};
  // A page opened from a file may load a script, but may not fetch JSON.
  std::string index = "const searchIndex = [\n";
  for (std::size_t i = 0; i < book.pages.size(); ++i) {
    const auto& page = book.pages[i];
    const auto article = to_html(page);
    const auto file = page.name() + ".html";
    files[file] = {framed(book, i, article)};
    for (const auto& section : article.sections) {
      index += dump({{"page", page.title()},
                     {"title", section.title},
                     {"url", fmt::format("{}#{}", file, section.anchor)},
                     {"text", section.words}}) +
               ",\n";
    }
  }
  files["search-index.js"] = {index + "];\n"};
  return files;
}

}  // namespace

os::FileTree publish(const Book& book) {
  os::FileTree files{{mkdocs_file, {mkdocs_settings(book)}}};
  for (const auto& page : book.pages)
    files[markdown_folder + page.name() + ".md"] = {page.markdown()};
  for (const auto& [path, file] : site_of(book)) files[html_folder + path] = file;
  for (const auto& [path, file] : book.attachments)
    files[markdown_folder + path] = files[html_folder + path] = file;
  return files;
}

std::string publish_alone(const Page& page, const os::FileTree& pictures) {
  auto html = to_html(page).html;
  for (const auto& [path, picture] : pictures) {
    // `Page::picture` wraps it in a link. Text cannot hold this tag, since its '<' is escaped.
    const auto start = html.find(fmt::format("<a href=\"{}\"><img ", path));
    if (start == std::string::npos) continue;
    html.replace(start, html.find("</p>", start) - start, picture.content);
  }
  return lone_page(page.title(), Html::from_source(std::move(html)));
}

}  // namespace cw::report
