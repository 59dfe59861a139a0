#include "cli/workload_input.h"

#include "cli/files.h"
#include "diag/limits/records.h"
#include "forecast/words.h"
#include "os/gzip.h"
#include "os/memory.h"
#include "sched/mix.h"
#include "text/prose.h"

namespace cw::cli {
namespace {

using sched::DateOrder;
using sched::Remark;

void show(const Remark& remark) {
  (remark.kind == Remark::Kind::dropped ? warn : note)(forecast::remark_text(remark));
}

Result<sched::Trace> load_trace(const WorkloadArguments& arguments, sched::TraceOptions options) {
  const auto name = input_name(arguments.trace);
  const auto content = os::read_unpacked(input_path(arguments.trace), limits::trace_bytes);
  CW_TRY(content);
  options.dates = date_order(arguments.dates);
  auto trace = sched::read_trace(*content, options);
  if (!trace) return failure("{}: {}", name, trace.error().message);
  say(fmt::format("{}: {} from {} of {}", name,
                  text::count(std::ssize(trace->workload.jobs), "job"),
                  text::count(trace->rows, "row"), trace->format));
  std::ranges::for_each(trace->remarks, show);
  return trace;
}

}  // namespace

Option dates_option(Command command, std::string& value) {
  return command.option("--dates", value, "How to read 01/02/2024, if the file does not show")
      .one_of({"day-first", "month-first"});
}

DateOrder date_order(const std::string& value) {
  if (value.empty()) return DateOrder::unknown;
  return value == "day-first" ? DateOrder::day_first : DateOrder::month_first;
}

Option workload_options(Command command, WorkloadArguments& options) {
  const auto trace = command
                         .option("--trace", options.trace,
                                 "sacct's output, SWF or an event file, plain or gzipped; - for "
                                 "standard input [the cluster file's mix]")
                         .type("FILE");
  dates_option(command, options.dates).needs(trace);
  command.option("--hours", options.hours, "Without a trace, how long jobs go on arriving")
      .range(1, 87'600)
      .shows_default()
      .excludes(trace);
  return command.option("--seed", options.seed, "Without a trace, chooses the jobs")
      .shows_default();
}

Result<deliver::Design> load_cluster(const std::string& file, const Arguments& arguments) {
  auto for_file = arguments;
  for_file.spec = file;
  return load_runnable(for_file);
}

Result<sched::Trace> load_workload(const WorkloadArguments& arguments, const Cluster& cluster) {
  if (!arguments.trace.empty()) return load_trace(arguments, {});
  auto workload =
      sched::generate_workload(cluster, sched::Seconds{arguments.hours} * 3600, arguments.seed);
  if (!workload) return failure("{}; give a history with --trace", workload.error().message);
  const auto jobs = std::ssize(workload->jobs);
  say(fmt::format("no --trace: {} drawn for {} from {}, with seed {}", text::count(jobs, "job"),
                  text::count(arguments.hours, "hour"),
                  cluster.workload.classes.empty() ? "a mix that suits the partitions"
                                                   : "the cluster file's mix",
                  arguments.seed));
  return sched::Trace{std::move(*workload), "generated", jobs};
}

Result<sched::Trace> load_easy_workload(const WorkloadArguments& arguments,
                                        std::int64_t processors) {
  if (arguments.trace.empty()) return failure("--policy easy needs --trace FILE");
  os::keep_freed_memory();
  return load_trace(arguments, {.for_easy = true, .processors = processors});
}

}  // namespace cw::cli
