#include "report/page.h"

#include <algorithm>
#include <utility>

#include "text/text.h"

namespace cw::report {

Page::Page(std::string name, std::string title)
    : name_(std::move(name)), title_(std::move(title)) {}

std::string Page::markdown() const {
  return fmt::format("# {}\n{}", Markdown(title_).source(), body_);
}

void Page::heading(int level, const Markdown& title) {
  std::erase_if(waiting_, [&](const Heading& earlier) { return earlier.level >= level; });
  waiting_.push_back({level, title});
  level_ = level;
}

void Page::add(std::string_view block) {
  if (block.empty()) return;
  for (const auto& [level, title] : std::exchange(waiting_, {}))
    body_ += fmt::format("\n{} {}\n", std::string(level, '#'), title.source());
  body_ += fmt::format("\n{}\n", block);
}

void Page::aside(std::string_view label, const Markdown& text) {
  if (!text.empty()) say("> **{}.** {}", label, text);
}

void Page::list(std::string_view marker, const std::vector<Markdown>& items) {
  std::vector<std::string> lines;
  for (const auto& item : items) {
    if (!item.empty()) lines.push_back(fmt::format("{} {}", marker, item.source()));
  }
  add(text::join(lines, "\n"));
}

void Page::table(const Cells& header, const std::vector<Cells>& rows) {
  Cells kept_header;
  std::vector<Cells> kept_rows(rows.size());
  for (std::size_t column = 0; column < header.size(); ++column) {
    if (std::ranges::all_of(rows, [&](const Cells& row) { return row.at(column).empty(); }))
      continue;
    kept_header.push_back(header[column]);
    for (std::size_t i = 0; i < rows.size(); ++i)
      kept_rows[i].push_back(rows[i][column].empty() ? "–" : rows[i][column]);
  }
  if (!kept_header.empty()) add(table_block(kept_header, kept_rows));
}

void Page::facts(const Cells& header, std::vector<Cells> rows) {
  std::erase_if(rows, [](const Cells& row) { return row.back().empty(); });
  table(header, rows);
}

void Page::listing(std::string_view text, std::string_view language) {
  if (!text.empty()) add(code_block(text, language));
}

void Page::picture(const Markdown& description, std::string_view path) {
  paragraph(link(markup("!{}", link(description, path)), path));
}

void Page::prose(std::string_view markdown) { add(adopt(markdown, level_ + 1)); }

std::string anchor_of(std::string_view heading) {
  auto kept = text::lower(heading);
  std::erase_if(kept, [](char c) { return !text::made_of({&c, 1}, "_- "); });
  return text::join(text::words(kept, "- "), "-");
}

}  // namespace cw::report
