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
auto load_in_pieces(const std::string& file, const Arguments& arguments, Json& diagnostics,
                    Read read) -> Result<std::invoke_result_t<Read, fabric::Source>> {
  auto reader = os::FileReader::open(input_path(file));
  CW_TRY(reader);
  auto content = read([&] { return reader->next(); });
  CW_TRY(reader->status());
  if (!arguments.json) show_diagnostics(content.diagnostics, file, "");
  for (auto& each : json_of(content.diagnostics, file)) diagnostics.push_back(std::move(each));
  return content;
}

Exit give_up(const std::string& file, const Json& diagnostics, const Arguments& arguments) {
  if (arguments.json) print_json({{"diagnostics", diagnostics}});
  say(fmt::format("{} has errors; nothing was verified", text::printable(file)));
  return Exit::wrong;
}

}  // namespace

Result<Exit> run_fabric_verify(const Arguments& arguments) {
  const auto& options = arguments.fabric;
  const auto topology = load_topology(options.topology, arguments);
  CW_TRY(topology);
  if (!topology->sound()) return refuse(*topology, arguments);
  const auto& fabric = topology->fabric;
  const fabric::Graph graph(fabric);
  auto diagnostics = json_of(topology->diagnostics, topology->file);

  auto file = load_in_pieces(options.tables, arguments, diagnostics, [&](fabric::Source source) {
    return read_tables(fabric, graph, std::move(source));
  });
  CW_TRY(file);
  if (!file->tables) return give_up(options.tables, diagnostics, arguments);
  if (!options.path_sls.empty()) {
    auto sls = load_in_pieces(options.path_sls, arguments, diagnostics, [&](fabric::Source source) {
      return read_path_sls(fabric, graph, file->lids, std::move(source));
    });
    CW_TRY(sls);
    if (!sls->lanes) return give_up(options.path_sls, diagnostics, arguments);
    file->tables->lanes = std::move(*sls->lanes);
  }

  const auto coverage = options.all_lids ? fabric::Coverage::all_lids : fabric::Coverage::hosts;
  const auto verdict = verify(fabric, graph, *file->tables, workers_for(arguments), coverage);
  const VerdictView view{fabric, graph, *file->tables, verdict, coverage};
  const bool passes = view.passes() && !file->diagnostics.has_errors();
  if (arguments.json) {
    Json json{{"sound", passes}};
    json.update(view.json());
    json["diagnostics"] = diagnostics;
    print_json(json);
  } else {
    print(fmt::format("{}: {} for {}\n{}{}", text::printable(options.tables),
                      passes ? "sound" : "NOT SOUND", view.size(), view.summary(), view.details()));
  }
  if (view.passes() && verdict.unreachable_lids > 0)
    warn("hosts reach each other, but some routes of switches are lost; --all-lids fails on those");
  if (!verdict.credit_loop.empty() && options.path_sls.empty()) {
    say(file->needs_path_sls
            ? "note: these tables were made for several lanes; give their path SLs with --sl"
            : "note: all traffic was taken to use one lane; if it does not, give its path SLs with "
              "--sl");
  }
  return passes ? Exit::well : Exit::wrong;
}

}  // namespace cw::cli
