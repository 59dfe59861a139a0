#include "report/markdown.h"

#include <algorithm>
#include <array>

#include "report/html.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::report {
namespace {

bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

/// Whether the character at `at` would start a list, a quotation or a heading's underline if the
/// text began a line.
bool opens_block(std::string_view text, std::size_t at) {
  if (at == 0) return is_one_of(text[0], "-+=~:!");
  const bool ends_word = at + 1 == text.size() || text[at + 1] == ' ';
  return is_one_of(text[at], ".)") && ends_word && text.find_first_not_of("0123456789") == at;
}

bool is_inside_word(std::string_view text, std::size_t at) {
  return at > 0 && at + 1 < text.size() && text::is_alphanumeric(text[at - 1]) &&
         text::is_alphanumeric(text[at + 1]);
}

/// Python-Markdown honours a backslash before only a few characters; the rest need an entity.
std::string escaped(std::string_view text, std::size_t at) {
  const char c = text[at];
  if (c == '<') return "&lt;";
  if (c == '>') return "&gt;";
  if (c == '&') return "&amp;";
  if (text::is_control(c)) return " ";
  if (is_one_of(c, "\\*[]{}#") || (c == '_' && !is_inside_word(text, at))) return {'\\', c};
  const bool may_make_image = c == '!' && at + 1 == text.size();
  if (is_one_of(c, "`|") || may_make_image || opens_block(text, at))
    return fmt::format("&#{};", static_cast<int>(c));
  return {c};
}

std::string fence_around(std::string_view text, std::size_t shortest) {
  std::string fence(shortest, '`');
  while (text.find(fence) != std::string_view::npos) fence += '`';
  return fence;
}

bool is_safe_target(std::string_view target) {
  constexpr auto schemes = std::to_array<std::string_view>({"https://", "http://", "mailto:"});
  const auto lowered = text::lower(target);
  return std::ranges::any_of(schemes, [&](auto scheme) { return lowered.starts_with(scheme); }) ||
         (!target.empty() && text::made_of(target, "-_./#%"));
}

std::vector<std::string> sources_of(const std::vector<Markdown>& items) {
  std::vector<std::string> sources;
  sources.reserve(items.size());
  for (const auto& item : items) sources.push_back(item.source());
  return sources;
}

std::string table_row(const std::vector<Markdown>& cells) {
  // Only a code span can still hold a bar, which CommonMark would take for the cell's end.
  auto sources = sources_of(cells);
  for (auto& source : sources) source = text::replace_all(source, "|", "\\|");
  return fmt::format("| {} |", text::join(sources, " | "));
}

}  // namespace

Markdown::Markdown(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); ++at) source_ += escaped(text, at);
}

Markdown::Markdown(std::int64_t number) : source_(text::grouped(number)) {}

Markdown Markdown::from_source(std::string source) {
  Markdown markdown;
  markdown.source_ = std::move(source);
  return markdown;
}

Markdown& Markdown::operator+=(const Markdown& sentence) {
  if (!empty() && !sentence.empty()) source_ += ' ';
  source_ += sentence.source_;
  return *this;
}

Markdown code(std::string_view text) {
  std::string line(text::trim(text));
  if (line.empty()) return {};
  std::ranges::replace_if(line, text::is_control, ' ');
  const auto fence = fence_around(line, 1);
  const auto* padding = fence.size() > 1 ? " " : "";
  return Markdown::from_source(fmt::format("{0}{1}{2}{1}{0}", fence, padding, line));
}

Markdown link(const Markdown& label, std::string_view target) {
  if (!is_safe_target(target)) return label;
  return Markdown::from_source(
      fmt::format("[{}]({})", label.source(), percent_encoded(target, "-._~:/?#@!$&+,;=%")));
}

Markdown join(const std::vector<Markdown>& items, std::string_view separator) {
  return Markdown::from_source(text::join(sources_of(items), separator));
}

Markdown series(const std::vector<Markdown>& items, std::string_view conjunction) {
  return Markdown::from_source(text::series(sources_of(items), conjunction));
}

std::string code_block(std::string_view text, std::string_view language) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  return fmt::format("{0}{1}\n{2}\n{0}", fence_around(text, 3),
                     text::made_of(language, "") ? language : "", text);
}

std::string table_block(const std::vector<Markdown>& header,
                        const std::vector<std::vector<Markdown>>& rows) {
  const std::vector rule(header.size(), Markdown::from_source("---"));
  auto block = table_row(header) + '\n' + table_row(rule);
  for (const auto& row : rows) block += '\n' + table_row(row);
  return block;
}

}  // namespace cw::report
