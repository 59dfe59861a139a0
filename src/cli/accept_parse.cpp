#include <nlohmann/json.hpp>

#include "benchmark/benchmark.h"
#include "campaign/results_folder.h"
#include "cli/console.h"
#include "cli/files.h"
#include "report/table.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::cli {
namespace {

using benchmark::Run;
using benchmark::Status;

struct Options : Arguments {
  std::vector<std::string> files;
  bool metrics = false;
};

struct Output {
  std::string file;
  std::vector<Run> runs;
};

Result<Output> read(const std::string& file) {
  const auto content = campaign::read_output(input_path(file));
  CW_TRY(content);
  if (content->empty()) return failure("{} is empty", input_name(file));
  auto runs = benchmark::parse(*content);
  if (runs.empty()) {
    return failure(
        "{} holds no output of HPL, HPCC, STREAM, OSU, nccl-tests, IOR, fio, perftest, Graph500, "
        "Netgauge or GPCNeT, as those print it",
        input_name(file));
  }
  return Output{file, std::move(runs)};
}

Json json_of(const Run& run, const std::string& file) {
  Json headline{{"value", nullptr}, {"unit", run.unit}};
  if (run.headline)
    headline = {{"value", run.headline->value}, {"unit", run.unit}, {"name", run.headline->name}};
  // The names are known to differ, and looking each up in an ordered object would take too long.
  Json::object_t metrics;
  Json::object_t units;
  for (const auto& metric : run.metrics) {
    metrics.emplace_back(metric.name, metric.value);
    units.emplace_back(metric.name, metric.unit);
  }
  return {{"benchmark", run.benchmark},
          {"status", name_of(run.status)},
          {"headline", headline},
          {"metrics", std::move(metrics)},
          {"units", std::move(units)},
          {"variant", run.variant},
          {"reason", run.reason},
          {"hosts", run.hosts},
          {"on_gpus", run.on_gpus},
          {"file", file},
          {"line", run.line}};
}

std::string figure(const benchmark::Metric& metric) {
  return fmt::format("{:.10g} {}", metric.value, metric.unit);
}

report::Row row_of(const Run& run, std::string place) {
  using text::Colour;
  const auto doubt = run.status == Status::failed ? Colour::red : Colour::yellow;
  return {{std::move(place)},
          {run.variant.empty() ? run.benchmark : run.benchmark + " " + run.variant},
          {std::string(name_of(run.status)), run.status == Status::ok ? Colour::green : doubt},
          {run.headline ? figure(*run.headline) : "-"},
          {run.headline ? run.headline->name : "-"},
          {run.reason}};
}

void print_table(const std::vector<Output>& outputs, bool with_metrics) {
  std::vector<report::Row> rows;
  for (const auto& [file, runs] : outputs) {
    for (const auto& run : runs) {
      rows.push_back(row_of(run, fmt::format("{}:{}", file, run.line)));
      if (!with_metrics) continue;
      for (const auto& metric : run.metrics) {
        if (metric != run.headline)
          rows.push_back({{}, {}, {}, {figure(metric)}, {metric.name}, {}});
      }
    }
  }
  print(report::table({"PLACE", "BENCHMARK", "STATUS", "FIGURE", "OF", ""}, std::move(rows),
                      result_painter()));
}

Result<Exit> run_parse(const Options& options) {
  std::vector<Output> outputs;
  auto exit = Exit::well;
  auto results = Json::array();
  std::vector<std::string> unread;
  for (const auto& file : options.files) {
    auto output = read(file);
    if (options.files.size() == 1) CW_TRY(output);
    if (!output) {
      say_error(unread.emplace_back(output.error().message));
      exit = Exit::could_not;
      continue;
    }
    for (const auto& run : output->runs) {
      if (run.status >= Status::incomplete) exit = std::max(exit, Exit::wrong);
      if (options.json) results.push_back(json_of(run, file));
    }
    outputs.push_back(std::move(*output));
  }
  if (options.json) {
    Json json{{"results", std::move(results)}};
    if (!unread.empty()) json["error"] = text::join(unread, "; ");
    print_json(json);
  } else if (!outputs.empty()) {
    print_table(outputs, options.metrics);
  }
  return exit;
}

}  // namespace

void declare_accept_parse(Command parent) {
  auto [command, options] =
      parent.add("parse", run_parse, "Read the figures and the status from a benchmark's output",
                 "accept parse slurm-4711.out");
  command.option("FILE", options.files, "Outputs, plain or gzipped; - is standard input")
      .required();
  command.flag("--metrics", options.metrics, "List every figure, and not only the headlines");
}

}  // namespace cw::cli
