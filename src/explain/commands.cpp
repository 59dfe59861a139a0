#include "explain/commands.h"

#include <map>

#include "model/cluster.h"
#include "text/shell.h"
#include "text/text.h"

namespace cw::explain {
namespace {

using Variables = std::map<std::string, std::vector<std::string>>;

/// "$NAME" or "${NAME}" becomes the words that the script gave it, while there is `room` for
/// more words.
Invoked expanded(const text::ShellCommand& command, const Variables& variables,
                 std::ptrdiff_t& room) {
  Invoked words;
  for (const auto& word : command) {
    const slurm::Place place{{word.line, word.column, word.width}, true};
    const auto names = text::words(word.text, "${}");
    const auto known = word.expands && names.size() == 1 && room > 0 ? variables.find(names.front())
                                                                     : variables.end();
    if (known != variables.end()) room -= std::ssize(known->second);
    for (const auto& each : known == variables.end() ? std::vector{word.text} : known->second)
      words.push_back({each, place});
  }
  return words;
}

/// Notes "NAME=VALUE", and says whether the word is that.
bool assign(const std::string& word, Variables& variables) {
  constexpr std::size_t longest_value = 256;
  const auto equals = word.find('=');
  if (equals == 0 || equals == std::string::npos || !text::made_of(word.substr(0, equals), "_"))
    return false;
  variables[word.substr(0, equals)] = text::words(word.substr(equals + 1, longest_value));
  return true;
}

}  // namespace

std::vector<Invoked> commands_in(std::string_view script) {
  static const auto keywords =
      text::words("if then else elif do while until ! { time exec eval export local");
  std::vector<Invoked> commands;
  Variables variables;
  std::ptrdiff_t room = 1'000'000;
  for (const auto& command : text::shell_commands(script)) {
    const auto words = expanded(command, variables, room);
    auto program = words.begin();
    for (; program != words.end(); ++program) {
      if (assign(program->text, variables)) {
        commands.push_back({*program});
      } else if (!contains(keywords, program->text)) {
        break;
      }
    }
    if (program != words.end()) commands.emplace_back(program, words.end());
  }
  return commands;
}

std::vector<Invoked> commands_in(const slurm::Word& word) {
  auto commands = commands_in(std::string_view(word.text));
  for (auto& command : commands) {
    for (auto& each : command) each.place = word.place;
  }
  return commands;
}

}  // namespace cw::explain
