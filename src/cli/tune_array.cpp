#include "cli/tune_array.h"

#include <map>

#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "diag/limits/excess.h"
#include "diag/limits/records.h"
#include "lab/installation.h"
#include "os/gzip.h"
#include "os/large_file.h"
#include "text/prose.h"
#include "text/shell.h"
#include "text/text.h"

namespace cw::cli {
namespace {

using sched::tune::Findings;
using sched::tune::Study;

std::string file_name(Shard shard) {
  return fmt::format("shard-{}-of-{}.json", shard.index, shard.count);
}

/// Of all that makes trials comparable. One program writes and reads it, so any hash will do.
std::string fingerprint(const Study& study) {
  auto facts = study.source + to_string(study.cluster.slurm.version);
  for (const auto& goal : study.goals) facts += "\n" + goal.text;
  for (const auto& knob : study.space.knobs)
    facts += fmt::format("\n{} {}", knob.name, knob.values.size());
  for (const auto& ask : study.seen.asks) facts += "\n" + text::join(ask.arguments, " ");
  for (const auto& [user, account, qos] : study.seen.owners)
    facts += fmt::format("\n{} {} {}", user, account, qos);
  for (const auto& job : study.seen.jobs) {
    facts += fmt::format("\n{} {} {} {} {} {}", job.submit, job.eligible, job.runtime, job.limit,
                         job.ask, job.owner);
  }
  return fmt::format("{:016x}", std::hash<std::string>()(facts));
}

/// "--option=value" stays one argument even if the value starts with a dash.
std::vector<std::string> options_of_search(const TuneArguments& arguments) {
  std::vector<std::string> words;
  const auto add = [&](const char* option, const std::string& value) {
    if (!value.empty()) words.push_back(fmt::format("{}={}", option, text::shell_word(value)));
  };
  add("--trace", arguments.trace);
  add("--dates", arguments.dates);
  if (arguments.trace.empty()) add("--hours", std::to_string(arguments.hours));
  add("--seed", std::to_string(arguments.seed));
  add("--slurm-version", arguments.slurm_version);
  for (const auto& goal : arguments.goals) add("--goal", goal);
  for (const auto& setting : arguments.kept) add("--keep", setting);
  if (arguments.budget > 0) add("--budget", std::to_string(arguments.budget));
  add("--results", arguments.results);
  return words;
}

Result<Findings> read_findings(const os::Path& path, const Study& study,
                               const std::string& expected) {
  const auto content = os::read_unpacked(path, limits::output_bytes);
  CW_TRY(content);
  const auto name = text::printable(path.string());
  if (const auto excess = limits::excess_of_json(*content)) return failure("{} {}", name, *excess);
  Findings findings;
  try {
    const auto json = Json::parse(*content);
    if (json.at("question") != expected) {
      return failure(
          "{} is from another cluster file, workload, set of goals or --keep; use a new "
          "directory for each search",
          name);
    }
    findings.tried = std::clamp(json.at("tried").get<int>(), 0, 1'000'000);
    for (const auto& trial : json.at("trials"))
      findings.trials.push_back({trial.at("policy"), trial.at("figures"), trial.at("cost")});
  } catch (const Json::exception&) {
    findings.trials.clear();
  }
  const auto fits = [&](const sched::tune::Trial& trial) {
    return study.space.holds(trial.policy) && trial.figures.size() == study.goals.size();
  };
  if (findings.trials.empty() || !std::ranges::all_of(findings.trials, fits))
    return failure("{} is damaged; run that shard again", name);
  return findings;
}

/// By the count of shards in their search, and then by index.
Result<std::map<int, std::map<int, os::Path>>> shard_files(const std::string& directory) {
  std::map<int, std::map<int, os::Path>> files;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(directory, error)) {
    const auto name = entry.path().filename().string();
    const auto parts = text::words(name, "-.");
    if (parts.size() != 5) continue;
    const auto shard = read_shard(parts[1] + "/" + parts[3]);
    if (shard && file_name(*shard) == name) files[shard->count][shard->index] = entry.path();
  }
  if (error) return failure("cannot read {}: {}", text::printable(directory), error.message());
  return files;
}

}  // namespace

Result<Shard> read_shard(const std::string& text) {
  const auto parts = text::split(text, '/');
  const auto index = text::whole_number(parts.front()).value_or(0);
  const auto count = text::whole_number(parts.back()).value_or(0);
  if (parts.size() != 2 || index < 1 || index > count || count > Shard::most) {
    return failure("--shard takes I/N, with I from 1 to N and N at most {}, and not {}",
                   Shard::most, text::quote(text));
  }
  return Shard{static_cast<int>(index), static_cast<int>(count)};
}

Result<std::string> array_script(const TuneArguments& arguments) {
  if (arguments.trace == "-" || arguments.spec == "-")
    return failure("the tasks of an array cannot read standard input; give them files");
  std::error_code error;
  const auto here = std::filesystem::current_path(error);
  if (error) return failure("cannot tell where this program runs: {}", error.message());
  return fmt::format(
      R"(#!/bin/sh
#SBATCH --job-name=clusterwright-tune
#SBATCH --array=1-{0}
# A search for a queue policy, in {0} shards. Each uses all the CPUs of its task.
#   sbatch --wait --cpus-per-task=8 SCRIPT
#   sh SCRIPT merge -o tuned.yaml
set -eu
cd {1}
tune() {{
  exec {2} tune \
    {3} \
    "$@" -- {4}
}}
if [ "${{1-}}" = merge ]; then
  shift
  tune --merge "$@"
fi
tune --shard "${{SLURM_ARRAY_TASK_ID:?submit this with sbatch, or give it the argument merge}}/{0}"
)",
      arguments.array, text::shell_word(here.string()), text::shell_word(lab::own_path().string()),
      text::join(options_of_search(arguments), " \\\n    "), text::shell_word(arguments.spec));
}

Result<std::string> save_shard(const std::string& directory, Shard shard, const Study& study,
                               const Findings& findings) {
  auto trials = Json::array();
  for (const auto& [policy, figures, cost] : findings.trials)
    trials.push_back({{"policy", policy}, {"figures", figures}, {"cost", cost}});
  const Json json{{"question", fingerprint(study)}, {"tried", findings.tried}, {"trials", trials}};
  const auto path = os::Path(directory) / file_name(shard);
  CW_TRY(os::write_whole(path, json.dump() + "\n"));
  return path.string();
}

Result<Findings> load_shards(const std::string& directory, const Study& study) {
  const auto files = shard_files(directory);
  CW_TRY(files);
  if (files->size() != 1) {
    return failure(
        "{} holds {}", text::printable(directory),
        files->empty() ? "no shard's results" : "searches with different counts of shards");
  }
  const auto& [count, paths] = *files->begin();
  const auto expected = fingerprint(study);
  std::vector<Findings> parts;
  std::vector<std::string> missing;
  for (int index = 1; index <= count; ++index) {
    if (!paths.contains(index)) {
      missing.push_back(std::to_string(index));
      continue;
    }
    auto part = read_findings(paths.at(index), study, expected);
    CW_TRY(part);
    parts.push_back(std::move(*part));
  }
  if (!missing.empty())
    warn(fmt::format("of {} shards, there is nothing from {}", count, text::series(missing)));
  return joined(parts);
}

}  // namespace cw::cli
