#include "explain/shell.h"

#include <map>

#include "model/cluster.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::explain {
namespace {

bool is_name_character(char c) { return text::is_alphanumeric(c) || c == '_'; }

/// The word that ends a here document which this line opens, or empty.
std::string here_document_end(std::string_view line) {
  const auto at = line.find("<<");
  if (at == std::string_view::npos || line.substr(at).starts_with("<<<") || line.find('#') < at ||
      line.find("((") < at)
    return "";
  const auto words = text::words(line.substr(at + 2), " \t\r-'\"\\;|>)");
  return words.empty() ? "" : words.front();
}

class Scanner {
 public:
  std::vector<ShellCommand> scan(std::string_view script) && {
    const auto skipped = lines_in_here_documents(script);
    int number = 0;
    for (const auto& line : text::split(script, '\n')) {
      if (!skipped.contains(++number)) scan_line(line, number);
    }
    end_command();
    return std::move(commands_);
  }

 private:
  void scan_line(std::string_view line, int number) {
    int column = 0;
    bool escaped = false;
    for (const auto character : text::characters(line.substr(0, line.find_last_not_of('\r') + 1))) {
      const char c = character.front();
      here_ = {number, ++column};
      if (escaped) {
        append(character);
        escaped = false;
      } else if (c == '\\' && quote_ != '\'') {
        escaped = true;
      } else if (quote_ == 0 ? c == '"' || c == '\'' : c == quote_) {
        append("");
        quote_ = quote_ == 0 ? c : '\0';
      } else if (quote_ == 0 && c == '#' && !word_) {
        break;
      } else if (quote_ == 0 && std::string_view(";&|()`").find(c) != std::string_view::npos) {
        end_command();
      } else if (quote_ == 0 && (c == ' ' || c == '\t')) {
        end_word();
      } else {
        append(character);
      }
    }
    if (escaped) return;
    quote_ == 0 ? end_command() : append("\n");
  }

  void append(std::string_view characters) {
    if (!word_) word_ = slurm::Word{"", {here_, true}};
    word_->text += characters;
    if (auto& span = word_->place.span; span.line == here_.line)
      span.width = here_.column - span.column + 1;
  }

  /// "$NAME" or "${NAME}" becomes the words that the script gave it.
  void end_word() {
    if (!word_) return;
    const auto names = text::words(word_->text, "${}");
    const auto known = word_->text.starts_with('$') && names.size() == 1
                           ? variables_.find(names.front())
                           : variables_.end();
    if (known == variables_.end()) {
      words_.push_back(*word_);
    } else {
      for (auto& each : text::words(known->second))
        words_.push_back({std::move(each), word_->place});
    }
    word_.reset();
  }

  /// Drops the keywords and assignments before the program. An assignment that stands alone is a
  /// command too, since it may hold compiler flags.
  void end_command() {
    constexpr std::size_t longest_value = 4096;
    static const auto keywords =
        text::words("if then else elif do while until ! { time exec eval export local");
    end_word();
    auto program = words_.begin();
    for (; program != words_.end(); ++program) {
      const std::string_view word = program->text;
      const auto* name_end = std::ranges::find_if_not(word, is_name_character);
      const bool assigns = name_end != word.begin() && name_end != word.end() && *name_end == '=';
      if (assigns) {
        variables_[std::string(word.begin(), name_end)] =
            std::string(name_end + 1, word.end()).substr(0, longest_value);
        commands_.push_back({*program});
      } else if (!contains(keywords, word)) {
        break;
      }
    }
    if (program != words_.end()) commands_.emplace_back(program, words_.end());
    words_.clear();
  }

  std::vector<ShellCommand> commands_;
  ShellCommand words_;
  std::optional<slurm::Word> word_;
  std::map<std::string, std::string> variables_;
  Span here_;
  char quote_ = 0;
};

}  // namespace

std::vector<ShellCommand> shell_commands(std::string_view script) { return Scanner().scan(script); }

std::vector<ShellCommand> shell_commands(const slurm::Word& word) {
  auto commands = shell_commands(std::string_view(word.text));
  for (auto& command : commands) {
    for (auto& each : command) each.place = word.place;
  }
  return commands;
}

std::set<int> lines_in_here_documents(std::string_view script) {
  std::set<int> numbers;
  std::string end;
  int number = 0;
  for (const auto& line : text::split(script, '\n')) {
    ++number;
    if (end.empty()) {
      end = here_document_end(line);
    } else {
      numbers.insert(number);
      if (text::trim(line) == end) end.clear();
    }
  }
  return numbers;
}

}  // namespace cw::explain
