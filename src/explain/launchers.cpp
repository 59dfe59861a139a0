#include <fmt/core.h>

#include "explain/inquiry.h"
#include "text/text.h"

namespace cw::explain {
namespace {

using slurm::Word;

std::string program_of(const Word& word) { return word.text.substr(word.text.rfind('/') + 1); }

bool is_launcher(const Word& word) {
  const auto name = program_of(word);
  const auto stem =
      name.substr(0, name.find('.'));  // Debian has mpirun.openmpi, MPICH mpiexec.hydra.
  return contains({"srun", "mpirun", "mpiexec", "orterun", "prterun", "oshrun", "horovodrun"},
                  stem) &&
         contains({"", ".openmpi", ".mpich", ".hydra"}, name.substr(stem.size()));
}

/// Whether the word after this one is only a name, and is not run.
bool names_next(const Word& word) {
  static const auto words = text::words(
      "echo printf which type command whereis man ls ldd file cat grep pgrep pkill killall test [ "
      "[[ "
      "-J --job-name -o --output -e --error --comment");
  return contains(words, word.text);
}

/// The launchers that a command starts, outermost first, following `bash -c`.
void find_launchers(const Invoked& command, std::vector<Word>& found, int depth = 0) {
  for (std::size_t i = 0; i < command.size(); ++i) {
    const auto& word = command[i];
    if (names_next(word)) {
      if (!word.text.starts_with('-')) return;
      ++i;
    } else if (is_launcher(word)) {
      found.push_back(word);
    } else if (constexpr int deepest = 2; i > 1 && depth < deepest &&
                                          command[i - 1].text.ends_with('c') &&
                                          command[i - 1].text.starts_with('-')) {
      std::vector<Word> inner;
      for (const auto& each : commands_in(word)) {
        if (inner.empty()) find_launchers(each, inner, depth + 1);
      }
      found.insert(found.end(), inner.begin(), inner.end());
    }
  }
}

}  // namespace

void review_launchers(Inquiry& inquiry) {
  for (const auto& command : inquiry.commands) {
    std::vector<Word> launchers;
    find_launchers(command, launchers);
    const bool only_asks =
        std::ranges::any_of(command, [](const Word& word) { return word.text == "--version"; });
    if (launchers.size() < 2 || only_asks) continue;
    const auto outer = program_of(launchers[0]);
    const auto inner = program_of(launchers[1]);
    inquiry.report(launchers[1].place,
                   {"nested-launchers",
                    fmt::format("two launchers are nested: every task of {} starts its own {}, "
                                "which can hang or run the program many times",
                                outer, inner),
                    "use one launcher, straight from the sbatch script or the salloc shell"});
  }
}

}  // namespace cw::explain
