#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

/// Markdown that means the same to CommonMark and to Python-Markdown, which MkDocs uses.
namespace cw::report {

/// Markup, as opposed to text. Text and numbers convert to it by being escaped, so that nothing
/// becomes markup by accident.
class Markdown {
 public:
  Markdown() = default;
  Markdown(std::string_view text);
  Markdown(const std::string& text) : Markdown(std::string_view(text)) {}
  Markdown(const char* text) : Markdown(std::string_view(text)) {}
  Markdown(std::int64_t number);

  static Markdown from_source(std::string source);

  [[nodiscard]] const std::string& source() const { return source_; }
  [[nodiscard]] bool empty() const { return source_.empty(); }

  /// Appends a sentence, after a space if there is one before it.
  Markdown& operator+=(const Markdown& sentence);

  bool operator==(const Markdown&) const = default;

 private:
  std::string source_;
};

template <class>
using Source = std::string;

/// A literal in Markdown, with a `{}` for each of `Args`.
template <class... Args>
using Pattern = fmt::format_string<Source<Args>...>;

template <std::convertible_to<Markdown>... Args>
Markdown markup(Pattern<Args...> pattern, const Args&... args) {
  return Markdown::from_source(fmt::format(pattern, std::string(Markdown(args).source())...));
}

Markdown code(std::string_view text);

/// A link to a web page, a mail address or a plain relative path. Any other gives the label alone.
Markdown link(const Markdown& label, std::string_view target);

Markdown join(const std::vector<Markdown>& items, std::string_view separator);

/// "a, b and c". Past eight items the rest are counted.
Markdown series(const std::vector<Markdown>& items, std::string_view conjunction = "and");

// Blocks, each without a final newline.
std::string code_block(std::string_view text, std::string_view language);
std::string table_block(const std::vector<Markdown>& header,
                        const std::vector<std::vector<Markdown>>& rows);

/// Someone else's Markdown, rewritten as blocks in ours. Raw HTML becomes text, an image becomes a
/// link, links are held to what `link` allows, and no heading is above `top_level`.
std::string adopt(std::string_view markdown, int top_level);

}  // namespace cw::report
