#include "cli/files.h"
#include "cli/jobs_file.h"
#include "cli/workload_input.h"
#include "forecast/views.h"
#include "forecast/words.h"
#include "os/large_file.h"
#include "text/prose.h"

namespace cw::cli {
namespace {

struct SimulateArguments : WorkloadArguments {
  std::string other_spec;
  std::string policy;
  std::int64_t processors = 0;  ///< 0 for what the trace says.
  std::string jobs_file;
  std::string why;
  int repeats = 0;
  int threads = 0;
};

using deliver::Design;
using forecast::Forecast;

Result<> check_options(const SimulateArguments& arguments) {
  if (arguments.spec.empty() && arguments.policy.empty())
    return failure("give a cluster file, or --policy easy");
  if (arguments.jobs_file == "-" && (arguments.json || !arguments.why.empty()))
    return failure("--jobs - takes standard output for itself; give it a file's name");
  for (const auto& input : {arguments.spec, arguments.other_spec, arguments.trace}) {
    if (std::error_code missing; std::filesystem::equivalent(input, arguments.jobs_file, missing))
      return failure("--jobs would write over {}", text::printable(input));
  }
  return {};
}

Result<std::vector<Design>> load_designs(const SimulateArguments& arguments) {
  std::vector<Design> designs;
  for (const auto& file : {arguments.spec, arguments.other_spec}) {
    if (file.empty()) continue;
    auto design = load_cluster(file, arguments);
    CW_TRY(design);
    designs.push_back(std::move(*design));
  }
  return designs;
}

std::vector<forecast::Subject> subjects_of(const std::vector<Design>& designs) {
  std::vector<forecast::Subject> subjects;
  for (const auto& design : designs) {
    const auto& cluster = *design.cluster;
    auto goals = sched::read_goals(cluster.workload.goals, cluster);
    if (!goals) {
      warn(fmt::format("{}: its goals are not judged: {}; {}", design.file, goals.error().message,
                       goals.error().fix));
    }
    subjects.push_back({design.file, &cluster, design.diagnostics.count(Severity::error),
                        goals.value_or(std::vector<sched::Goal>{})});
  }
  if (subjects.empty()) subjects.push_back({"EASY"});
  return subjects;
}

Result<std::optional<int>> find_job(const sched::Workload& workload, const std::string& id) {
  if (id.empty()) return std::nullopt;
  const auto& jobs = workload.jobs;
  if (const auto job = std::ranges::find(jobs, id, &sched::Job::id); job != jobs.end())
    return static_cast<int>(job - jobs.begin());
  const auto task = std::ranges::find_if(
      jobs, [prefix = id + '_'](const sched::Job& job) { return job.id.starts_with(prefix); });
  if (task != jobs.end())
    return failure("job {} is an array; name a task, such as {}", text::quote(id),
                   text::quote(task->id));
  return failure("the workload has no job {}; --jobs FILE lists those that ran", text::quote(id));
}

/// The jobs' file takes its place only once the page has.
Result<> write_files(const Forecast& forecast, const SimulateArguments& arguments) {
  const auto write_page = [&]() -> Result<> {
    if (!arguments.output.empty())
      CW_TRY(write_output(arguments.output, files_of(forecast), "simulation.json"));
    return {};
  };
  const auto& schedule = forecast.sides.front().schedule;
  if (arguments.jobs_file.empty()) return write_page();
  if (arguments.jobs_file == "-") {
    CW_TRY(write_page());
    return write_jobs(forecast.trace, schedule, [](std::string_view piece) {
      print(piece);
      return Result<>();
    });
  }
  auto file = os::Replacement::begin(arguments.jobs_file);
  CW_TRY(file);
  CW_TRY(write_jobs(forecast.trace, schedule, [&](auto piece) { return file->write(piece); }));
  CW_TRY(file->prepare());
  const os::Uninterrupted together;
  CW_TRY(write_page());
  return file->commit();
}

/// After the report, where they are seen.
void show_caveats(const Forecast& forecast) {
  for (const auto& side : forecast.sides) {
    const auto where = forecast.sides.size() > 1 ? side.name + ": " : "";
    for (const auto& remark : side.schedule.notes) note(where + remark);
    for (const auto& loss : loss_sentences(forecast.trace.workload, side)) {
      say(fmt::format("{} {}", message_painter()(text::Colour::red, "CANNOT RUN:"),
                      text::printable(where + loss)));
    }
  }
}

Result<Exit> run_simulate(const SimulateArguments& arguments) {
  CW_TRY(check_options(arguments));
  const auto designs = load_designs(arguments);
  CW_TRY(designs);
  const auto trace = designs->empty() ? load_easy_workload(arguments, arguments.processors)
                                      : load_workload(arguments, *designs->front().cluster);
  CW_TRY(trace);
  const auto why = find_job(trace->workload, arguments.why);
  CW_TRY(why);

  const auto forecast = forecast::predict(
      *trace, subjects_of(*designs), {arguments.repeats, *why, workers_for(arguments.threads)});
  CW_TRY(write_files(forecast, arguments));
  if (arguments.jobs_file != "-")
    print(arguments.json ? json_text_of(forecast) : text_of(forecast, result_painter()));
  show_caveats(forecast);
  const bool is_idle = std::ranges::any_of(
      forecast.sides, [](const forecast::Side& side) { return side.schedule.runs.empty(); });
  return is_idle ? Exit::wrong : Exit::well;
}

}  // namespace

void declare_simulate(Command parent) {
  auto [command, options] =
      parent.add("simulate", run_simulate, "Predict the queue: waits, utilisation, and who starves",
                 "simulate cluster.yaml -o queue");
  command.example(
      "Play your own history",
      fmt::format("{} --starttime=now-30days --endtime=now > jobs.txt", sched::sacct_command));
  command.example("", "clusterwright simulate cluster.yaml --trace jobs.txt -o queue");
  const auto cluster = command.option("SPEC", options.spec, "The cluster file").type("FILE");
  command.option("SPEC2", options.other_spec, "Another, to play the same jobs on").type("FILE");
  auto policy =
      command.option("--policy", options.policy, "Textbook backfill, in place of a cluster")
          .one_of({"easy"})
          .excludes(cluster);
  command.option("--processors", options.processors, "For --policy [the trace's header]")
      .range(1, 1'000'000'000)
      .needs(policy);
  workload_options(command, options);
  command
      .option("--jobs", options.jobs_file,
              "Write a TSV with a row for each run, or - to print it alone")
      .type("FILE");
  command.option("--why", options.why, "Say why this job waited").type("JOB");
  command
      .option("--repeats", options.repeats,
              "Also play this many slightly perturbed runs, and give ranges")
      .range(0, 1000);
  command.option("-o,--output", options.output, "Write a page with charts in this directory")
      .type("DIR");
  threads_option(command, options.threads);
  policy.excludes(command.slurm_version());
}

}  // namespace cw::cli
