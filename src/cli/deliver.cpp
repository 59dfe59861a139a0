#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "cli/files.h"
#include "judge/evidence.h"

namespace cw::cli {
namespace {

struct DeliverArguments : Arguments {
  bool require_lab = false;
  bool no_lab = false;
  int max_nodes = 0;
};

Result<Exit> run_deliver(const DeliverArguments& arguments) {
  const auto design = load(arguments);
  CW_TRY(design);
  CW_TRY(check_output(arguments.output, judge::checks_file));
  const auto delivery = deliver::deliver(
      *design, {arguments.output, !arguments.no_lab, arguments.max_nodes}, timed_progress());
  CW_TRY(delivery);
  warn_of_saved_edits(delivery->saved_edits);
  if (arguments.json) {
    print_json({{"checks", json_of(delivery->checks)},
                {"lab_differences", json_of(delivery->lab_differences)},
                {"diagnostics", json_of(design->diagnostics, design->file)},
                {"verdict", delivery->verdict}});
  } else {
    say("");
  }
  return conclude(delivery->checks, arguments, arguments.require_lab);
}

}  // namespace

void declare_deliver(Command parent) {
  auto [command, options] =
      parent.add("deliver", run_deliver,
                 "Check a design, configure it, prove it on Slurm, and write its report",
                 "deliver cluster.yaml -o out");
  command.spec();
  command.output();
  const auto required = require_lab_option(command, options.require_lab);
  command.flag("--no-lab", options.no_lab, "Start no daemon").excludes(required);
  max_nodes_option(command, options.max_nodes);
}

}  // namespace cw::cli
