#include <cstdio>

#include "cli/commands.h"
#include "cli/console.h"
#include "os/interrupt.h"

namespace cw::cli {
namespace {

void declare_commands(Command top) {
  top.example("Describe a cluster", "clusterwright init cluster.yaml");
  top.example("Check it, write its files and prove them",
              "clusterwright deliver cluster.yaml -o out");
  top.example("Look up a command, or a diagnostic", "clusterwright help deliver");
  top.example("", "clusterwright reference unknown-key");
  for (const auto declare :
       {declare_deliver, declare_report, declare_init, declare_check, declare_render,
        declare_import, declare_explain, declare_guide, declare_simulate, declare_tune}) {
    declare(top);
  }
  const auto fabric = top.group("fabric", "Design, route, prove and inspect the interconnect");
  for (const auto declare : {declare_fabric_build, declare_fabric_diff, declare_fabric_route,
                             declare_fabric_verify, declare_fabric_compare}) {
    declare(fabric);
  }
  declare_lab(top.group("lab", "Run the cluster on this machine"));
  declare_deploy(top);
  declare_status(top);
  const auto accept = top.group("accept", "Run a cluster's acceptance tests, and judge them");
  for (const auto declare :
       {declare_accept_run, declare_accept_parse, declare_accept_judge, declare_accept_compare})
    declare(accept);
  declare_doctor(top);
  declare_usage(top);
  const auto node = top.group("node", "Helpers that run on the cluster's own machines");
  for (const auto declare : {declare_node_health, declare_node_stage, declare_node_purge})
    declare(node);
  declare_reference(top);
  declare_help(top);
}

}  // namespace
}  // namespace cw::cli

int main(int argc, char** argv) {
  using namespace cw::cli;
  cw::os::end_tidily_on_signals();
  try {
    const auto exit = run_command_line(argc, argv, CW_VERSION, declare_commands);
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return static_cast<int>(exit);
    say_error("cannot write to standard output");
  } catch (const std::exception& error) {
    std::ignore = std::fprintf(stderr, "internal error: %s\n", error.what());
  }
  return static_cast<int>(Exit::could_not);
}
