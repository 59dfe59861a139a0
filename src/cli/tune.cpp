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

bool has_stated_goals(const Arguments& arguments, const Cluster& cluster) {
  return !arguments.tune.goals.empty() || !cluster.workload.goals.empty();
}

Result<std::vector<sched::Goal>> load_goals(const Arguments& arguments, const Cluster& cluster) {
  const auto& given = arguments.tune.goals;
  auto goals = given.empty() ? sched::goals_of(cluster) : sched::read_goals(given, cluster);
  if (!goals) return failure("{}; {}", goals.error().message, goals.error().fix);
  if (!has_stated_goals(arguments, cluster))
    say(fmt::format("no --goal and no workload.goals: taking '{}'", sched::default_goals));
  return std::move(*goals);
}

Result<Study> load_study(const Arguments& arguments) {
  const auto design = load_cluster(arguments.spec, arguments);
  CW_TRY(design);
  const auto& cluster = *design->cluster;
  auto goals = load_goals(arguments, cluster);
  CW_TRY(goals);
  auto trace = load_workload(arguments.workload, cluster);
  CW_TRY(trace);
  const int threads = arguments.fabric.threads;
  auto study = prepare({.cluster = cluster,
                        .source = design->source,
                        .workload = std::move(trace->workload),
                        .goals = std::move(*goals),
                        .kept = arguments.tune.kept,
                        .is_acceptable = check::no_worse_than(cluster),
                        .progress = timed_progress(),
                        .workers = threads > 0 ? Workers{threads} : all_cores()});
  CW_TRY(study);
  for (const auto& note : study->notes) say("note: " + text::printable(note));
  return study;
}

Findings search_shard(const Study& study, const Arguments& arguments, Shard shard) {
  const int budget = arguments.tune.budget > 0 ? arguments.tune.budget : default_budget(study);
  return search(study, budget, (arguments.workload.seed * Shard::most) + shard.index);
}

Result<Exit> run_shard(const Arguments& arguments) {
  const auto shard = read_shard(arguments.tune.shard);
  CW_TRY(shard);
  const auto study = load_study(arguments);
  CW_TRY(study);
  CW_TRY(os::make_directories(arguments.tune.results));
  const auto findings = search_shard(*study, arguments, *shard);
  const auto path = save_shard(arguments.tune.results, *shard, *study, findings);
  CW_TRY(path);
  if (arguments.json) print_json({{"file", *path}, {"tried", findings.tried}});
  say("wrote " + text::printable(*path));
  return Exit::well;
}

/// The question is read here too, so that a slip in it does not first show in every task.
Result<Exit> print_array_script(const Arguments& arguments) {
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

Result<Exit> run_search(const Arguments& arguments) {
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
    if (arguments.tune.merge) return load_shards(arguments.tune.results, *study);
    return search_shard(*study, arguments, {});
  });
  CW_TRY(advice);
  if (output) {
    CW_TRY(output->write(advice->text));
    CW_TRY(output->commit());
  }

  warn_of_idle_goals(*study, *advice);
  const auto diff = text::unified_diff(study->source, advice->text, arguments.spec);
  print(arguments.json ? deliver::text_of(json_of(*study, *advice, diff))
                       : text_of(*study, *advice, diff, result_painter()));
  const auto& chosen = advice->proposal ? *advice->proposal : advice->present;
  const bool misses = std::ranges::any_of(chosen.whole, &Standing::is_missed);
  return misses && has_stated_goals(arguments, study->cluster) ? Exit::wrong : Exit::well;
}

}  // namespace

Result<Exit> run_tune(const Arguments& arguments) {
  const auto& options = arguments.tune;
  if (!options.shard.empty()) return run_shard(arguments);
  if (options.array > 0) return print_array_script(arguments);
  if (!options.results.empty() && !options.merge)
    return failure("--results goes with --array, --shard or --merge");
  if (arguments.output == "-") return failure("-o takes a file; the patch is always printed");
  return run_search(arguments);
}

}  // namespace cw::cli
