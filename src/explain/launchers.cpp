#include <fmt/core.h>

#include "explain/inquiry.h"
#include "text/text.h"

namespace cw::explain {
namespace {

using slurm::Word;

std::string program_of(const Word& word) { return word.text.substr(word.text.rfind('/') + 1); }

bool is_launcher(const Word& word) {
  if (word.text.find('=') != std::string::npos) return false;
  const auto name = program_of(word);
  const auto stem =
      name.substr(0, name.find('.'));  // Debian has mpirun.openmpi, MPICH mpiexec.hydra.
  return contains({"srun", "mpirun", "mpiexec", "orterun", "prterun", "oshrun", "horovodrun"},
                  stem) &&
         contains({"", ".openmpi", ".mpich", ".hydra"}, name.substr(stem.size()));
}

/// Whether it is a program that only names what follows it.
bool runs_nothing(const Word& word) {
  static const auto programs = text::words(
      "echo printf which type command whereis man ls ldd file cat grep pgrep pkill killall test [ "
      "[[");
  return contains(programs, word.text);
}

/// How many words after this one are its values, if it is an option that can name a launcher: one
/// of Hydra's or Open MPI's, or a program's own, such as --launcher.
std::size_t values_after(const Word& word) {
  const auto& option = word.text;
  if (!option.starts_with('-') || option.find('=') != std::string::npos) return 0;
  if (option.ends_with("mca") || option == "-genv" || option == "-env") return 2;
  static const auto hints = text::words("launch bootstrap rmk agent mpi run exec");
  return std::ranges::any_of(
             hints, [&](const std::string& hint) { return option.find(hint) != std::string::npos; })
             ? 1
             : 0;
}

/// How many words after the one at `at` are srun's options, if it is srun.
std::size_t srun_options(const Invoked& command, std::size_t at, SlurmVersion version) {
  if (program_of(command[at]) != "srun") return 0;
  const Invoked rest(command.begin() + static_cast<std::ptrdiff_t>(at) + 1, command.end());
  return rest.size() -
         slurm::read_command_line(slurm::Command::srun, rest, version).operands.size();
}

/// The first two launchers that a command starts, outermost first, following `bash -c`.
void find_launchers(const Invoked& command, SlurmVersion version, std::vector<Word>& found,
                    int depth = 0) {
  for (std::size_t i = 0; i < command.size() && found.size() < 2; ++i) {
    const auto& word = command[i];
    if (runs_nothing(word)) return;
    if (is_launcher(word)) {
      found.push_back(word);
      i += srun_options(command, i, version);
    } else if (constexpr int deepest = 2; i > 1 && depth < deepest &&
                                          command[i - 1].text.ends_with('c') &&
                                          command[i - 1].text.starts_with('-')) {
      std::vector<Word> inner;
      for (const auto& each : commands_in(word)) {
        if (inner.empty()) find_launchers(each, version, inner, depth + 1);
      }
      found.insert(found.end(), inner.begin(), inner.end());
    } else {
      i += values_after(word);
    }
  }
}

}  // namespace

void review_launchers(Inquiry& inquiry) {
  for (const auto& command : inquiry.commands) {
    std::vector<Word> launchers;
    find_launchers(command, inquiry.controller.version, launchers);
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
