#include <nlohmann/json.hpp>

#include "check/regression.h"
#include "cli/tune_array.h"
#include "cli/tune_view.h"
#include "cli/workload_input.h"
#include "os/large_file.h"
#include "text/diff.h"
#include "text/prose.h"

namespace cw::cli {
namespace {

using namespace sched::tune;

bool has_stated_goals(const TuneArguments& arguments, const Cluster& cluster) {
  return !arguments.goals.empty() || !cluster.workload.goals.empty();
}

Result<std::vector<sched::Goal>> load_goals(const TuneArguments& arguments,
                                            const Cluster& cluster) {
  const auto& given = arguments.goals;
  auto goals = given.empty() ? sched::goals_of(cluster) : sched::read_goals(given, cluster);
  if (!goals) return failure("{}; {}", goals.error().message, goals.error().fix);
  if (!has_stated_goals(arguments, cluster))
    say(fmt::format("no --goal and no workload.goals: taking '{}'", sched::default_goals));
  return std::move(*goals);
}

Result<Study> load_study(const TuneArguments& arguments) {
  const auto design = load_cluster(arguments.spec, arguments);
  CW_TRY(design);
  const auto& cluster = *design->cluster;
  auto goals = load_goals(arguments, cluster);
  CW_TRY(goals);
  auto trace = load_workload(arguments, cluster);
  CW_TRY(trace);
  auto study = prepare({.cluster = cluster,
                        .source = design->source,
                        .workload = std::move(trace->workload),
                        .goals = std::move(*goals),
                        .kept = arguments.kept,
                        .is_acceptable = check::no_worse_than(cluster),
                        .progress = timed_progress(),
                        .workers = workers_for(arguments.threads)});
  CW_TRY(study);
  std::ranges::for_each(study->notes, note);
  return study;
}

Findings search_shard(const Study& study, const TuneArguments& arguments, Shard shard) {
  const int budget = arguments.budget > 0 ? arguments.budget : default_budget(study);
  return search(study, budget, (arguments.seed * Shard::most) + shard.index);
}

Result<Exit> run_shard(const TuneArguments& arguments) {
  const auto shard = read_shard(arguments.shard);
  CW_TRY(shard);
  const auto study = load_study(arguments);
  CW_TRY(study);
  CW_TRY(os::make_directories(arguments.results));
  const auto findings = search_shard(*study, arguments, *shard);
  const auto path = save_shard(arguments.results, *shard, *study, findings);
  CW_TRY(path);
  if (arguments.json) print_json({{"file", *path}, {"tried", findings.tried}});
  say("wrote " + text::printable(*path));
  return Exit::well;
}

/// The question is read here too, so that a slip in it does not first show in every task.
Result<Exit> print_array_script(const TuneArguments& arguments) {
  const auto script = array_script(arguments);
  CW_TRY(script);
  CW_TRY(load_study(arguments));
  print(arguments.json ? deliver::text_of({{"script", *script}}) : *script);
  return Exit::well;
}

void warn_of_idle_goals(const Study& study, const Advice& advice) {
  for (std::size_t i = 0; i < study.goals.size(); ++i) {
    const auto& standing = advice.present.whole[i];
    if (standing.is_judged()) continue;
    warn(fmt::format("{} is not judged: {}", text::quote(study.goals[i].text),
                     evidence(study.goals[i], standing.typical)));
  }
}

Result<Exit> run_search(const TuneArguments& arguments) {
  const auto study = load_study(arguments);
  CW_TRY(study);

  // It is begun first, so that a path that cannot be written does not cost a search.
  std::optional<os::Replacement> output;
  if (!arguments.output.empty()) {
    auto begun = os::Replacement::begin(arguments.output);
    CW_TRY(begun);
    output.emplace(std::move(*begun));
  }
  const auto advice = advise(*study, [&]() -> Result<Findings> {
    if (arguments.merge) return load_shards(arguments.results, *study);
    return search_shard(*study, arguments, {});
  });
  CW_TRY(advice);
  if (output) {
    CW_TRY(output->write(advice->text));
    CW_TRY(output->commit());
    if (!advice->proposal)
      note(fmt::format("nothing is proposed, so {} has the present policy",
                       text::printable(arguments.output)));
  }

  warn_of_idle_goals(*study, *advice);
  const auto diff = text::unified_diff(study->source, advice->text, arguments.spec);
  print(arguments.json ? deliver::text_of(json_of(*study, *advice, diff))
                       : text_of(*study, *advice, diff, result_painter()));
  const auto& chosen = advice->proposal ? *advice->proposal : advice->present;
  const bool misses = std::ranges::any_of(chosen.whole, &Standing::is_missed);
  return misses && has_stated_goals(arguments, study->cluster) ? Exit::wrong : Exit::well;
}

void array_options(Command command, TuneArguments& options, Option patched) {
  const auto results =
      command.option("--results", options.results, "Where shards leave their trials").type("DIR");
  const auto array =
      command.option("--array", options.array, "Print an sbatch script for this many shards")
          .range(1, Shard::most)
          .needs(results)
          .excludes(patched);
  const auto shard = command.option("--shard", options.shard, "Be one shard of a search")
                         .type("I/N")
                         .needs(results)
                         .excludes(array)
                         .excludes(patched);
  command.flag("--merge", options.merge, "Take the shards' trials, and do not search")
      .needs(results)
      .excludes(array)
      .excludes(shard);
}

Result<Exit> run_tune(const TuneArguments& arguments) {
  if (!arguments.shard.empty()) return run_shard(arguments);
  if (arguments.array > 0) return print_array_script(arguments);
  if (!arguments.results.empty() && !arguments.merge)
    return failure("--results goes with --array, --shard or --merge");
  if (arguments.output == "-") return failure("-o takes a file; the patch is always printed");
  return run_search(arguments);
}

}  // namespace

void declare_tune(Command parent) {
  auto [command, options] = parent.add(
      "tune", run_tune, "Search for a queue policy that meets goals, and print it as a patch",
      "tune cluster.yaml --trace jobs.txt -o tuned.yaml --goal '95% of small "
      "jobs start within an hour, large jobs within two days'");
  command.spec();
  workload_options(command, options).help("Of the search; without a trace, of the jobs too");
  command.option("--goal", options.goals, "A goal in words [workload.goals]")
      .type("TEXT")
      .repeated();
  command.option("--keep", options.kept, "Leave these alone, such as limits,priority.qos")
      .type("SETTINGS")
      .with_commas();
  command
      .option("--budget", options.budget,
              "The most policies to try, in each shard [80 to 600, by the workload's size]")
      .range(1, 100'000);
  const auto patched =
      command.option("-o,--output", options.output, "Write the patched file").type("FILE");
  threads_option(command, options.threads);
  command.slurm_version();
  array_options(command, options, patched);
}

}  // namespace cw::cli
