#include <nlohmann/json.hpp>

#include "cli/comparison_view.h"
#include "cli/fabric_design.h"
#include "cli/fabric_input.h"
#include "fabric/formats/table_file.h"
#include "os/large_file.h"
#include "text/prose.h"

namespace cw::cli {
namespace {

struct CompareArguments : FabricArguments {
  std::vector<std::string> sides;
  std::vector<std::string> patterns;  ///< Empty for all.
  int ranks = 0;                      ///< 0 for as many as the smallest side has hosts.
  int rounds = 200;
  bool scatter = false;
};

using fabric::Contender;
using fabric::Fabric;

/// Nothing, if the input is wrong and that has been said.
template <class T>
using Loaded = Result<std::optional<T>>;

std::nullopt_t reject(const std::string& side, const std::string& why,
                      const CompareArguments& arguments) {
  decline(fmt::format("{} cannot be compared: {}", text::printable(side), why), arguments);
  return std::nullopt;
}

Loaded<Fabric> load_fabric(const std::string& side, CompareArguments arguments) {
  if (!is_design(side)) return load_capture(side, arguments);
  arguments.design = side;
  auto built = load_fabric_design(arguments);
  CW_TRY(built);
  return *built ? std::optional(std::move((*built)->fabric)) : std::nullopt;
}

/// Puts the tables of a file in the place of ours. The order of ranks stays.
Loaded<Contender> with_tables(Contender side, const std::string& file,
                              const CompareArguments& arguments) {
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
  routing.verdict = verify(side.fabric, side.graph, routing.tables, workers_for(arguments.threads));
  if (const auto lost = routing.verdict.unreachable_hosts; lost > 0)
    return reject(side.name, fmt::format("its tables lose {} of hosts", text::count(lost, "pair")),
                  arguments);
  return side;
}

Loaded<Contender> load_side(const std::string& name, const CompareArguments& arguments) {
  constexpr std::string_view tables_key = ",tables=";
  const auto tables_at = name.find(tables_key);
  auto loaded = load_fabric(name.substr(0, tables_at), arguments);
  CW_TRY(loaded);
  if (!*loaded) return std::nullopt;

  fabric::Graph graph(**loaded);
  if (graph.hosts() < 2) return reject(name, "it has fewer than two hosts", arguments);
  auto routing = route(**loaded, graph, {arguments.lanes, workers_for(arguments.threads)});
  if (!routing) return reject(name, routing.error().message, arguments);
  Contender side{name, std::move(**loaded), std::move(graph), std::move(*routing)};
  if (tables_at == std::string::npos) return side;
  return with_tables(std::move(side), name.substr(tables_at + tables_key.size()), arguments);
}

/// All of them, if none is named.
std::vector<fabric::Pattern> patterns_named(const std::vector<std::string>& names) {
  std::vector<fabric::Pattern> chosen;
  std::ranges::copy_if(fabric::patterns(), std::back_inserter(chosen), [&](const auto& pattern) {
    return names.empty() || contains(names, pattern.name);
  });
  return chosen;
}

Result<Exit> run_fabric_compare(const CompareArguments& arguments) {
  const auto patterns = patterns_named(arguments.patterns);
  std::vector<Contender> sides;
  for (const auto& name : arguments.sides) {
    auto side = load_side(name, arguments);
    CW_TRY(side);
    if (!*side) return Exit::wrong;
    sides.push_back(std::move(**side));
  }

  const auto& smallest =
      *std::ranges::min_element(sides, {}, [](auto& side) { return side.graph.hosts(); });
  if (arguments.ranks > smallest.graph.hosts()) {
    return failure("--ranks is {}, and {} has only {}", arguments.ranks,
                   text::printable(smallest.name), text::count(smallest.graph.hosts(), "host"));
  }
  const fabric::Job job{arguments.ranks > 0 ? arguments.ranks : smallest.graph.hosts(),
                        arguments.rounds, arguments.seed};
  const auto comparison =
      compare(sides, {job, arguments.scatter, patterns, workers_for(arguments.threads)});
  if (const auto idle = std::ssize(patterns) - std::ssize(comparison.trials); idle > 0)
    note(fmt::format("left out {} that {} cannot play", text::count(idle, "pattern"),
                     text::count(job.ranks, "rank")));

  if (!arguments.output.empty())
    CW_TRY(write_output(arguments.output, files_of(comparison), "comparison.json"));
  print(arguments.json ? deliver::text_of(json_of(comparison))
                       : text_of(comparison, result_painter()));
  return Exit::well;
}

}  // namespace

void declare_fabric_compare(Command parent) {
  auto [command, options] =
      parent.add("compare", run_fabric_compare,
                 "Model traffic on several designs or routings, beside their costs",
                 "fabric compare kns:6x2 fat-tree:36,radix=12 -o comparison");
  command
      .option("SIDE", options.sides,
              "A design in one word, a cluster file, a capture, or CAPTURE,tables=FILE")
      .required()
      .at_most(26);
  std::vector<std::string> patterns;
  for (const auto& pattern : fabric::patterns()) patterns.emplace_back(pattern.name);
  command.option("--pattern,--only", options.patterns, "Play only these patterns")
      .with_commas()
      .one_of(patterns);
  command.option("--ranks", options.ranks, "The size of the job [the smallest side's hosts]")
      .range(2, fabric::most_lids);
  command.flag("--scatter", options.scatter, "Place the ranks at random, and not in order");
  command.option("--rounds", options.rounds, "How often to draw a random pattern")
      .range(1, 100'000)
      .shows_default();
  command.option("--seed", options.seed, "The seed of all that is random").shows_default();
  command.option("-o,--output", options.output, "Write a page with charts in this directory")
      .type("DIR");
  network_option(command, options);
  lanes_option(command, options);
  threads_option(command, options.threads);
}

}  // namespace cw::cli
