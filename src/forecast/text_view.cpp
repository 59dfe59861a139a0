#include "forecast/sections.h"
#include "forecast/views.h"
#include "report/table.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::forecast {
namespace {

std::string wrapped(const Words& paragraphs) {
  constexpr std::size_t width = 100;
  std::string out;
  for (const auto& paragraph : paragraphs) {
    for (const auto& line : text::wrap(text::printable(paragraph), width)) out += line + '\n';
  }
  return out;
}

std::string table_of(const Section& section, text::Painter paint) {
  if (section.rows.empty()) return "";
  auto header = section.header;
  for (auto& title : header) {
    for (auto& c : title) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  }
  std::vector<report::Row> rows;
  for (const auto& words : section.rows) {
    auto& row = rows.emplace_back();
    for (const auto& word : words) row.push_back({word});
  }
  return report::table(header, std::move(rows), paint);
}

}  // namespace

std::string text_of(const Forecast& forecast, text::Painter paint) {
  constexpr std::size_t most_groups = 12;
  auto sections = why_sections(forecast);
  if (sections.empty()) {
    sections = detail_sections(forecast, most_groups);
    sections.insert(sections.begin(), overall_section(forecast));
  }
  auto out = wrapped(preamble(forecast));
  for (const auto& section : sections) {
    out += '\n';
    if (!section.title.empty())
      out += paint(text::Colour::cyan, text::printable(section.title)) + '\n';
    out += table_of(section, paint) + wrapped(section.paragraphs);
  }
  return out;
}

}  // namespace cw::forecast
