#include "sched/trace/submit_line.h"

#include <algorithm>

#include "sched/trace/lines.h"

namespace cw::sched::trace {
namespace {

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

/// A hold, a dependency and a time to begin show in Eligible, and an array has a row for each task.
bool bears_on_allocation(const slurm::Option& option) {
  if (option.bearing == slurm::Bearing::modelled)
    return !is_among(option.name, {"account", "array", "hold", "mail-type", "qos", "time"});
  return is_among(option.name, {"contiguous", "nice", "no-requeue", "oversubscribe", "requeue",
                                "spread-job", "switches"});
}

std::string_view Submission::* member_for(std::string_view name) {
  if (name == "time") return &Submission::time;
  if (name == "account") return &Submission::account;
  if (name == "qos") return &Submission::qos;
  if (name == "uid") return &Submission::user;
  return name == "job-name" ? &Submission::name : nullptr;
}

std::string_view unquoted(std::string_view value) {
  while (value.size() > 1 && value.front() == value.back() && (value[0] == '"' || value[0] == '\''))
    value = value.substr(1, value.size() - 2);
  return value;
}

}  // namespace

std::optional<slurm::Command> command_of(std::string_view word) {
  return slurm::command_named(word.substr(word.rfind('/') + 1));
}

const SubmitLines::Meaning& SubmitLines::meaning_of(slurm::Command command,
                                                    const std::string& spelling) {
  const auto [place, fresh] = meanings_.at(static_cast<std::size_t>(command)).try_emplace(spelling);
  if (!fresh) return place->second;
  for (const auto version : {slurm_releases.back(), slurm_releases.front()}) {
    const auto line = slurm::read_command_line(command, {{spelling}, {"value"}}, version);
    if (line.options.empty()) continue;
    const auto& option = line.options.front();
    const bool kept = bears_on_allocation(option);
    const auto member = member_for(option.name);
    const bool matters = option.bearing != slurm::Bearing::none && option.name != "mail-type";
    place->second = {option.name, option.value.has_value(), kept,
                     matters && !kept && member == nullptr, member};
    break;
  }
  return place->second;
}

void SubmitLines::doubt(std::string_view word) {
  submission_.complete = false;
  if (submission_.strange.empty()) submission_.strange = word;
}

/// Returns whether more options may follow.
bool SubmitLines::take(const Meaning& meaning, std::string_view value, std::string_view& rest) {
  if (meaning.name == "wrap") {
    // Nothing shows where the wrapped command ends, and so whose any later options are.
    submission_.complete &= rest.find(" -") == std::string_view::npos;
    return false;
  }
  if (meaning.left_out) submission_.left_out = meaning.name;
  if (meaning.takes_value && value.empty()) value = take_word(rest);
  value = unquoted(value);
  if (meaning.member != nullptr) submission_.*meaning.member = value;
  if (meaning.kept) {
    submission_.options.append("--").append(meaning.name);
    if (!value.empty()) submission_.options.append("=").append(value);
    submission_.options += ' ';
  }
  return true;
}

bool SubmitLines::read_letters(slurm::Command command, std::string_view letters,
                               std::string_view& rest) {
  for (std::size_t i = 0; i < letters.size(); ++i) {
    const auto& meaning = meaning_of(command, {'-', letters[i]});
    if (meaning.name.empty()) doubt(letters);
    if (meaning.takes_value || meaning.name.empty())
      return take(meaning, letters.substr(i + 1), rest);
    take(meaning, "", rest);
  }
  return true;
}

const Submission& SubmitLines::read(slurm::Command command, std::string_view arguments) {
  submission_.options.clear();
  submission_ = {.options = std::move(submission_.options), .complete = true};
  for (bool more = true; more;) {
    auto word = take_word(arguments);
    if (word.size() < 2 || word.front() != '-' || word == "--") {
      // For sbatch this is a script. For the others it may be the rest of a value with a space.
      submission_.complete &= command != slurm::Command::sbatch;
      if (arguments.find(" -") != std::string_view::npos) doubt(word);
      break;
    }
    if (word[1] != '-') {
      more = read_letters(command, word.substr(1), arguments);
    } else {
      const bool left_empty = word.ends_with('=');
      const auto spelling = take_until(word, '=');
      const auto& meaning = meaning_of(command, std::string(spelling));
      if (meaning.name.empty()) doubt(spelling);
      if (!left_empty || !word.empty()) more = take(meaning, word, arguments);
    }
  }
  return submission_;
}

slurm::Options options_in(std::string_view options) {
  slurm::Options read;
  for (auto word = take_word(options); !word.empty(); word = take_word(options)) {
    slurm::Option option{.name = std::string(take_until(word, '=').substr(2))};
    if (!word.empty()) option.value = word;
    std::erase_if(read, [&](const slurm::Option& each) { return each.name == option.name; });
    read.push_back(std::move(option));
  }
  return read;
}

std::optional<slurm::Request> request_of(const slurm::Options& options) {
  auto read = slurm::read_request(options, slurm_releases.back());
  const bool refused = std::ranges::any_of(
      read.mistakes, [](const Mistake& each) { return each.code.severity() == Severity::error; });
  if (refused) return std::nullopt;
  return std::move(read.request);
}

std::vector<std::string> arguments_of(const slurm::Options& options) {
  std::vector<std::string> arguments;
  arguments.reserve(options.size());
  for (const auto& option : options) arguments.push_back(option.spelling());
  std::ranges::sort(arguments);
  return arguments;
}

}  // namespace cw::sched::trace
