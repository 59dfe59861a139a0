#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "model/storage.h"
#include "node/stage.h"
#include "text/prose.h"

namespace cw::cli {
namespace {

struct StageArguments : Arguments {
  std::string source;
  std::string directory;
  std::string limit;
};

/// The options, and for those not given, what the cluster file rendered for this node.
Result<node::StageRequest> request_of(const StageArguments& arguments) {
  const auto site =
      Json::parse(os::read_file(staging_settings_path).value_or("{}"), nullptr, false);
  const auto chosen = [&](const std::string& given, const char* key) {
    return given.empty() && site.contains(key) && site[key].is_string()
               ? site[key].get<std::string>()
               : given;
  };
  const auto directory = chosen(arguments.directory, "directory");
  const auto limit = chosen(arguments.limit, "limit");
  if (directory.empty() || limit.empty())
    return failure("this host is not set up for staging in {}; give --into and --limit",
                   staging_settings_path);
  const auto size = value_of("the limit", parse_bytes(limit));
  CW_TRY(size);
  if (const auto most = parse_bytes(chosen("", "limit"));
      most && directory == chosen("", "directory") && *size > *most)
    return failure("this node allows {} in {}", to_string(*most), directory);
  return node::StageRequest{arguments.source, directory, *size, node::current_holder(),
                            node::is_holder_alive};
}

Result<Exit> run_stage(const StageArguments& arguments) {
  const auto staged = request_of(arguments).and_then(node::stage);
  CW_TRY(staged);
  say(fmt::format("{} {}{}", staged->reused ? "found a copy of" : "copied and verified",
                  text::count(staged->files, "file"),
                  staged->evicted > 0
                      ? fmt::format(", in place of {}", text::count(staged->evicted, "unused set"))
                      : ""));
  if (arguments.json) {
    print_json({{"path", staged->path.string()},
                {"reused", staged->reused},
                {"files", staged->files},
                {"bytes", staged->bytes},
                {"evicted", staged->evicted}});
  } else {
    print(staged->path.string() + '\n');
  }
  return Exit::well;
}

}  // namespace

void declare_node_stage(Command parent) {
  auto [command, options] = parent.add(
      "stage", run_stage, "Copy a data set to this node's disk once, and print where it is",
      "node stage /work/imagenet");
  command.option("SOURCE", options.source, "A directory or a file").required();
  command.option("--into", options.directory, "Where copies are kept [the cluster's]").type("DIR");
  command
      .option("--limit", options.limit, "For all your copies there, such as 200GiB [the cluster's]")
      .type("SIZE");
}

}  // namespace cw::cli
