#include "slurm/request/arguments.h"

namespace cw::slurm {

ReadRequest read_sbatch_arguments(const std::vector<std::string>& arguments, SlurmVersion version) {
  std::vector<Word> words;
  words.reserve(arguments.size());
  for (const auto& argument : arguments) words.push_back({argument});
  const auto line = read_command_line(Command::sbatch, words, version);
  auto read = read_request(line.options, version);
  read.mistakes.insert(read.mistakes.begin(), line.mistakes.begin(), line.mistakes.end());
  return read;
}

}  // namespace cw::slurm
