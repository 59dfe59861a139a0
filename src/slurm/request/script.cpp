#include "slurm/request/script.h"

#include <algorithm>

#include <fmt/core.h>

#include "text/prose.h"
#include "text/text.h"

namespace cw::slurm {
namespace {

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

int columns_in(std::string_view text) { return static_cast<int>(text::characters(text).size()); }

/// What sbatch has against the file as a whole, before it reads a directive.
std::optional<PlacedMistake> refusal(std::string_view script) {
  const auto refuse = [&](std::size_t offset, const char* message, const char* fix) {
    const auto line = std::ranges::count(script.substr(0, offset), '\n') + 1;
    return PlacedMistake{{"refused-script", message, fix}, {{static_cast<int>(line)}, true}};
  };
  if (std::ranges::all_of(script, is_space))
    return refuse(0, "the script is empty", "start it with '#!/bin/bash'");
  if (script.starts_with("\xef\xbb\xbf")) {
    return refuse(0, "an invisible byte order mark stands before '#!', so sbatch sees no script",
                  "save it as UTF-8 without BOM, or run dos2unix on it");
  }
  if (const auto nul = script.find('\0'); nul != std::string_view::npos)
    return refuse(nul, "the script holds a NUL byte, as UTF-16 text does", "save it as UTF-8");
  if (!script.starts_with("#!")) {
    return refuse(0, "the first line does not start with '#!', so sbatch sees no script",
                  "make '#!/bin/bash' the very first line");
  }
  if (const auto dos = script.find("\r\n"); dos != std::string_view::npos) {
    return refuse(dos, R"(the script has DOS line ends (\r\n), which sbatch refuses)",
                  "run dos2unix on it, or save it with Unix line ends");
  }
  return std::nullopt;
}

/// The word that starts at `at`, which moves past it, and whether its quotes are closed.
std::pair<std::string, bool> take_word(std::string_view line, std::size_t& at) {
  std::string word;
  char quote = 0;
  for (; at < line.size() && (quote != 0 || (!is_space(line[at]) && line[at] != '#')); ++at) {
    const char c = line[at];
    if (c == '\\') {
      if (at + 1 < line.size()) word += line[++at];
    } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else {
      word += c;
    }
  }
  return {std::move(word), quote == 0};
}

/// Splits a directive at spaces, with quotes and backslashes as in the shell. A bare '#' ends it,
/// even inside a word.
void split_words(std::string_view line, int number, std::size_t at, std::vector<Word>& words,
                 std::vector<PlacedMistake>& mistakes) {
  int column = columns_in(line.substr(0, at)) + 1;
  while (at < line.size()) {
    if (is_space(line[at])) {
      ++at;
      ++column;
      continue;
    }
    const auto start = at;
    auto [word, closed] = take_word(line, at);
    const Place place{{number, column, columns_in(line.substr(start, at - start))}, true};
    column += place.span.width;
    if (!closed)
      mistakes.push_back({{"refused-option", "the quote is never closed", "close it"}, place});
    if (word.empty()) return;
    words.push_back({std::move(word), place});
  }
}

PlacedMistake stray(const Word& word) {
  const bool typeset = word.text.starts_with("\u2013") || word.text.starts_with("\u2014") ||
                       word.text.starts_with("\u2212") || word.text.starts_with("\u00a0");
  return {{"refused-option", fmt::format("{} is not an option", text::quote(word.text)),
           typeset ? "it starts with a typographic dash or space; type that again"
                   : "remove it, quote a value that holds spaces, or put '#' before a comment"},
          word.place};
}

/// sbatch stops at the first word that is no option. We go on, to report the rest too.
void read_options(std::vector<Word> words, SlurmVersion version, Directives& directives) {
  for (int strays = 0; !words.empty() && strays < Diagnostics::most_per_code; ++strays) {
    auto line = read_command_line(Command::sbatch, words, version);
    std::ranges::move(line.options, std::back_inserter(directives.options));
    std::ranges::move(line.mistakes, std::back_inserter(directives.mistakes));
    words = std::move(line.operands);
    if (words.empty()) break;
    const int number = words.front().place.span.line;
    if (directives.mistakes.empty() || directives.mistakes.back().place.span.line != number)
      directives.mistakes.push_back(stray(words.front()));
    std::erase_if(words, [&](const Word& word) { return word.place.span.line == number; });
  }
}

bool starts_component(std::string_view directive) {
  const auto words = text::words(text::lower(directive));
  return !words.empty() && (words.front() == "hetjob" || words.front() == "packjob");
}

}  // namespace

Directives read_directives(std::string_view script, SlurmVersion version) {
  Directives directives;
  if (auto mistake = refusal(script)) directives.mistakes.push_back(std::move(*mistake));
  if (script.find('\0') != std::string_view::npos) return directives;

  std::vector<Word> words;
  bool later_component = false;
  int number = 0;
  for (const auto& line :
       text::split(script.starts_with("\xef\xbb\xbf") ? script.substr(3) : script, '\n')) {
    ++number;
    const auto unmodelled = [&](const char* message) {
      directives.mistakes.push_back(
          {{"unmodelled-option", message, "write one plain job with #SBATCH lines to predict it"},
           {{number, 1, columns_in(line)}, true}});
    };
    if (line.starts_with("#SBATCH") || line.starts_with("#SLURM")) {
      const std::size_t start = line[2] == 'B' ? 7 : 6;
      if (!later_component && starts_component(line.substr(start))) {
        later_component = true;
        unmodelled("the job is heterogeneous, and only its first component is predicted");
      }
      if (!later_component) split_words(line, number, start, words, directives.mistakes);
    } else if (line.starts_with("#PBS") || line.starts_with("#BSUB")) {
      unmodelled("sbatch also translates PBS and LSF directives, which are not predicted");
    } else if (const auto rest = text::trim(line); !rest.empty() && rest.front() != '#') {
      directives.first_command = number;
      break;
    }
  }
  read_options(std::move(words), version, directives);
  return directives;
}

}  // namespace cw::slurm
