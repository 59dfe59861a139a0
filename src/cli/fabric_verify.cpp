#include <nlohmann/json.hpp>

#include "cli/fabric_input.h"
#include "cli/fabric_verdict.h"
#include "fabric/formats/path_sl.h"
#include "fabric/formats/table_file.h"
#include "os/large_file.h"
#include "text/prose.h"

namespace cw::cli {
namespace {

/// Hands the file to `read` piece by piece. What it finds wrong is shown, or added to
/// `diagnostics`.
template <class Read>
auto load_in_pieces(const std::string& file, const FabricArguments& arguments, Json& diagnostics,
                    Read read) -> Result<std::invoke_result_t<Read, fabric::Source>> {
  auto reader = os::FileReader::open(input_path(file));
  CW_TRY(reader);
  auto content = read([&] { return reader->next(); });
  CW_TRY(reader->status());
  if (!arguments.json) show_diagnostics(content.diagnostics, file, "");
  for (auto& each : json_of(content.diagnostics, file)) diagnostics.push_back(std::move(each));
  return content;
}

Exit give_up(const std::string& file, const Json& diagnostics, const FabricArguments& arguments) {
  const auto why = fmt::format("{} has errors; nothing was verified", text::printable(file));
  if (arguments.json) print_json({{"error", why}, {"diagnostics", diagnostics}});
  say(why);
  return Exit::wrong;
}

Result<Exit> run_fabric_verify(const FabricArguments& arguments) {
  const auto topology = load_topology(arguments.topology, arguments);
  CW_TRY(topology);
  if (!topology->sound()) return refuse(*topology, arguments);
  const auto& fabric = topology->fabric;
  const fabric::Graph graph(fabric);
  auto diagnostics = json_of(topology->diagnostics, topology->file);

  auto file = load_in_pieces(arguments.tables, arguments, diagnostics, [&](fabric::Source source) {
    return read_tables(fabric, graph, std::move(source));
  });
  CW_TRY(file);
  if (!file->tables) return give_up(arguments.tables, diagnostics, arguments);
  if (!arguments.path_sls.empty()) {
    auto sls =
        load_in_pieces(arguments.path_sls, arguments, diagnostics, [&](fabric::Source source) {
          return read_path_sls(fabric, graph, file->lids, std::move(source));
        });
    CW_TRY(sls);
    if (!sls->lanes) return give_up(arguments.path_sls, diagnostics, arguments);
    file->tables->lanes = std::move(*sls->lanes);
  }

  const auto coverage = arguments.all_lids ? fabric::Coverage::all_lids : fabric::Coverage::hosts;
  const auto verdict =
      verify(fabric, graph, *file->tables, workers_for(arguments.threads), coverage);
  const VerdictView view{fabric, graph, *file->tables, verdict, coverage};
  const bool passes = view.passes() && !file->diagnostics.has_errors();
  if (arguments.json) {
    Json json{{"sound", passes}};
    json.update(view.json());
    json["diagnostics"] = diagnostics;
    print_json(json);
  } else {
    print(fmt::format("{}: {} for {}\n{}{}", text::printable(arguments.tables),
                      passes ? "sound" : "NOT SOUND", view.size(), view.summary(), view.details()));
  }
  if (view.passes() && verdict.unreachable_lids > 0)
    warn("hosts reach each other, but some routes of switches are lost; --all-lids fails on those");
  if (!verdict.credit_loop.empty() && arguments.path_sls.empty()) {
    note(
        file->needs_path_sls
            ? "these tables were made for several lanes; give their path SLs with --sl"
            : "all traffic was taken to use one lane; if it does not, give its path SLs with --sl");
  }
  return passes ? Exit::well : Exit::wrong;
}

}  // namespace

void declare_fabric_verify(Command parent) {
  auto [command, options] =
      parent.add("verify", run_fabric_verify,
                 "Find lost routes, credit loops and busy links in forwarding tables",
                 "fabric verify fabric.topo opensm-lfts.dump");
  topology_option(command, options);
  command
      .option("TABLES", options.tables,
              "The output of dump_fts or ibroute, opensm-lfts.dump, opensm.fdbs, or a table file")
      .type("FILE")
      .required();
  command.option("--sl", options.path_sls, "The SL of each path, as for ibdmchk -c [all 0]")
      .type("FILE");
  command.flag("--all-lids", options.all_lids, "Judge the traffic of switches too");
  threads_option(command, options.threads);
}

}  // namespace cw::cli
