#include <ctime>

#include <nlohmann/json.hpp>

#include "cli/fabric_input.h"
#include "cli/fabric_verdict.h"
#include "fabric/formats/path_sl.h"
#include "fabric/formats/table_file.h"
#include "fabric/route.h"
#include "os/large_file.h"
#include "text/prose.h"

namespace cw::cli {
namespace {

using fabric::Routing;

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// The files to write; either name may be empty.
struct Outputs {
  std::string tables;
  std::string path_sls;
};

Result<Outputs> outputs_for(const FabricArguments& options, const Routing& routing) {
  Outputs outputs{options.tables, options.path_sls};
  if (outputs.tables == "-" || outputs.path_sls == "-")
    return failure("--lft and --sl need a file's name");
  if (routing.verdict.lanes > 1 && !outputs.tables.empty() && outputs.path_sls.empty()) {
    std::error_code error;
    if (std::filesystem::is_other(outputs.tables, error))
      return failure("these tables need their path SLs; name a file for them with --sl");
    outputs.path_sls = outputs.tables + ".sl";
  }
  const auto same = [](const std::string& a, const std::string& b) {
    std::error_code error;
    const auto place = [&](const auto& name) {
      return std::filesystem::weakly_canonical(std::filesystem::absolute(name, error), error);
    };
    return !a.empty() && !b.empty() && !std::filesystem::is_other(a, error) && place(a) == place(b);
  };
  if (same(outputs.tables, options.topology) || same(outputs.path_sls, options.topology) ||
      same(outputs.tables, outputs.path_sls))
    return failure("the topology, --lft and --sl must be three different files");
  return outputs;
}

/// Neither file takes its place until both are written.
Result<> write_files(const Outputs& outputs, const VerdictView& view) {
  std::vector<os::Replacement> files;
  const auto write = [&](const std::string& name, auto writer) -> Result<> {
    if (name.empty()) return {};
    auto file = os::Replacement::begin(name);
    CW_TRY(file);
    CW_TRY(writer([&](std::string_view piece) { return file->write(piece); }));
    files.push_back(std::move(*file));
    return {};
  };
  CW_TRY(write(outputs.path_sls, [&](const fabric::Sink& sink) {
    return write_path_sls(view.fabric, view.graph, view.tables, sink);
  }));
  CW_TRY(write(outputs.tables, [&](const fabric::Sink& sink) {
    return write_tables(view.fabric, view.graph, view.tables, sink, outputs.path_sls);
  }));
  for (auto& file : files) CW_TRY(file.prepare());
  const os::Uninterrupted together;
  for (auto& file : files) CW_TRY(file.commit());
  return {};
}

Diagnostics warning_of_lanes(const Outputs& outputs, const Routing& routing, int allowed) {
  Diagnostics warning;
  if (!routing.reversible) {
    warning.add({{"one-way-sl",
                  "some pairs of hosts have another SL in each direction, so a connection that "
                  "answers on its caller's SL is not covered against credit loops",
                  allowed < fabric::most_lanes ? "allow more lanes with --vls, or only one"
                                               : "allow only one lane, with --vls 1"}});
  }
  if (outputs.tables.empty() || routing.verdict.lanes == 1) return warning;
  warning.add(
      {{"needs-path-sl",
        fmt::format("THESE TABLES CAN DEADLOCK ON THEIR OWN: they are free of credit loops only "
                    "on {} lanes, with the path SLs in {}, which opensm -R file cannot load",
                    routing.verdict.lanes, text::quote(outputs.path_sls)),
        "run the OpenSM plugin, which sets the SLs; without it, route with --vls 1"}});
  return warning;
}

Exit give_up(const Topology& topology, const Error& error, const FabricArguments& arguments) {
  if (arguments.json)
    print_json(
        {{"error", error.message}, {"diagnostics", json_of(topology.diagnostics, topology.file)}});
  say_error(fmt::format("{} cannot be routed: {}", text::printable(topology.file), error.message));
  return Exit::wrong;
}

std::string summary_of(const Routing& routing, const VerdictView& view, const Outputs& outputs) {
  auto text = fmt::format("{}, {}: {}\n  engine:       {}\n{}", routing.topology, routing.shape,
                          view.size(), routing.engine, view.summary());
  if (routing.detoured + routing.displaced > 0) {
    text += fmt::format("  detours:      {} round faults, and {} more to make way for them\n",
                        text::count(routing.detoured, "pair"), text::grouped(routing.displaced));
  }
  if (!outputs.tables.empty())
    text += fmt::format("  tables:       {}\n", text::printable(outputs.tables));
  if (!outputs.path_sls.empty())
    text += fmt::format("  path SLs:     {}\n", text::printable(outputs.path_sls));
  return text;
}

Result<Exit> run_fabric_route(const FabricArguments& arguments) {
  const auto topology = load_topology(arguments.topology, arguments);
  CW_TRY(topology);
  if (!topology->sound()) return refuse(*topology, arguments);
  const fabric::Graph graph(topology->fabric);
  const double reading = cpu_seconds();

  const auto routing =
      route(topology->fabric, graph, {arguments.lanes, workers_for(arguments.threads)});
  if (!routing) return give_up(*topology, routing.error(), arguments);
  const VerdictView view{topology->fabric, graph, routing->tables, routing->verdict};

  const double before_writing = cpu_seconds();
  const auto outputs = outputs_for(arguments, *routing);
  CW_TRY(outputs);
  CW_TRY(write_files(*outputs, view));
  const double writing = cpu_seconds() - before_writing;
  const auto warning = warning_of_lanes(*outputs, *routing, arguments.lanes);
  const auto& warned_file = outputs->tables.empty() ? topology->file : outputs->tables;

  if (arguments.json) {
    const auto or_null = [](const std::string& name) { return name.empty() ? Json() : Json(name); };
    auto diagnostics = json_of(topology->diagnostics, topology->file);
    for (const auto& each : json_of(warning, warned_file)) diagnostics.push_back(each);
    Json json{{"topology", routing->topology}, {"engine", routing->engine}};
    json.update(view.json());
    json.update({{"shape", routing->shape},
                 {"detoured", routing->detoured},
                 {"displaced", routing->displaced},
                 {"reversible", routing->reversible},
                 {"format", name_of(topology->format)},
                 {"lft", or_null(outputs->tables)},
                 {"sl", or_null(outputs->path_sls)},
                 {"cpu_s",
                  {{"reading", reading},
                   {"routing", routing->routing_seconds},
                   {"verifying", routing->verifying_seconds},
                   {"writing", writing}}},
                 {"diagnostics", diagnostics}});
    print_json(json);
  } else {
    print(summary_of(*routing, view, *outputs));
  }
  show_diagnostics(warning, warned_file, "");
  return Exit::well;
}

}  // namespace

void declare_fabric_route(Command parent) {
  auto [command, options] =
      parent.add("route", run_fabric_route, "Recognise a topology, route it, and prove the routes",
                 "fabric route fabric.topo --lft fabric.lfts");
  topology_option(command, options);
  lanes_option(command, options);
  command.option("--lft", options.tables, "Write the tables, for opensm -R file -U FILE")
      .type("FILE");
  command
      .option("--sl", options.path_sls,
              "Write each path's SL [with several lanes, the tables' name and .sl]")
      .type("FILE");
  threads_option(command, options.threads);
}

}  // namespace cw::cli
