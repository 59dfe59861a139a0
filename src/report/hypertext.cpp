#include "report/hypertext.h"

#include <algorithm>

#include "report/html.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::report {
namespace {

constexpr std::string_view frame =
#include "lone-page.html.inc"
    ;
constexpr std::string_view style =
#include "site.css.inc"
    ;

}  // namespace

Html::Html(std::string_view text) {
  auto lines = text::split(text, '\n');
  for (auto& line : lines) line = escape_xml(text::printable(line));
  source_ = text::join(lines, "\n");
}

Html::Html(std::int64_t number) : source_(text::grouped(number)) {}

Html Html::from_source(std::string source) {
  Html markup;
  markup.source_ = std::move(source);
  return markup;
}

Html& Html::operator+=(const Html& more) {
  source_ += more.source_;
  return *this;
}

Html file_link(const Html& label, std::string_view path) {
  if (path.empty() || path.starts_with('/') || std::ranges::count(text::split(path, '/'), "..") > 0)
    return label;
  return html("<a href=\"{}\">{}</a>", percent_encoded(path, "-._~/+"), label);
}

Html image(std::string_view svg, std::string_view description) {
  if (svg.empty()) return {};
  return html("<img alt=\"{}\" src=\"data:image/svg+xml,{}\">\n", description,
              percent_encoded(svg, "-._~/+ :;,=(){}@"));
}

Html html_list(const std::vector<Html>& items) {
  Html list;
  for (const auto& item : items) list += html("<li>{}</li>\n", item);
  return list.empty() ? list : html("<ul>\n{}</ul>\n", list);
}

Html html_table(std::string_view label, const std::vector<Html>& header,
                const std::vector<std::vector<Html>>& rows) {
  Html head;
  std::vector<Html> lines(rows.size());
  for (std::size_t column = 0; column < header.size(); ++column) {
    if (std::ranges::all_of(rows, [&](const auto& row) { return row.at(column).empty(); }))
      continue;
    head += html("<th scope=\"col\">{}</th>", header[column]);
    for (std::size_t i = 0; i < rows.size(); ++i) lines[i] += html("<td>{}</td>", rows[i][column]);
  }
  if (head.empty()) return {};
  Html body;
  for (const auto& line : lines) body += html("<tr>{}</tr>\n", line);
  return html(
      "<div class=\"table\" role=\"group\" aria-label=\"Table: {}\" tabindex=\"0\">\n"
      "<table>\n<thead><tr>{}</tr></thead>\n<tbody>\n{}</tbody>\n</table>\n</div>\n",
      label, head, body);
}

std::string_view site_style() { return style; }

std::string lone_page(std::string_view title, const Html& body, std::string_view more_style) {
  return fmt::format(frame, fmt::arg("title", Html(title).source()), fmt::arg("style", style),
                     fmt::arg("more_style", more_style), fmt::arg("article", body.source()));
}

}  // namespace cw::report
