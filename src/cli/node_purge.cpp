#include <cstdio>

#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "node/purge.h"
#include "os/clock.h"
#include "text/prose.h"
#include "text/text.h"

namespace cw::cli {
namespace {

struct PurgeArguments : Arguments {
  std::string root;
  std::string age;
  std::vector<std::string> by;
  std::vector<std::string> keep;
  bool deletes = false;
  bool null = false;
  bool quiet = false;
};

Result<node::PurgeRequest> request_of(const PurgeArguments& arguments) {
  const auto age = value_of("--older-than", parse_duration(arguments.age));
  CW_TRY(age);
  if (age->seconds <= 0 || age->is_unlimited())
    return failure("--older-than takes an age, such as 60d");
  if (const auto unit = text::words(text::lower(arguments.age), "0123456789. ");
      unit == std::vector<std::string>{"m"})
    return failure("--older-than: {} could be minutes or months; write min, or a number of days",
                   text::quote(arguments.age));
  const auto counts = [&](const char* time) {
    return arguments.by.empty() || contains(arguments.by, time);
  };
  return node::PurgeRequest{arguments.root,
                            os::now() - age->seconds,
                            {counts("modified"), counts("accessed"), counts("changed")},
                            arguments.keep,
                            arguments.deletes};
}

void summarise(const node::PurgeTally& tally, bool deletes) {
  std::ranges::for_each(tally.first_failures, warn);
  if (tally.failures > std::ssize(tally.first_failures))
    warn(text::count(tally.failures, "failure") + " in all");
  say(fmt::format("{} of {} old, with {}; {}", text::grouped(tally.old),
                  text::count(tally.scanned, "file"), text::count(tally.bytes, "byte"),
                  deletes ? text::grouped(tally.deleted) + " deleted"
                          : "nothing was deleted, which takes --delete"));
  if (tally.only_changed > 0) {
    say(
        fmt::format("kept {} with old dates that were lately created, moved or given a new mode; "
                    "--by modified,accessed takes those too",
                    text::count(tally.only_changed, "file")));
  }
  if (tally.mounts > 0) say(fmt::format("passed over {}", text::count(tally.mounts, "mount")));
}

Result<Exit> run_purge(const PurgeArguments& arguments) {
  auto request = request_of(arguments);
  CW_TRY(request);
  const auto top = arguments.root + (arguments.root.ends_with('/') ? "" : "/");
  auto files = Json::array();
  std::string lines;
  request->found = [&](const std::string& path, std::int64_t bytes) {
    constexpr std::size_t piece = 1 << 16;
    if (arguments.json)
      return files.push_back({{"path", text::printable(top + path)}, {"bytes", bytes}});
    lines += arguments.null ? top + path + '\0' : text::printable(top + path) + '\n';
    if (arguments.deletes || lines.size() > piece) print(std::exchange(lines, {}));
    // What is deleted is on record first, even if Ctrl-C comes next.
    if (arguments.deletes) std::ignore = std::fflush(stdout);
  };
  if (arguments.quiet) request->found = nullptr;
  const auto tally = node::purge(*request);
  CW_TRY(tally);
  if (arguments.json) {
    print_json({{"scanned", tally->scanned},
                {"old", tally->old},
                {"bytes", tally->bytes},
                {"deleted", tally->deleted},
                {"directories_deleted", tally->directories_deleted},
                {"only_changed", tally->only_changed},
                {"failures", tally->failures},
                {"files", std::move(files)}});
  }
  print(lines);
  summarise(*tally, arguments.deletes);
  return tally->failures == 0 ? Exit::well : Exit::wrong;
}

}  // namespace

void declare_node_purge(Command parent) {
  auto [command, options] = parent.add(
      "purge", run_purge, "List the files that nobody has used for a time, or delete them",
      "node purge /work --older-than 75d");
  command.option("DIRECTORY", options.root, "Where to look").required().type("DIR");
  command.option("--older-than", options.age, "The age, such as 60d").required().type("DURATION");
  command.option("--by", options.by, "The times of a file that must all be that old [all three]")
      .with_commas()
      .one_of({"modified", "accessed", "changed"});
  command.option("--keep", options.keep, "Spare a name, or with a / a path, and all below it")
      .type("PATTERN")
      .repeated();
  command.flag("--delete", options.deletes, "Delete them");
  command.flag("-0,--null", options.null, "End each path with a NUL, and escape nothing");
  command.flag("-q,--quiet", options.quiet, "Give only the totals");
}

}  // namespace cw::cli
