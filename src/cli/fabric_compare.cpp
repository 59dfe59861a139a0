#include <nlohmann/json.hpp>

#include "cli/comparison_view.h"
#include "cli/fabric_design.h"
#include "cli/fabric_input.h"
#include "fabric/formats/table_file.h"
#include "os/large_file.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::cli {
namespace {

using fabric::Contender;
using fabric::Fabric;

/// Nothing, if the input is wrong and that has been said.
template <class T>
using Loaded = Result<std::optional<T>>;

std::nullopt_t reject(const std::string& side, const std::string& why, const Arguments& arguments) {
  const auto message = fmt::format("{} cannot be compared: {}", text::printable(side), why);
  if (arguments.json) print_json({{"error", message}});
  say(message);
  return std::nullopt;
}

Loaded<Fabric> load_fabric(const std::string& side, Arguments arguments) {
  if (!is_design(side)) return load_capture(side, arguments);
  arguments.fabric.design = side;
  auto built = load_fabric_design(arguments);
  CW_TRY(built);
  return *built ? std::optional(std::move((*built)->fabric)) : std::nullopt;
}

/// Puts the tables of a file in the place of ours. The order of ranks stays.
Loaded<Contender> with_tables(Contender side, const std::string& file, const Arguments& arguments) {
  auto reader = os::FileReader::open(input_path(file));
  CW_TRY(reader);
  auto read = read_tables(side.fabric, side.graph, [&] { return reader->next(); });
  CW_TRY(reader->status());
  show_diagnostics(read.diagnostics, file, "");
  if (!read.tables)
    return reject(side.name, "its tables have errors, which fabric verify lists", arguments);

  auto& routing = side.routing;
  routing.engine = "the given tables";
  routing.tables = std::move(*read.tables);
  routing.verdict = verify(side.fabric, side.graph, routing.tables, workers_for(arguments));
  if (const auto lost = routing.verdict.unreachable_hosts; lost > 0)
    return reject(side.name, fmt::format("its tables lose {} of hosts", text::count(lost, "pair")),
                  arguments);
  return side;
}

Loaded<Contender> load_side(const std::string& name, const Arguments& arguments) {
  constexpr std::string_view tables_key = ",tables=";
  const auto tables_at = name.find(tables_key);
  auto loaded = load_fabric(name.substr(0, tables_at), arguments);
  CW_TRY(loaded);
  if (!*loaded) return std::nullopt;

  fabric::Graph graph(**loaded);
  if (graph.hosts() < 2) return reject(name, "it has fewer than two hosts", arguments);
  auto routing = route(**loaded, graph, {arguments.fabric.lanes, workers_for(arguments)});
  if (!routing) return reject(name, routing.error().message, arguments);
  Contender side{name, std::move(**loaded), std::move(graph), std::move(*routing)};
  if (tables_at == std::string::npos) return side;
  return with_tables(std::move(side), name.substr(tables_at + tables_key.size()), arguments);
}

Result<std::vector<fabric::Pattern>> patterns_named(const std::vector<std::string>& names) {
  const auto all = fabric::patterns();
  if (names.empty()) return std::vector(all.begin(), all.end());
  std::vector<std::string> known;
  std::vector<fabric::Pattern> chosen;
  for (const auto& pattern : all) {
    known.emplace_back(pattern.name);
    if (contains(names, known.back())) chosen.push_back(pattern);
  }
  for (const auto& name : names) {
    if (!contains(known, name))
      return failure("there is no pattern {}; choose from {}", text::quote(name),
                     text::join(known, ", "));
  }
  return chosen;
}

}  // namespace

Result<Exit> run_fabric_compare(const Arguments& arguments) {
  const auto& options = arguments.compare;
  const auto patterns = patterns_named(options.patterns);
  CW_TRY(patterns);
  std::vector<Contender> sides;
  for (const auto& name : options.sides) {
    auto side = load_side(name, arguments);
    CW_TRY(side);
    if (!*side) return Exit::wrong;
    sides.push_back(std::move(**side));
  }

  const auto& smallest =
      *std::ranges::min_element(sides, {}, [](auto& side) { return side.graph.hosts(); });
  if (options.ranks > smallest.graph.hosts()) {
    return failure("--ranks is {}, and {} has only {}", options.ranks,
                   text::printable(smallest.name), text::count(smallest.graph.hosts(), "host"));
  }
  const fabric::Job job{options.ranks > 0 ? options.ranks : smallest.graph.hosts(), options.rounds,
                        options.seed};
  const auto comparison = compare(sides, {job, options.scatter, *patterns, workers_for(arguments)});
  if (const auto idle = std::ssize(*patterns) - std::ssize(comparison.trials); idle > 0)
    say(fmt::format("note: left out {} that {} cannot play", text::count(idle, "pattern"),
                    text::count(job.ranks, "rank")));

  if (!arguments.output.empty())
    CW_TRY(write_output(arguments.output, files_of(comparison), "comparison.json"));
  print(arguments.json ? deliver::text_of(json_of(comparison))
                       : text_of(comparison, result_painter()));
  return Exit::well;
}

}  // namespace cw::cli
