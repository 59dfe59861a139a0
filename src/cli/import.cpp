#include "import/import.h"

#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "cli/files.h"
#include "model/inventory.h"
#include "os/large_file.h"
#include "text/prose.h"
#include "text/shell.h"

namespace cw::cli {
namespace {

struct ImportArguments : Arguments {
  std::vector<std::string> inputs;
  std::vector<std::string> accounts;
};

using import::Notes;
using import::Source;

Result<std::string> read_input(const std::string& path) {
  return os::read_file(input_path(path), import::limits::bytes);
}

/// A directory stands for the slurm.conf in it.
Result<std::vector<Source>> read_sources(const std::vector<std::string>& paths) {
  std::vector<Source> sources;
  for (const auto& given : paths) {
    const auto inner = os::Path(given) / "slurm.conf";
    const auto path = os::exists(inner) ? inner.string() : given;
    auto text = read_input(path);
    CW_TRY(text);
    sources.push_back({path, std::move(*text)});
  }
  return sources;
}

Result<import::Request> request_of(const ImportArguments& arguments) {
  auto configuration = read_sources(arguments.inputs);
  auto accounts = read_sources(arguments.accounts);
  CW_TRY(configuration);
  CW_TRY(accounts);
  const auto version = slurm_version_of(arguments);
  CW_TRY(version);
  import::Request request{.configuration = std::move(*configuration),
                          .accounts = std::move(*accounts),
                          .disk = {os::find_files, read_input}};
  request.version = *version;
  return request;
}

void show_notes(const Notes& notes) {
  const auto paint = message_painter();
  for (const auto& note : notes.all()) {
    const auto& [file, line] = note.place;
    const auto place =
        line > 0 ? fmt::format("{}:{}: ", file, line) : file + (file.empty() ? "" : ": ");
    const auto severity = note.code.severity();
    const auto colour = severity == Severity::error ? text::Colour::red : text::Colour::yellow;
    say(fmt::format("{}{} {} [{}]\n  fix: {}", text::printable(place),
                    paint(colour, fmt::format("{}:", name_of(severity))),
                    text::printable(note.message), note.code.name(), note.fix));
    remember_code(note.code);
  }
  if (notes.omitted() > 0)
    say(fmt::format("and {} more of these kinds", text::grouped(notes.omitted())));
}

Json json_of_notes(const Notes& notes) {
  auto list = Json::array();
  for (const auto& note : notes.all()) {
    list.push_back({{"code", note.code.name()},
                    {"severity", name_of(note.code.severity())},
                    {"file", note.place.file.empty() ? Json() : Json(note.place.file)},
                    {"line", note.place.line > 0 ? Json(note.place.line) : Json()},
                    {"message", note.message},
                    {"fix", note.fix}});
  }
  return list;
}

Json summary_of(const Cluster& cluster) {
  const auto totals = totals_of(Inventory(cluster).shares());
  return {{"nodes", totals.nodes},
          {"cores", totals.cores},
          {"cpus", totals.cpus},
          {"gpus", totals.gpus},
          {"partitions", cluster.partitions.size()},
          {"node_classes", cluster.nodes.size()},
          {"qos", cluster.qos.size()},
          {"accounts", cluster.accounts.size()},
          {"users", cluster.users.size()}};
}

std::string conclusion(const Cluster& cluster, const std::string& file) {
  const auto classes = cluster.nodes.size();
  return fmt::format(
      "Wrote {0} for Slurm {1}: {2} in {3} {4}, {5}, {6}, {7}.\nNext: clusterwright check {8}\n",
      text::printable(file), to_string(cluster.slurm.version),
      text::count(totals_of(Inventory(cluster).shares()).nodes, "node"), classes,
      classes == 1 ? "class" : "classes", text::count(std::ssize(cluster.partitions), "partition"),
      text::count(std::ssize(cluster.accounts), "account"),
      text::count(std::ssize(cluster.users), "user"), text::printable(text::shell_word(file)));
}

/// A cluster file that is there already may have been edited, so only an equal one is no obstacle.
Result<> write_new(const std::string& file, const std::string& text) {
  if (!os::exists(file)) return os::create_file(file, text);
  std::error_code error;
  if (!std::filesystem::is_regular_file(file, error) || std::filesystem::is_empty(file, error))
    return os::write_whole(file, text);
  if (os::read_file(file, text.size()).value_or("") == text) return {};
  return failure(
      "{} exists and differs from this import; remove it, or import to another name and compare "
      "the two",
      text::printable(file));
}

Result<Exit> run_import(const ImportArguments& arguments) {
  const auto request = request_of(arguments);
  CW_TRY(request);
  const auto outcome = import::import_slurm(*request);
  const auto& cluster = outcome.cluster;
  constexpr const char* failed = "nothing was imported";
  const bool printed = arguments.output == "-";
  if (!arguments.json) show_notes(outcome.notes);
  if (cluster && !printed) CW_TRY(write_new(arguments.output, outcome.text));

  if (arguments.json) {
    Json json{{"file", cluster && !printed ? Json(arguments.output) : Json()},
              {"text", cluster && printed ? Json(outcome.text) : Json()},
              {"slurm_version", cluster ? Json(to_string(cluster->slurm.version)) : Json()},
              {"summary", cluster ? summary_of(*cluster) : Json()},
              {"diagnostics", json_of_notes(outcome.notes)},
              {"omitted", outcome.notes.omitted()}};
    if (!cluster) json["error"] = failed;
    print_json(json);
  } else if (cluster) {
    print(printed ? outcome.text : conclusion(*cluster, arguments.output));
  }
  if (cluster) return Exit::well;
  say(failed);
  return Exit::could_not;
}

}  // namespace

void declare_import(Command parent) {
  auto [command, options] =
      parent.group("import", "Make a cluster file from an existing site")
          .add("slurm", run_import,
               "Make a cluster file from Slurm's files, or from scontrol's output",
               "import slurm /etc/slurm/slurm.conf --accounts dump.cfg -o cluster.yaml");
  command
      .option("CONF", options.inputs,
              "slurm.conf, or the output of 'scontrol show config', 'node' and 'partition'")
      .type("FILE")
      .required();
  command
      .option("--accounts", options.accounts,
              "sacctmgr commands, a dump, or 'sacctmgr show' output")
      .type("FILE")
      .repeated();
  command.option("-o,--output", options.output, "The cluster file to write, or - to print it")
      .type("FILE")
      .required();
  command.slurm_version();
}

}  // namespace cw::cli
